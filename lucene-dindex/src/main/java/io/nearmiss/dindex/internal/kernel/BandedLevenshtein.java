package io.nearmiss.dindex.internal.kernel;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/**
 * Levenshtein's distance d between two long strings of n code points, in about n·d/64 steps.
 *
 * <p>Neighbouring cells of the dynamic-programming table differ by -1, 0 or 1, so a column of 64
 * rows fits two machine words, and the next column takes a few logical operations (Myers, "A fast
 * bit-vector algorithm for approximate string matching", 1999). The table is filled in strips of 64
 * rows. A path of at most k edits stays within k cells of the diagonal, so each strip fills only
 * that band (Ukkonen, 1985). The result is never too low, and exact if it is at most k; otherwise
 * the band is widened.
 *
 * @lucene.internal
 */
public final class BandedLevenshtein {
  private static final int GROWTH = 8;

  /** The two strings, with their code points numbered from 0. */
  private final int[] rows;

  private final int[] columns;

  /** For each numbered code point, the rows of the current strip that hold it. */
  private final long[] matches;

  /** For each column, its cell less its left neighbour, in the last row that was filled. */
  private final byte[] rises;

  private BandedLevenshtein(String first, String second) {
    Map<Integer, Integer> numbers = new HashMap<>();
    rows = first.codePoints().map(c -> numbers.computeIfAbsent(c, k -> numbers.size())).toArray();
    int absent = numbers.size();
    columns = second.codePoints().map(c -> numbers.getOrDefault(c, absent)).toArray();
    matches = new long[absent + 1];
    rises = new byte[columns.length];
  }

  public static int between(String first, String second) {
    BandedLevenshtein table = new BandedLevenshtein(first, second);
    long band = (long) Long.SIZE + Math.abs(table.rows.length - table.columns.length);
    int distance = table.distanceWithin(band);
    while (distance > band) {
      band = Math.min(distance, GROWTH * band);
      distance = table.distanceWithin(band);
    }
    return distance;
  }

  private int distanceWithin(long band) {
    Arrays.fill(rises, (byte) 1);
    for (int top = 0; top < rows.length; top += Long.SIZE) {
      int height = Math.min(Long.SIZE, rows.length - top);
      for (int row = 0; row < height; row++) {
        matches[rows[top + row]] |= 1L << row;
      }
      int end = (int) Math.min(columns.length, top + height + band);
      fillStrip(height, (int) Math.max(0, top - band), end);
      for (int row = 0; row < height; row++) {
        matches[rows[top + row]] = 0;
      }
    }
    // The band's left edge is a staircase to the last cell: 1 for each row, and each column's rise.
    int distance = rows.length;
    for (byte rise : rises) {
      distance += rise;
    }
    return distance;
  }

  /** Myers' recurrence. A bit says that a cell is 1 more, or 1 less, than its neighbour. */
  private void fillStrip(int height, int start, int end) {
    long moreThanAbove = -1;
    long lessThanAbove = 0;
    for (int column = start; column < end; column++) {
      long risesAtTop = (long) -rises[column] >>> 63;
      long fallsAtTop = (long) rises[column] >>> 63;
      long equal = matches[columns[column]];
      long vertical = equal | lessThanAbove;
      equal |= fallsAtTop;
      long horizontal = (((equal & moreThanAbove) + moreThanAbove) ^ moreThanAbove) | equal;
      long moreThanLeft = lessThanAbove | ~(horizontal | moreThanAbove);
      long lessThanLeft = moreThanAbove & horizontal;
      rises[column] =
          (byte) ((moreThanLeft >>> (height - 1) & 1) - (lessThanLeft >>> (height - 1) & 1));
      moreThanLeft = moreThanLeft << 1 | risesAtTop;
      lessThanLeft = lessThanLeft << 1 | fallsAtTop;
      moreThanAbove = lessThanLeft | ~(vertical | moreThanLeft);
      lessThanAbove = moreThanLeft & vertical;
    }
  }
}
