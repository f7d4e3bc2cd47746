package io.nearmiss.dindex;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;

/**
 * Myers' bit-parallel recurrence, with Hyyrö's term for swaps. The query is cut into strips of 64
 * rows, and each strip is run along the term with its state in registers.
 *
 * <p>The score is kept along the diagonal that ends in the answer. It never falls, so the run ends
 * when it passes the limit. Nor does a cell's value plus its distance from that diagonal ever fall
 * on the way outwards, so each strip covers only the columns where that sum is within the limit.
 */
final class BitParallel {
  // What a strip's last row hands to the next strip, for each column.
  private static final int ROSE = 1;
  private static final int FELL = 2;

  /** By strip and symbol, the rows in which the query has the symbol. */
  private long[][] masks = new long[0][];

  private int[] symbolsInMasks = new int[0];
  private byte[] carries = new byte[0];
  private int rows;
  private int shift;
  private boolean swaps;

  void aim(byte[] query, int start, int length, int alphabetSize, int shift, boolean swaps) {
    for (int row = 0; row < rows; row++) {
      masks[row >>> 6][symbolsInMasks[row]] = 0;
    }
    int strips = (length + Long.SIZE - 1) / Long.SIZE;
    if (masks.length < strips) {
      masks = Arrays.copyOf(masks, strips);
    }
    for (int strip = 0; strip < strips; strip++) {
      if (masks[strip] == null || masks[strip].length < alphabetSize) {
        masks[strip] = new long[alphabetSize];
      }
    }
    symbolsInMasks = ArrayUtil.grow(symbolsInMasks, length);
    for (int row = 0; row < length; row++) {
      symbolsInMasks[row] = Symbols.get(query, start, row, shift);
      masks[row >>> 6][symbolsInMasks[row]] |= 1L << row;
    }
    this.rows = length;
    this.shift = shift;
    this.swaps = swaps;
  }

  /** The distance to a term, or something above the limit. Neither string may be empty. */
  int distance(byte[] term, int start, int length, int limit) {
    int gap = rows - length;
    int score = Math.abs(gap);
    carries = ArrayUtil.grow(carries, length);
    byte[] carry = carries;
    int from = 0;
    int carried = 0;
    for (int top = 0; ; top += Long.SIZE) {
      long[] mask = masks[top >>> 6];
      long up = -1;
      long down = 0;
      long same = -1;
      long equalBefore = swaps && from > 0 ? mask[Symbols.get(term, start, from - 1, shift)] : 0;
      // The columns in which the diagonal enters and leaves this strip.
      int enters = top - gap;
      int leaves = enters + Long.SIZE;
      int outwards = 0;
      int column = from;
      while (column < length) {
        long equal = mask[Symbols.get(term, start, column, shift)];
        long above = column < carried ? carry[column] : ROSE;
        long swapped = 0;
        long swapping = 0;
        if (swaps) {
          swapping = ~same & equal;
          swapped = (swapping << 1 | above >>> 2) & equalBefore;
          equalBefore = equal;
        }
        long fellAbove = above >>> 1 & 1;
        equal |= fellAbove;
        same = (((equal & up) + up) ^ up) | equal | down | swapped;
        long rose = down | ~(same | up);
        long fell = same & up;
        carry[column] = (byte) (rose >>> 63 | fell >>> 63 << 1 | swapping >>> 63 << 2);
        if (column >= leaves) {
          outwards += (int) (1 + (rose >>> 63) - (fell >>> 63));
        } else if (column >= enters) {
          score += (int) (~same >>> (column - enters)) & 1;
        }
        column++;
        if (score + outwards > limit) {
          break;
        }
        rose = rose << 1 | (above & ROSE);
        up = fell << 1 | fellAbove | ~(same | rose);
        down = rose & same;
      }
      if (score > limit || leaves >= length) {
        return score;
      }
      carried = column;
      int left = Math.max(from, leaves);
      for (int sum = score; left > from; left--) {
        sum += 1 - (carry[left - 1] & ROSE) + (carry[left - 1] & FELL) / FELL;
        if (sum > limit) {
          break;
        }
      }
      from = left;
    }
  }
}
