package io.nearmiss.dindex;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.store.DataInput;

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
final class Pieces {
  static final int LEAST_PIECES = 4;
  private static final int MOST_PIECES = 12;

  private static final int MOST_HITS_NEEDED = 4;
  private static final int EVEN_BITS = 0x55555555;

  /** No piece has fewer possible values than this. */
  private static final int LEAST_KEYS = 100;

  /** More pieces serve wider radii, as long as a bucket holds no more terms than about this. */
  private static final int CROWD = 64;

  // Sketches of q-grams stop filtering at a smaller radius, so there pieces have to reach further.
  private static final int MOST_PIECES_WITH_GRAMS = 24;
  private static final int CROWD_WITH_GRAMS = 256;

  /** From this stride on, a spare symbol between pieces costs less than probing for swaps. */
  private static final int STRIDE_WITH_GAP = 6;

  final int shortest;
  final int longest;
  private final int stride;
  private final int keySize;

  /** Even pieces count from the start and odd ones from the end. */
  private final KeyTable[] tables;

  /** How to search at one radius: the pieces to take as bits, the k above, and the cost. */
  private record Plan(int taken, int hitsNeeded, long cost) {}

  private final Plan[] plans;

  private Pieces(int shortest, int longest, int count, int keySize) {
    this.shortest = shortest;
    this.longest = longest;
    this.keySize = keySize;
    stride = shortest / count;
    tables = new KeyTable[count];
    plans = new Plan[count];
  }

  /** The least length that is long enough for pieces. */
  static int leastLength(Alphabet alphabet) {
    return LEAST_PIECES * Math.max(2, alphabet.symbolsFor(LEAST_KEYS));
  }

  /** The longest length of the class that starts at a length. */
  static int longestWith(int shortest) {
    return shortest + shortest / 6;
  }

  static void write(
      EncodedTerms terms, int shortest, Sketcher tagger, KeyTable.Writer table, BlockOutput out)
      throws IOException {
    int shift = terms.alphabet.shift;
    int longest = Math.min(terms.longest(), longestWith(shortest));
    int size = terms.first(longest + 1) - terms.first(shortest);
    int most = tagger.countsGrams() ? MOST_PIECES_WITH_GRAMS : MOST_PIECES;
    int crowd = tagger.countsGrams() ? CROWD_WITH_GRAMS : CROWD;
    int leastKeySize = terms.alphabet.symbolsFor(Math.max(LEAST_KEYS, size / crowd));
    int stride = shortest / Math.max(LEAST_PIECES, Math.min(most, shortest / leastKeySize));
    int count = Math.min(most, shortest / stride);
    boolean hasGap = stride >= STRIDE_WITH_GAP && stride > leastKeySize;
    int keySize = Math.min(hasGap ? stride - 1 : stride, Long.BYTES >> shift);
    for (int number : new int[] {shortest, longest, count, keySize, size}) {
      out.meta().writeVInt(number);
    }
    Pieces pieces = new Pieces(shortest, longest, count, keySize);
    for (int piece = 0; piece < count; piece++) {
      table.start(terms.first(shortest), size);
      for (int length = shortest; length <= longest; length++) {
        int at = pieces.place(piece, length);
        int end = terms.start(length + 1, 0);
        for (int start = terms.start(length, 0); start < end; start += length << shift) {
          table.add(Symbols.run(terms.symbols, start, at, pieces.keySize, shift));
        }
      }
      table.finish();
    }
  }

  static Pieces read(DataInput meta, Sketcher tagger, List<LengthGroup> groups) throws IOException {
    Pieces pieces = new Pieces(meta.readVInt(), meta.readVInt(), meta.readVInt(), meta.readVInt());
    int size = meta.readVInt();
    for (int piece = 0; piece < pieces.tables.length; piece++) {
      pieces.tables[piece] = KeyTable.read(meta, size);
    }
    long flips = 0;
    for (LengthGroup group : groups) {
      if (group.length >= pieces.shortest && group.length <= pieces.longest) {
        flips += (long) group.count * group.tagSpread.meanFlips;
      }
    }
    pieces.plan(tagger, new Spread((int) (flips / size)));
    return pieces;
  }

  /** Takes one more piece at a time, and sees which radii those so far serve best. */
  private void plan(Sketcher tagger, Spread tags) {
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
        long cost = Costs.ofTables(probes, entries, hits, hits * oftenEnough, shortest, edits);
        if (needed == 1 || cost < plans[edits].cost) {
          plans[edits] = new Plan(taken, needed, cost);
        }
        // Terms that share a piece are likelier than chance to share another.
        oftenEnough *=
            Math.min(1, (float) entries / tables[piece].size() / (needed + 1) + 0.15f * needed);
      }
    }
  }

  private int cheapestPiece(int taken, int[] movesOnSide) {
    int best = 0;
    long least = Long.MAX_VALUE;
    for (int piece = 0; piece < tables.length; piece++) {
      long cost = movesOnSide[piece & 1] * Costs.ofTables(1, tables[piece].crowding(), 0, 0, 0, 0);
      if ((taken >> piece & 1) == 0 && cost < least) {
        best = piece;
        least = cost;
      }
    }
    return best;
  }

  private int place(int piece, int length) {
    int inset = piece / 2 * stride;
    return (piece & 1) == 0 ? inset : length - inset - keySize;
  }

  long cost(int edits) {
    return edits < plans.length ? plans[edits].cost : Costs.IMPOSSIBLE;
  }

  /** How many of the probes lead to any term within the edits. */
  int hitsNeeded(int edits) {
    return plans[edits].hitsNeeded;
  }

  /** Adds the probes that find every term of the given lengths within the edits. */
  void probe(EncodedQuery query, int edits, int fromLength, int toLength, Probes probes) {
    for (int side = 0; side < 2; side++) {
      int outside = 0;
      for (int left = plans[edits].taken & (EVEN_BITS << side); left != 0; left &= left - 1) {
        int piece = Integer.numberOfTrailingZeros(left);
        // Moving inwards by s takes |s| edits, and reaching the term's length |gap − s| more.
        int least = Math.max(-outside, (query.length - toLength - edits + 1) >> 1);
        int most = Math.min(outside, (query.length - fromLength + edits) >> 1);
        for (int move = least; move < most + 1; move++) {
          probe(query, piece, place(piece, query.length) + (side == 0 ? move : -move), probes);
        }
        outside++;
      }
    }
  }

  private void probe(EncodedQuery query, int piece, int at, Probes probes) {
    if (!query.has(at, keySize)) {
      return;
    }
    long run = query.run(at, keySize);
    probes.add(tables[piece], run);
    if (query.swaps && keySize == stride) {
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
