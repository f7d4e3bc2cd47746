package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.text.internal.scoring.SlotLayout.Placement;
import org.apache.lucene.util.FixedBitSet;

/**
 * Finds a document's best cover from the clauses that it matches. Not thread-safe.
 *
 * <p>A document starts out charged for every slot. A clause that it matches saves the charge for
 * its slots less its own typos. Of the sets of clauses that do not overlap, the one that saves most
 * wins, and among equals the most relevant: that is weighted interval scheduling. For {@code tea
 * pot} in a document with {@code tea} and {@code teapot}, the joined word covers both slots.
 */
final class BestCover {
  /** The cover's typos, with the charge for the slots that it misses. */
  int penalty;

  double relevance;

  private final SlotLayout layout;
  private final Placement[] placements;
  private final Cursor[] cursors;

  /** The charge for all slots before each. */
  private final long[] costBefore;

  /** The placements of the clauses that match, as bits, which puts them in order. */
  private final long[] marks;

  /** The slots at which those end, and the best that can be had from the first so many of them. */
  private final int[] ends;

  private final long[] savings;
  private final double[] relevances;
  private int scheduled;

  BestCover(SlotLayout layout, Cursor[] cursors) {
    this.layout = layout;
    this.cursors = cursors;
    placements = layout.placements.toArray(new Placement[0]);
    costBefore = new long[layout.slots() + 1];
    for (int slot = 0; slot < layout.slots(); slot++) {
      costBefore[slot + 1] =
          costBefore[slot] + (long) layout.missingCosts[slot] * layout.repeats[slot];
    }
    marks = new long[FixedBitSet.bits2words(placements.length)];
    ends = new int[placements.length];
    savings = new long[placements.length + 1];
    relevances = new double[placements.length + 1];
  }

  /** Finds the best cover from clauses that have been judged. False if it has no clause. */
  boolean choose(int[] clauses, int count) {
    scheduled = 0;
    boolean covered =
        (count == 1 && layout.placementsOf[clauses[0]].length == 1)
            ? schedule(placements[layout.placementsOf[clauses[0]][0]])
            : scheduleInOrder(clauses, count);
    long charged = costBefore[costBefore.length - 1] - savings[scheduled];
    penalty = (int) Math.min(charged, SlotLayout.REQUIRED);
    relevance = relevances[scheduled];
    return covered;
  }

  private boolean scheduleInOrder(int[] clauses, int count) {
    boolean covered = false;
    for (int i = 0; i < count; i++) {
      for (int placement : layout.placementsOf[clauses[i]]) {
        marks[placement >>> 6] |= 1L << placement;
      }
    }
    for (int i = 0; i < marks.length; i++) {
      for (long bits = marks[i]; bits != 0; bits &= bits - 1) {
        covered |= schedule(placements[i * Long.SIZE + Long.numberOfTrailingZeros(bits)]);
      }
      marks[i] = 0;
    }
    return covered;
  }

  /** Takes in one more placement, and returns whether the best cover so far uses it. */
  private boolean schedule(Placement placement) {
    int before = scheduled;
    while (before > 0 && ends[before - 1] > placement.from()) {
      before--;
    }
    Cursor cursor = cursors[placement.clause()];
    long repeats = layout.repeats[placement.from()];
    long charge = costBefore[placement.to()] - costBefore[placement.from()];
    long saved = savings[before] + charge - repeats * cursor.typos;
    double relevant = relevances[before] + repeats * (double) cursor.relevance;
    boolean used =
        saved > savings[scheduled]
            || (saved == savings[scheduled] && relevant >= relevances[scheduled]);
    savings[scheduled + 1] = used ? saved : savings[scheduled];
    relevances[scheduled + 1] = used ? relevant : relevances[scheduled];
    ends[scheduled++] = placement.to();
    return used;
  }
}
