package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.io.IOException;
import org.apache.lucene.store.IndexInput;

/**
 * Key tables for long terms, at radii that are small beside their length.
 *
 * <p>A <em>piece</em> is a substring at a fixed place; see {@link PieceCut}. Each piece has a table
 * that files the terms under it. An edit spoils at most one piece, so of any r + k pieces, r edits
 * leave k whole (the pigeonhole filter of Wu and Manber, "Fast text searching allowing errors",
 * 1992). A search <em>takes</em> the r + k pieces with the smallest buckets, which steps around
 * shared prefixes, and looks up the query's substrings near their places. A term is a candidate
 * after k hits. A higher k takes more probes, but unrelated terms are seldom hit more than once.
 *
 * <p>Edits also move pieces, but few places need trying (as in Pass-Join: Li, Deng, Wang and Feng,
 * 2011). Walk inwards from both ends of the term, and count the taken pieces passed less the edits
 * passed. The two counts end at k or more together, and only a whole piece can raise one to a new
 * high. That piece has no more edits outside it than taken pieces, so it has moved by no more than
 * their number. The bound does not depend on the term's length, so one probe serves the whole
 * class.
 *
 * <p>For {@code mis·spe·lli·ngs} at r = k = 1, take the first two pieces. The query {@code
 * msspellings} probes the first table with {@code mss} alone, and the second with {@code spe},
 * {@code pel} and {@code ell}, of which {@code spe} hits.
 *
 * @lucene.internal
 */
public final class Pieces {
  private static final int MAX_HITS_NEEDED = 4;

  /** The pieces that count from the start, as bits. */
  private static final int EVEN_BITS = 0x55555555;

  /** By about this much, each piece that two terms share makes them likelier to share another. */
  private static final float PIECE_HIT_CORRELATION = 0.15f;

  /** How to search at one radius: the pieces to take as bits, the k above, and the cost. */
  private record Plan(int taken, int hitsNeeded, long cost) {}

  public final PieceCut cut;
  private final KeyTable[] tables;
  private final Plan[] plans;

  /** Reads what {@link PieceCut#write} wrote, for a block with these groups. */
  Pieces(IndexInput meta, int entryBytes, Sketcher tagSketcher, LengthGroup[] groups)
      throws IOException {
    cut = PieceCut.read(meta);
    int first = Integer.MAX_VALUE;
    int size = 0;
    long flips = 0;
    for (LengthGroup group : groups) {
      if (group.length >= cut.shortest() && group.length <= cut.longest()) {
        first = Math.min(first, group.first);
        size += group.count;
        flips += (long) group.count * group.meanTagFlips;
      }
    }
    tables = new KeyTable[cut.count()];
    for (int piece = 0; piece < tables.length; piece++) {
      tables[piece] = KeyTable.read(meta, entryBytes, first, size);
    }
    plans = new Plan[cut.count()];
    plan(tagSketcher, new SketchSpread((int) (flips / size)));
  }

  /** Takes one more piece at a time, and sees which radii those so far serve best. */
  private void plan(Sketcher tagSketcher, SketchSpread tags) {
    // How many places the next piece taken on each side has to be probed at.
    int[] movesOnSide = {1, 1};
    int taken = 0;
    int probes = 0;
    long entries = 0;
    for (int count = 1; count <= tables.length; count++) {
      int piece = cheapestPiece(taken, movesOnSide);
      taken |= 1 << piece;
      probes += movesOnSide[piece & 1];
      entries += (long) movesOnSide[piece & 1] * tables[piece].meanBucketSize();
      movesOnSide[piece & 1] += 2;
      // The share of the hits whose terms get as many as are needed.
      float shareWithEnoughHits = 1;
      for (int needed = 1; needed <= Math.min(count, MAX_HITS_NEEDED); needed++) {
        int edits = count - needed;
        float hits = entries * tags.within(tagSketcher.maxFlips(edits, edits / 2, false));
        long cost =
            CostModel.ofTables(
                probes, entries, hits, hits * shareWithEnoughHits, cut.shortest(), edits);
        if (needed == 1 || cost < plans[edits].cost) {
          plans[edits] = new Plan(taken, needed, cost);
        }
        shareWithEnoughHits *=
            Math.min(
                1,
                (float) entries / tables[piece].size() / (needed + 1)
                    + PIECE_HIT_CORRELATION * needed);
      }
    }
  }

  private int cheapestPiece(int taken, int[] movesOnSide) {
    int best = 0;
    long firstMove = Long.MAX_VALUE;
    for (int piece = 0; piece < tables.length; piece++) {
      long cost = movesOnSide[piece & 1] * CostModel.ofProbes(1, tables[piece].meanBucketSize());
      if ((taken >> piece & 1) == 0 && cost < firstMove) {
        best = piece;
        firstMove = cost;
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
    assert Integer.bitCount(plans[edits].taken) == edits + plans[edits].hitsNeeded;
    for (int side = 0; side < 2; side++) {
      int outside = 0;
      for (int left = plans[edits].taken & (EVEN_BITS << side); left != 0; left &= left - 1) {
        int piece = Integer.numberOfTrailingZeros(left);
        // Moving inwards by s takes |s| edits, and reaching the term's length |gap − s| more.
        int firstMove = Math.max(-outside, (query.length - toLength - edits + 1) >> 1);
        int end = Math.min(outside, (query.length - fromLength + edits) >> 1) + 1;
        for (int move = firstMove; move < end; move++) {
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
      // A swap across a border would spoil two pieces, so the outer one is also tried with it
      // undone.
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
