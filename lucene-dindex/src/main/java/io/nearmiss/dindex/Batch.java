package io.nearmiss.dindex;

import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;

/** Up to 64 strings of symbols in one array, each with a number of edits. */
final class Batch {
  static final int CAPACITY = Long.SIZE;

  /** Copying so many unwanted bytes costs less than starting another copy. */
  private static final int WIDEST_HOLE = 256;

  final int[] starts = new int[CAPACITY];
  final int[] lengths = new int[CAPACITY];
  final int[] edits = new int[CAPACITY];
  byte[] bytes = new byte[0];
  int size;
  int longest;
  private int end;

  /** Makes room for one more string, and returns where it starts. */
  int add(int length, int shift) {
    return add(end, length, shift);
  }

  private int add(int start, int length, int shift) {
    starts[size] = start;
    lengths[size++] = length;
    longest = Math.max(longest, length);
    end = start + (length << shift);
    // Every string can be read as far as the longest one goes.
    int needed = start + (longest << shift) + Symbols.PADDING;
    if (bytes.length < needed) {
      bytes = ArrayUtil.grow(bytes, needed);
    }
    return start;
  }

  /** Replaces the strings by the terms at a range of {@link Records}' addresses. */
  void load(BlockInput in, long[] addresses, int from, int to, int shift, boolean inFileOrder)
      throws IOException {
    size = 0;
    end = 0;
    longest = 0;
    // A scan's records are copied in stretches. Others are first all touched, to overlap the
    // misses.
    int middle = (from + to) >>> 1;
    boolean isScan =
        inFileOrder
            && to - from == CAPACITY
            && (lieClose(addresses, from, middle) || lieClose(addresses, middle, to));
    for (int i = from; i < to && !isScan; i++) {
      in.prefetch(Records.offset(addresses[i]) + Records.RANK);
    }
    for (int i = from; i < to; ) {
      long offset = Records.offset(addresses[i]);
      int start = end;
      do {
        add(
            start + (int) (Records.offset(addresses[i]) - offset),
            Records.length(addresses[i]),
            shift);
        i++;
      } while (isScan
          && i < to
          && isWithin(Records.offset(addresses[i]) - (offset + end - start), WIDEST_HOLE));
      in.readBytes(offset, bytes, start, end - start);
    }
  }

  private static boolean lieClose(long[] addresses, int from, int to) {
    long span = Records.offset(addresses[to - 1]) - Records.offset(addresses[from]);
    return isWithin(span, (to - from) * (Records.length(addresses[from]) + WIDEST_HOLE / 2));
  }

  private static boolean isWithin(long bytes, int most) {
    return bytes >= 0 && bytes <= most;
  }
}
