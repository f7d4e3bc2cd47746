package io.nearmiss.dindex.internal.kernel;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.util.Arrays;

/**
 * Computes the distances from one query to 64 terms at once, a term to each bit of a long.
 *
 * <p>Neighbouring cells of the distance table differ by −1, 0 or 1, so a cell is a few Boolean
 * operations on its neighbours' differences (Myers' recurrence, with Hyyrö's term for swaps). A
 * cell's slack is the limit, less its value, less its distance from the diagonal that ends in the
 * answer. Slack never rises along a diagonal, so only the band of diagonals where some term has any
 * is filled, and the run ends when no term has any left on its last one. With the bits across terms
 * rather than along the query, length and band waste none.
 */
final class BitSlices {
  /** Below this limit, following the band's edges costs more than narrowing it saves. */
  private static final int LEAST_LIMIT_TO_NARROW = 16;

  private final SlicedColumns columns = new SlicedColumns();

  // By row of the current column, the terms whose cell is not 1 above the cell over it, is 1 below
  // it, and equals the cell diagonally before it.
  private long[] notUp = new long[0];
  private long[] down = new long[0];
  private long[] same = new long[0];
  private int queryLength;
  private boolean swaps;

  // Diagonals are numbered by row minus column. Terms of one length end on the same one.
  private final long[] termsEndingOn = new long[Long.SIZE];
  private final int[] endDiagonals = new int[Long.SIZE];
  private int ends;
  private int topEnd;
  private int bottomEnd;

  // The band's edges, and each term's slack there and on the diagonal where it ends.
  private int top;
  private int bottom;
  private final SlicedCounters slackAtTop = new SlicedCounters();
  private final SlicedCounters slackAtBottom = new SlicedCounters();
  private final SlicedCounters slack = new SlicedCounters();

  void aim(EncodedQuery query) {
    queryLength = query.length;
    swaps = query.swaps;
    columns.aim(query);
    if (same.length <= queryLength) {
      same = new long[2 * queryLength + 1];
      notUp = same.clone();
      down = same.clone();
    }
  }

  /** Puts each term's distance, or something above the limit, into the batch. */
  void measure(TermBatch batch, int limit) {
    long alive = findEnds(batch, limit);
    if (alive != 0) {
      alive = fillTable(batch, limit, alive);
    }
    Arrays.fill(batch.edits, 0, batch.size, limit + 1);
    for (; alive != 0; alive &= alive - 1) {
      int term = Long.numberOfTrailingZeros(alive);
      batch.edits[term] = limit - slack.get(term);
    }
  }

  /** Groups the terms whose lengths are within the limit, and returns them. */
  private long findEnds(TermBatch batch, int limit) {
    long all = 0;
    ends = 0;
    topEnd = limit;
    bottomEnd = -limit;
    slack.clear(limit);
    for (int from = 0, to; from < batch.size; from = to) {
      to = from + 1;
      while (to < batch.size && batch.lengths[to] == batch.lengths[from]) {
        to++;
      }
      int diagonal = queryLength - batch.lengths[from];
      if (Math.abs(diagonal) <= limit) {
        long terms = (-1L >>> (from - to)) << from;
        endDiagonals[ends] = diagonal;
        termsEndingOn[ends++] = terms;
        topEnd = Math.min(topEnd, diagonal);
        bottomEnd = Math.max(bottomEnd, diagonal);
        slack.set(terms, limit - Math.abs(diagonal));
        all |= terms;
      }
    }
    return all;
  }

  /** Returns the terms that are within the limit. */
  private long fillTable(TermBatch batch, int limit, long alive) {
    Arrays.fill(notUp, 0, queryLength + 1, 0);
    Arrays.fill(down, 0, queryLength + 1, 0);
    same[0] = -1;
    top = (topEnd - limit + 1) >> 1;
    bottom = Math.max(bottomEnd, Math.min(queryLength - 1, (bottomEnd + limit) >> 1));
    boolean goesFar = Math.min(batch.longest, 2 * limit) >= Long.BYTES && batch.size >= Long.BYTES;
    boolean narrows = limit >= LEAST_LIMIT_TO_NARROW;
    if (narrows) {
      startEdges(limit);
    }
    for (int column = 1; column <= queryLength - topEnd && alive != 0; column++) {
      int first = Math.max(1, column + top);
      int last = Math.min(queryLength, column + bottom);
      columns.advance(batch, column, first, last, goesFar);
      fillColumn(first, last, swaps && column > 1);
      slack.decrement(editedOnEndDiagonals(column));
      alive &= slack.notNegative();
      if (narrows && alive != 0) {
        lowerTop(column + top, alive);
        raiseBottom(column + bottom, alive);
      }
    }
    return alive;
  }

  private void fillColumn(int first, int last, boolean maySwap) {
    long[] having = columns.having;
    int[] rows = columns.rows;
    long[] notUp = this.notUp;
    long[] down = this.down;
    long[] same = this.same;
    int here = columns.here;
    long rose = -1;
    long fell = 0;
    long swapping = maySwap && first > 1 ? ~same[first - 1] & having[rows[first - 1] + here] : 0;
    for (int row = first; row < last + 1; row++) {
      long equal = having[rows[row] + here];
      long wasNotUp = notUp[row];
      long wasDown = down[row];
      long level = equal | wasDown | fell;
      if (maySwap) {
        level |= swapping & columns.had[rows[row] + columns.before];
        swapping = ~same[row] & equal;
      }
      same[row] = level;
      notUp[row] = (level | rose) ^ fell;
      down[row] = level & rose;
      rose = wasDown | (wasNotUp & ~level);
      fell = level & ~wasNotUp;
    }
  }

  private long editedOnEndDiagonals(int column) {
    long edited = 0;
    for (int end = 0; end < ends; end++) {
      int row = column + endDiagonals[end];
      edited |= row >= 1 && row <= queryLength ? termsEndingOn[end] & ~same[row] : 0;
    }
    return edited;
  }

  private void startEdges(int limit) {
    int most = Math.max(limit, 2 * (bottom - top));
    slackAtTop.clear(most);
    slackAtBottom.clear(most);
    for (int end = 0; end < ends; end++) {
      slackAtTop.set(termsEndingOn[end], limit + 2 * top - endDiagonals[end]);
      slackAtBottom.set(termsEndingOn[end], limit - 2 * bottom + endDiagonals[end]);
    }
  }

  private void lowerTop(int row, long alive) {
    if (row < 1) {
      return;
    }
    slackAtTop.decrement(~same[row]);
    for (; top < topEnd && (slackAtTop.notNegative() & alive) == 0; top++) {
      row++;
      slackAtTop.increment(notUp[row], down[row]);
    }
  }

  private void raiseBottom(int row, long alive) {
    if (row > queryLength) {
      return;
    }
    slackAtBottom.decrement(~same[row]);
    for (; bottom > bottomEnd; bottom--, row--) {
      boolean spent = (slackAtBottom.notNegative() & alive) == 0;
      // A diagonal that has reached the last row ends there, slack or not.
      if (!spent && row < queryLength) {
        return;
      }
      slackAtBottom.increment(~notUp[row], ~down[row]);
      if (spent) {
        // The band comes back to this row later, and must then find it as if never filled.
        notUp[row] = 0;
        down[row] = 0;
      }
    }
  }
}
