package io.nearmiss.dindex;

import java.io.IOException;
import org.apache.lucene.store.DataInput;

/**
 * Key tables for a class of lengths, at radii that are small beside them.
 *
 * <p>A term is filed under n pieces at fixed places, half counted from its start and half from its
 * end. Take any r + 1 of them. Under r edits, one end has fewer edits than pieces, and there some
 * piece is whole and has moved no further than the number of taken pieces outside it. So the least
 * crowded pieces can be taken, which steps around shared prefixes, and one probe serves every
 * length of the class.
 */
final class Pieces {
  static final int LEAST_PIECES = 4;
  private static final int MOST_PIECES = 12;

  /** No piece has fewer possible values than this. */
  private static final int LEAST_KEYS = 100;

  /** More pieces serve wider radii, as long as a bucket holds no more terms than about this. */
  private static final int CROWD = 64;

  /** From this stride on, a spare symbol between pieces costs less than probing for swaps. */
  private static final int STRIDE_WITH_GAP = 6;

  final int shortest;
  final int longest;
  private final int stride;
  private final int keySize;

  /** Even pieces count from the start and odd ones from the end. */
  private final KeyTable[] tables;

  /** For each radius, the pieces to take as bits, and what probing them costs. */
  private final int[] taken;

  private final long[] costs;

  private Pieces(int shortest, int longest, int count, int shift) {
    this.shortest = shortest;
    this.longest = longest;
    stride = shortest / count;
    keySize = Math.min(stride < STRIDE_WITH_GAP ? stride : stride - 1, Long.BYTES >> shift);
    tables = new KeyTable[count];
    taken = new int[count];
    costs = new long[count];
  }

  /** The least length that is long enough for pieces. */
  static int leastLength(Alphabet alphabet) {
    return LEAST_PIECES * Math.max(2, alphabet.symbolsFor(LEAST_KEYS));
  }

  /** The longest length of the class that starts at a length. */
  static int longestWith(int shortest) {
    return shortest + shortest / 6;
  }

  static void write(EncodedTerms terms, int shortest, KeyTable.Writer table, BlockOutput out)
      throws IOException {
    int shift = terms.alphabet.shift;
    int longest = Math.min(terms.longest(), longestWith(shortest));
    int size = terms.first(longest + 1) - terms.first(shortest);
    int fitting = shortest / terms.alphabet.symbolsFor(Math.max(LEAST_KEYS, size / CROWD));
    int stride = shortest / Math.max(LEAST_PIECES, Math.min(MOST_PIECES, fitting));
    int count = Math.min(MOST_PIECES, shortest / stride);
    for (int number : new int[] {shortest, longest, count, size}) {
      out.meta().writeVInt(number);
    }
    Pieces pieces = new Pieces(shortest, longest, count, shift);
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

  static Pieces read(DataInput meta, Alphabet alphabet) throws IOException {
    Pieces pieces = new Pieces(meta.readVInt(), meta.readVInt(), meta.readVInt(), alphabet.shift);
    int size = meta.readVInt();
    for (int piece = 0; piece < pieces.tables.length; piece++) {
      pieces.tables[piece] = KeyTable.read(meta, size);
    }
    pieces.takeCheapestFirst();
    return pieces;
  }

  private void takeCheapestFirst() {
    int[] movesOnSide = {1, 1};
    int chosen = 0;
    int probes = 0;
    long entries = 0;
    for (int edits = 0; edits < tables.length; edits++) {
      int best = 0;
      long least = Long.MAX_VALUE;
      for (int piece = 0; piece < tables.length; piece++) {
        long cost =
            movesOnSide[piece & 1] * Costs.ofTables(1, tables[piece].crowding(), shortest, 0);
        if ((chosen >> piece & 1) == 0 && cost < least) {
          best = piece;
          least = cost;
        }
      }
      probes += movesOnSide[best & 1];
      entries += (long) movesOnSide[best & 1] * tables[best].crowding();
      movesOnSide[best & 1] += 2;
      chosen |= 1 << best;
      taken[edits] = chosen;
      costs[edits] = Costs.ofTables(probes, entries, shortest, edits);
    }
  }

  private int place(int piece, int length) {
    int inset = piece / 2 * stride;
    return (piece & 1) == 0 ? inset : length - inset - keySize;
  }

  long cost(int edits) {
    return edits < costs.length ? costs[edits] : Costs.IMPOSSIBLE;
  }

  /** Adds the probes that find every term of the given lengths within the edits. */
  void probe(EncodedQuery query, int edits, int fromLength, int toLength, Probes probes) {
    for (int side = 0; side < 2; side++) {
      int outside = 0;
      for (int piece = side; piece < tables.length; piece += 2) {
        if ((taken[edits] >> piece & 1) == 0) {
          continue;
        }
        // Moving inwards by s takes |s| edits, and reaching the term's length |gap − s| more.
        int least = Math.max(-outside, (query.length - toLength - edits + 1) >> 1);
        int most = Math.min(outside, (query.length - fromLength + edits) >> 1);
        for (int move = least; move <= most; move++) {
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
