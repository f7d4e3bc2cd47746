package io.nearmiss.dindex;

import java.io.IOException;
import org.apache.lucene.store.DataInput;

/**
 * Key tables for a class of long lengths, at small radii.
 *
 * <p>A term is filed under n pieces at fixed places, half counted from its start and half from its
 * end, with a symbol between neighbours so that no swap spoils two. Take any r + 1 of them. Under r
 * edits, one end has fewer edits than pieces, and there some piece is whole and has moved no
 * further than the number of taken pieces outside it. So the least crowded pieces can be taken,
 * which steps around shared prefixes, and one probe serves every length of the class.
 */
final class Pieces {
  private static final int LEAST_PIECES = 4;
  private static final int MOST_PIECES = 12;

  /** A piece is long enough to have about this many values. */
  private static final double DISTINCT_KEYS = 30_000;

  /** What a probe costs, in entries looked at. */
  private static final int PROBE_COST = 30;

  final int shortest;
  final int longest;
  private final int stride;
  private final int keySize;

  /** Even pieces count from the start and odd ones from the end. */
  private final KeyTable[] tables;

  /** For each radius, the pieces to take as bits, and the entries that they cost on average. */
  private final int[] taken;

  private final long[] costs;

  private Pieces(int shortest, int longest, int count, int shift) {
    this.shortest = shortest;
    this.longest = longest;
    stride = (shortest + 1) / count;
    keySize = Math.min(stride - 1, Long.BYTES >> shift);
    tables = new KeyTable[count];
    taken = new int[count];
    costs = new long[count];
  }

  /** The least length that is long enough for pieces. */
  static int leastLength(Alphabet alphabet) {
    return LEAST_PIECES * leastStride(alphabet) - 1;
  }

  private static int leastStride(Alphabet alphabet) {
    double size = Math.ceil(Math.log(DISTINCT_KEYS) / Math.log(alphabet.effectiveSize()));
    return Math.min((int) size, Long.BYTES >> alphabet.shift) + 1;
  }

  /** The longest length of the class that starts at a length. */
  static int longestWith(int shortest) {
    return shortest + Math.max(4, shortest / 6);
  }

  static void write(EncodedTerms terms, int shortest, KeyTable.Writer table, BlockOutput out)
      throws IOException {
    int shift = terms.alphabet.shift;
    int longest = Math.min(terms.longest(), longestWith(shortest));
    int count = Math.min(MOST_PIECES, (shortest + 1) / leastStride(terms.alphabet));
    int size = terms.first(longest + 1) - terms.first(shortest);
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
      int crowding = table.finish();
      out.meta().writeVInt(crowding);
    }
  }

  static Pieces read(DataInput meta, Alphabet alphabet) throws IOException {
    Pieces pieces = new Pieces(meta.readVInt(), meta.readVInt(), meta.readVInt(), alphabet.shift);
    int size = meta.readVInt();
    int[] crowding = new int[pieces.tables.length];
    for (int piece = 0; piece < crowding.length; piece++) {
      pieces.tables[piece] = KeyTable.read(meta, size);
      crowding[piece] = meta.readVInt();
    }
    pieces.takeCheapestFirst(crowding);
    return pieces;
  }

  private void takeCheapestFirst(int[] crowding) {
    int[] takenOnSide = new int[2];
    int chosen = 0;
    long total = 0;
    for (int edits = 0; edits < tables.length; edits++) {
      int best = 0;
      long least = Long.MAX_VALUE;
      for (int piece = 0; piece < tables.length; piece++) {
        long cost = (2L * takenOnSide[piece & 1] + 1) * (PROBE_COST + crowding[piece]);
        if ((chosen >> piece & 1) == 0 && cost < least) {
          best = piece;
          least = cost;
        }
      }
      takenOnSide[best & 1]++;
      chosen |= 1 << best;
      total += least;
      taken[edits] = chosen;
      costs[edits] = total;
    }
  }

  private int place(int piece, int length) {
    int inset = piece / 2 * stride;
    return (piece & 1) == 0 ? inset : length - inset - keySize;
  }

  /** Whether probing serves these edits for less than a cost, counted in entries. */
  boolean isCheaperThan(long cost, int edits) {
    return edits < costs.length && costs[edits] < cost;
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
          int at = place(piece, query.length) + (side == 0 ? move : -move);
          if (at >= 0 && at + keySize <= query.length) {
            probes.add(tables[piece], Symbols.run(query.symbols, 0, at, keySize, query.shift));
          }
        }
        outside++;
      }
    }
  }
}
