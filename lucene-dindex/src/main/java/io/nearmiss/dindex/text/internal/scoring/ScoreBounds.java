package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Pair;
import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Placement;
import java.util.Arrays;
import org.apache.lucene.util.NumericUtils;

/**
 * Bounds on relevance, for MaxScore (Turtle and Flood, 1995). The clauses are ranked by the most
 * that each can add, for each document that it has: a long list is the best one to be spared. Once
 * the last of them together cannot make a document competitive, only the others need to be stepped
 * through. Unlike a sum of maxima, these bounds know that a slot counts once, however many fields
 * and spellings stand for it.
 */
final class ScoreBounds {
  /** Covers the rounding of sums that are taken in another order. */
  static final double SLACK = 1 + 1e-6;

  /** The clauses that the segment has, in that order. */
  final int[] ranked;

  /** By rank, the most that the clauses from that one on can add together. */
  final double[] mostFrom;

  /** By clause, how often its relevance can count, through repeats and word order. */
  final double[] factors;

  /** By clause, its highest relevance. */
  private final double[] most;

  ScoreBounds(SlotLayout layout, Cursor[] cursors) {
    double[] slotFactors = new double[layout.slots()];
    Arrays.setAll(slotFactors, slot -> layout.repeats[slot]);
    for (Pair pair : layout.pairs) {
      slotFactors[pair.firstSlot()] += WordOrder.SHARE;
      slotFactors[pair.secondSlot()] += WordOrder.SHARE;
    }
    factors = new double[cursors.length];
    for (Placement placement : layout.placements) {
      for (int slot = placement.from(); slot < placement.to(); slot++) {
        factors[placement.clause()] += slotFactors[slot] / (placement.to() - placement.from());
      }
    }
    most = new double[cursors.length];
    long[] keys = new long[cursors.length];
    int count = 0;
    for (int clause = 0; clause < cursors.length; clause++) {
      if (cursors[clause].cost() > 0) {
        // Relevance is a float, so for one word this bound is exact.
        most[clause] = (float) cursors[clause].mostRelevance();
        double worth = mostOf(clause) / (layout.isOneWord() ? 1 : cursors[clause].cost());
        int descending = ~NumericUtils.floatToSortableInt((float) worth);
        keys[count++] = (long) descending << 32 | clause;
      }
    }
    Arrays.sort(keys, 0, count);
    ranked = new int[count];
    mostFrom = new double[count + 1];
    double[] mostOfSlot = new double[layout.slots()];
    for (int rank = count - 1; rank >= 0; rank--) {
      int clause = (int) keys[rank];
      ranked[rank] = clause;
      mostFrom[rank] = mostFrom[rank + 1];
      for (int number : layout.placementsOf[clause]) {
        Placement placement = layout.placements.get(number);
        double share = most[clause] / (placement.to() - placement.from());
        for (int slot = placement.from(); slot < placement.to(); slot++) {
          mostFrom[rank] += slotFactors[slot] * Math.max(0, share - mostOfSlot[slot]);
          mostOfSlot[slot] = Math.max(share, mostOfSlot[slot]);
        }
      }
    }
  }

  /** The most that a clause can add. */
  double mostOf(int clause) {
    return factors[clause] * most[clause];
  }
}
