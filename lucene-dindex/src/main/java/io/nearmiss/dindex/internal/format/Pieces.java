package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.io.IOException;
import org.apache.lucene.store.IndexInput;

/**
 * Key tables for a class of lengths, at radii that are small beside them.
 *
 * <p>A term is filed under n pieces at fixed places, half counted from its start and half from its
 * end. Take any r + k of them. Under r edits, at least k are whole and have moved no further than
 * the number of taken pieces outside them: going inwards, taken pieces must get ahead of edits k
 * times, and only a whole piece does that. So the least crowded pieces can be taken, which steps
 * around shared prefixes, and one probe serves every length of the class. A k above 1 takes more
 * probes, but few strangers are hit by several.
 */
public final class Pieces {
  private static final int MOST_HITS_NEEDED = 4;
  private static final int EVEN_BITS = 0x55555555;

  /** By about this much, each piece that two terms share makes them likelier to share another. */
  private static final float KINSHIP = 0.15f;

  /** How to search at one radius: the pieces to take as bits, the k above, and the cost. */
  private record Plan(int taken, int hitsNeeded, long cost) {}

  public final PieceCut cut;
  private final KeyTable[] tables;
  private final Plan[] plans;

  /** Reads what {@link PieceCut#write} wrote, for a block with these groups. */
  Pieces(IndexInput meta, Sketcher tagger, LengthGroup[] groups) throws IOException {
    cut = PieceCut.read(meta);
    int size = 0;
    long flips = 0;
    for (LengthGroup group : groups) {
      if (group.length >= cut.shortest() && group.length <= cut.longest()) {
        size += group.count;
        flips += (long) group.count * group.meanTagFlips;
      }
    }
    tables = new KeyTable[cut.count()];
    for (int piece = 0; piece < tables.length; piece++) {
      tables[piece] = KeyTable.read(meta, size);
    }
    plans = new Plan[cut.count()];
    plan(tagger, new SketchSpread((int) (flips / size)));
  }

  /** Takes one more piece at a time, and sees which radii those so far serve best. */
  private void plan(Sketcher tagger, SketchSpread tags) {
    int[] movesOnSide = {1, 1};
    int taken = 0;
    int probes = 0;
    long entries = 0;
    for (int count = 1; count <= tables.length; count++) {
      int piece = cheapestPiece(taken, movesOnSide);
      taken |= 1 << piece;
      probes += movesOnSide[piece & 1];
      entries += (long) movesOnSide[piece & 1] * tables[piece].crowding();
      movesOnSide[piece & 1] += 2;
      float oftenEnough = 1;
      for (int needed = 1; needed <= Math.min(count, MOST_HITS_NEEDED); needed++) {
        int edits = count - needed;
        float hits = entries * tags.within(tagger.mostFlips(edits, edits / 2, false));
        long cost =
            CostModel.ofTables(probes, entries, hits, hits * oftenEnough, cut.shortest(), edits);
        if (needed == 1 || cost < plans[edits].cost) {
          plans[edits] = new Plan(taken, needed, cost);
        }
        oftenEnough *=
            Math.min(1, (float) entries / tables[piece].size() / (needed + 1) + KINSHIP * needed);
      }
    }
  }

  private int cheapestPiece(int taken, int[] movesOnSide) {
    int best = 0;
    long least = Long.MAX_VALUE;
    for (int piece = 0; piece < tables.length; piece++) {
      long cost = movesOnSide[piece & 1] * CostModel.ofProbes(1, tables[piece].crowding());
      if ((taken >> piece & 1) == 0 && cost < least) {
        best = piece;
        least = cost;
      }
    }
    return best;
  }

  public long cost(int edits) {
    return edits < plans.length ? plans[edits].cost : CostModel.IMPOSSIBLE;
  }

  /** How many of the probes lead to any term within the edits. */
  public int hitsNeeded(int edits) {
    return plans[edits].hitsNeeded;
  }

  /** Adds the probes that find every term of the given lengths within the edits. */
  public void probe(EncodedQuery query, int edits, int fromLength, int toLength, ProbeSink probes) {
    for (int side = 0; side < 2; side++) {
      int outside = 0;
      for (int left = plans[edits].taken & (EVEN_BITS << side); left != 0; left &= left - 1) {
        int piece = Integer.numberOfTrailingZeros(left);
        // Moving inwards by s takes |s| edits, and reaching the term's length |gap − s| more.
        int least = Math.max(-outside, (query.length - toLength - edits + 1) >> 1);
        int end = Math.min(outside, (query.length - fromLength + edits) >> 1) + 1;
        for (int move = least; move < end; move++) {
          probe(query, piece, cut.place(piece, query.length) + (side == 0 ? move : -move), probes);
        }
        outside++;
      }
    }
  }

  private void probe(EncodedQuery query, int piece, int at, ProbeSink probes) {
    int keySize = cut.keySize();
    if (!query.has(at, keySize)) {
      return;
    }
    long run = query.run(at, keySize);
    probes.add(tables[piece], run);
    if (query.swaps && keySize == cut.stride()) {
      // A swap across an edge is blamed on the inner piece, so the outer one may end swapped.
      long swapped =
          (piece & 1) == 0
              ? query.runWithLastSwapped(at, keySize)
              : query.runWithFirstSwapped(at, keySize);
      if (swapped != run) {
        probes.add(tables[piece], swapped);
      }
    }
  }
}
