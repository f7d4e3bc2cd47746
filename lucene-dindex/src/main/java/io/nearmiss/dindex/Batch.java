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

  /**
   * Replaces the strings by the terms at a range of {@link Records}' addresses.
   *
   * @param inFileOrder whether to copy neighbouring records together, as pays in a scan; otherwise
   *     all are touched first, so that their cache misses overlap
   */
  void load(BlockInput in, long[] addresses, int from, int to, int shift, boolean inFileOrder)
      throws IOException {
    size = 0;
    end = 0;
    longest = 0;
    for (int i = from; i < to && !inFileOrder && to - from > 1; i++) {
      in.prefetch(Records.offset(addresses[i]) + Records.RANK);
    }
    for (int i = from; i < to; ) {
      long offset = Records.offset(addresses[i]);
      int start = end;
      do {
        int inStretch = (int) (Records.offset(addresses[i]) - offset);
        add(start + inStretch, Records.length(addresses[i++]), shift);
      } while (inFileOrder && i < to && isJustAfter(addresses[i], offset + end - start));
      in.readBytes(offset, bytes, start, end - start);
    }
  }

  private static boolean isJustAfter(long address, long offset) {
    long hole = Records.offset(address) - offset;
    return hole >= 0 && hole <= WIDEST_HOLE;
  }
}
