package io.nearmiss.dindex;

import java.util.Arrays;

/**
 * Computes the distances from one query to 64 terms at once, a term to each bit of a long.
 *
 * <p>Neighbouring cells of the distance table differ by −1, 0 or 1, so a cell is a few Boolean
 * operations on its neighbours' differences (Myers' recurrence, with Hyyrö's term for swaps). Only
 * the band that a path within the limit can cross is filled. Each term's score is kept along the
 * diagonal that ends in its answer, where it never falls, so the run ends once all have passed the
 * limit. With the bits across terms rather than along the query, length and band waste none.
 */
final class BitSlices {
  /** For each symbol, the terms that have it in this column, and in the one before. */
  private long[] having = new long[0];

  private long[] had = new long[0];

  // By row of the current column, the terms whose cell is not 1 above the cell over it, is 1 below
  // it, and equals the cell diagonally before it.
  private long[] notUp = new long[0];
  private long[] down = new long[0];
  private long[] same = new long[0];

  /** The query's symbol in each row, from row 1. */
  private int[] rows = new int[0];

  private int[] distinct = new int[0];
  private int distinctCount;
  private int queryLength;
  private int shift;
  private boolean swaps;

  /** The terms of each length. */
  private final long[] termsOfRun = new long[Long.SIZE];

  private final int[] lengthOfRun = new int[Long.SIZE];

  /** The edits that each term has left, as binary digits from the lowest. */
  private final long[] budget = new long[Integer.SIZE];

  void aim(EncodedQuery query) {
    queryLength = query.length;
    shift = query.shift;
    swaps = query.swaps;
    if (having.length < query.alphabetSize) {
      having = new long[2 * Integer.highestOneBit(query.alphabetSize)];
      had = having.clone();
    }
    if (rows.length < queryLength + 2) {
      rows = new int[2 * queryLength + 2];
      distinct = rows.clone();
      notUp = new long[rows.length];
      down = notUp.clone();
      same = notUp.clone();
    }
    for (int row = 1; row <= queryLength; row++) {
      rows[row] = query.symbol(row - 1);
      having[rows[row]] = 0;
    }
    distinctCount = 0;
    for (int row = 1; row <= queryLength; row++) {
      distinct[distinctCount] = rows[row];
      distinctCount += (int) (1 - having[rows[row]]);
      having[rows[row]] = 1;
    }
  }

  /** Puts each term's distance, or something above the limit, into the batch. */
  void measure(Batch batch, int limit) {
    int digits = Integer.SIZE - Integer.numberOfLeadingZeros(limit);
    int runs = findRuns(batch, limit);
    int shortest = Integer.MAX_VALUE;
    int longest = 0;
    long alive = 0;
    Arrays.fill(budget, 0, digits, 0);
    for (int run = 0; run < runs; run++) {
      shortest = Math.min(shortest, lengthOfRun[run]);
      longest = Math.max(longest, lengthOfRun[run]);
      alive |= termsOfRun[run];
      int left = limit - Math.abs(queryLength - lengthOfRun[run]);
      for (int digit = 0; digit < digits; digit++) {
        budget[digit] |= termsOfRun[run] & -((left >>> digit) & 1);
      }
    }
    Arrays.fill(notUp, 0, queryLength + 1, 0);
    Arrays.fill(down, 0, queryLength + 1, 0);
    same[0] = -1;
    int above = (queryLength - longest - limit + 1) >> 1;
    int below = (queryLength - shortest + limit) >> 1;
    for (int column = 1; column <= longest && alive != 0; column++) {
      int first = Math.max(1, column + above);
      int last = Math.min(queryLength, column + below);
      transpose(batch, column, first, last);
      fillColumn(first, last, swaps && column > 1);
      long borrow = 0;
      for (int run = 0; run < runs; run++) {
        int row = column + queryLength - lengthOfRun[run];
        borrow |= row >= 1 && row <= queryLength ? termsOfRun[run] & ~same[row] : 0;
      }
      for (int digit = 0; digit < digits; digit++) {
        budget[digit] ^= borrow;
        borrow &= budget[digit];
      }
      alive &= ~borrow;
    }
    Arrays.fill(batch.edits, 0, batch.size, limit + 1);
    for (; alive != 0; alive &= alive - 1) {
      int term = Long.numberOfTrailingZeros(alive);
      int left = 0;
      for (int digit = 0; digit < digits; digit++) {
        left |= ((int) (budget[digit] >>> term) & 1) << digit;
      }
      batch.edits[term] = limit - left;
    }
  }

  /** Groups the terms whose lengths are within the limit, and returns the number of groups. */
  private int findRuns(Batch batch, int limit) {
    int runs = 0;
    for (int from = 0, to; from < batch.size; from = to) {
      int length = batch.lengths[from];
      to = from + 1;
      while (to < batch.size && batch.lengths[to] == length) {
        to++;
      }
      if (Math.abs(queryLength - length) <= limit) {
        lengthOfRun[runs] = length;
        termsOfRun[runs++] = (-1L >>> (from - to)) << from;
      }
    }
    return runs;
  }

  /** Sorts the terms by their symbol in a column. Those that have ended give noise, to no harm. */
  private void transpose(Batch batch, int column, int first, int last) {
    if (swaps) {
      long[] spare = had;
      had = having;
      having = spare;
    }
    long[] into = having;
    // Only the query's symbols are ever read, so only they are cleared.
    boolean byRow = last - first < distinctCount;
    int[] symbols = byRow ? rows : distinct;
    int end = byRow ? Math.min(queryLength, last + 1) + 1 : distinctCount;
    for (int i = byRow ? Math.max(1, first - 1) : 0; i < end; i++) {
      into[symbols[i]] = 0;
    }
    byte[] bytes = batch.bytes;
    int[] starts = batch.starts;
    long term = 1;
    for (int i = 0; i < batch.size; i++, term <<= 1) {
      into[Symbols.get(bytes, starts[i], column - 1, shift) & (into.length - 1)] |= term;
    }
  }

  private void fillColumn(int first, int last, boolean maySwap) {
    long[] having = this.having;
    long[] notUp = this.notUp;
    long[] down = this.down;
    long[] same = this.same;
    int[] rows = this.rows;
    long rose = -1;
    long fell = 0;
    long swapping = maySwap && first > 1 ? ~same[first - 1] & having[rows[first - 1]] : 0;
    for (int row = first; row <= last; row++) {
      long equal = having[rows[row]];
      long wasNotUp = notUp[row];
      long wasDown = down[row];
      long level = equal | wasDown | fell;
      if (maySwap) {
        level |= swapping & had[rows[row]];
        swapping = ~same[row] & equal;
      }
      same[row] = level;
      notUp[row] = (level | rose) ^ fell;
      down[row] = level & rose;
      rose = wasDown | (wasNotUp & ~level);
      fell = level & ~wasNotUp;
    }
  }
}
