package io.nearmiss.dindex.internal.kernel;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.util.Arrays;

/**
 * Computes the distances from one query to 64 terms at once, a term to each bit of a long.
 *
 * <p>The dynamic-programming table has a row for each symbol of the query and a column for each of
 * the term's. Neighbouring cells differ by −1, 0 or 1, so those differences fit a few bits, and a
 * cell's follow from its neighbours' by Boolean operations (Myers, "A fast bit-vector algorithm for
 * approximate string matching based on dynamic programming", 1999; with swaps, Hyyrö, 2003). Myers
 * spends a word's bits on the rows of one table. Here they hold the same cell of 64 tables, so a
 * short query or a narrow band wastes none.
 *
 * <p>A cell equals the one diagonally before it or is 1 more. A term's distance is therefore the
 * difference in length plus the number of rises on its <em>end diagonal</em>, which leads to the
 * last cell. Take the query {@code ab} and the terms {@code ab}, {@code cb} and {@code ba}, with
 * their bits in that order. Cell (1, 1) rises for 011 and cell (2, 2) for 001, so the distances are
 * 0, 1 and 2.
 *
 * <p>A cell's <em>slack</em> is the limit, less its value, less its distance from the end diagonal:
 * the edits that a path through it can still spend. Slack never rises along a diagonal. So only the
 * band of diagonals is filled on which some term's is not negative, and the run ends when every
 * term's is negative on its end diagonal.
 */
final class BitSlices {
  /** Below this limit, following the band's edges costs more than narrowing it saves. */
  private static final int MIN_LIMIT_TO_NARROW = 16;

  private final SlicedColumns columns = new SlicedColumns();

  /** By row of the current column, the terms whose cell is not 1 more than the cell above it. */
  private long[] notUp = new long[0];

  /** Likewise, those whose cell is 1 less than the cell above it. */
  private long[] down = new long[0];

  /** Likewise, those whose cell equals the one diagonally before it. */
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

  void setQuery(EncodedQuery query) {
    queryLength = query.length;
    swaps = query.swaps;
    columns.setQuery(query);
    if (same.length <= queryLength) {
      same = new long[2 * queryLength + 1];
      notUp = same.clone();
      down = same.clone();
    }
  }

  /** Puts each term's distance, or something above the limit, into the batch. */
  void measure(TermBatch batch, int limit) {
    assert batch.size <= Long.SIZE && limit >= 0;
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

  /** Groups the terms whose lengths are within the limit by end diagonal, and returns them. */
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
        long terms = (-1L >>> (Long.SIZE - (to - from))) << from;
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
    boolean readAhead =
        Math.min(batch.longest, 2 * limit) >= Long.BYTES && batch.size >= Long.BYTES;
    boolean narrows = limit >= MIN_LIMIT_TO_NARROW;
    if (narrows) {
      startEdges(limit);
    }
    for (int column = 1; column <= queryLength - topEnd && alive != 0; column++) {
      int first = Math.max(1, column + top);
      int last = Math.min(queryLength, column + bottom);
      columns.advance(batch, column, first, last, readAhead);
      fillColumn(first, last, swaps && column > 1);
      slack.decrement(editedOnEndDiagonals(column));
      alive &= slack.notNegative();
      if (narrows && alive != 0) {
        assert top <= topEnd && bottomEnd <= bottom : "the band must hold every end diagonal";
        lowerTop(column + top, alive);
        raiseBottom(column + bottom, alive);
      }
    }
    return alive;
  }

  /** Myers' recurrence, down the rows of the band. */
  private void fillColumn(int first, int last, boolean maySwap) {
    long[] masks = columns.masks;
    int[] rows = columns.rows;
    long[] notUp = this.notUp;
    long[] down = this.down;
    long[] same = this.same;
    int offset = columns.offset;
    // The terms whose cell in the row above is 1 more, or 1 less, than its left neighbour.
    long rose = -1;
    long fell = 0;
    long swapping = maySwap && first > 1 ? ~same[first - 1] & masks[rows[first - 1] + offset] : 0;
    for (int row = first; row < last + 1; row++) {
      long equal = masks[rows[row] + offset];
      long wasNotUp = notUp[row];
      long wasDown = down[row];
      long asDiagonal = equal | wasDown | fell;
      if (maySwap) {
        asDiagonal |= swapping & columns.previousMasks[rows[row] + columns.previousOffset];
        swapping = ~same[row] & equal;
      }
      same[row] = asDiagonal;
      notUp[row] = (asDiagonal | rose) ^ fell;
      down[row] = asDiagonal & rose;
      rose = wasDown | (wasNotUp & ~asDiagonal);
      fell = asDiagonal & ~wasNotUp;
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

  /** Drops diagonals from the band's top while no live term has slack there. */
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

  /** Drops diagonals from the band's bottom while no live term has slack there. */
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
