package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.LengthGroup;
import io.nearmiss.dindex.internal.format.PositionBitmaps;
import java.io.IOException;

/**
 * The {@link PositionBitmaps} of a span of terms at one position, from which it finds the terms
 * that have a symbol there. It is reused from search to search.
 */
final class Planes {
  /** Enough for the Latin alphabet in one pass. */
  private static final int PLANES_PER_PASS = 5;

  private final int mostLongs;
  private long[][] rows = new long[0][];
  private int count;
  private int from;
  private int to;

  Planes(int mostLongs) {
    this.mostLongs = mostLongs;
  }

  /** Reads a range of the longs of each plane, in a span that starts at a long. */
  void read(SearchState search, LengthGroup group, int position, int span, int from, int to)
      throws IOException {
    PositionBitmaps bitmaps = search.block.bitmaps;
    count = bitmaps.planes;
    this.from = from;
    this.to = to;
    if (rows.length < count) {
      rows = new long[count][mostLongs];
    }
    for (int plane = 0; plane < count; plane++) {
      long start = bitmaps.planeStart(position, plane, group.count) + span + from;
      search.in.readLongs(group.bitmaps + start * Long.BYTES, rows[plane], from, to - from);
    }
  }

  /** Sets the bit of each term that has a symbol, and clears the others. */
  void select(int symbol, long[] into) {
    long[] among = BitmapAutomaton.ALL;
    for (int first = 0; first < count; first += PLANES_PER_PASS, among = into) {
      narrow(into, among, symbol, first);
    }
  }

  /**
   * Keeps those of some terms that agree with a symbol in five planes, of which the last may
   * repeat.
   */
  private void narrow(long[] out, long[] among, int symbol, int first) {
    long[] a = row(first);
    long[] b = row(first + 1);
    long[] c = row(first + 2);
    long[] d = row(first + 3);
    long[] e = row(first + 4);
    long flipA = flip(symbol, first);
    long flipB = flip(symbol, first + 1);
    long flipC = flip(symbol, first + 2);
    long flipD = flip(symbol, first + 3);
    long flipE = flip(symbol, first + 4);
    for (int i = from; i < to; i++) {
      out[i] =
          among[i]
              & (a[i] ^ flipA)
              & (b[i] ^ flipB)
              & (c[i] ^ flipC)
              & (d[i] ^ flipD)
              & (e[i] ^ flipE);
    }
  }

  private long[] row(int plane) {
    return rows[Math.min(plane, count - 1)];
  }

  /** All ones if a symbol lacks a bit, which turns that plane into the terms that agree. */
  private long flip(int symbol, int plane) {
    return (symbol >>> Math.min(plane, count - 1) & 1) - 1L;
  }
}
