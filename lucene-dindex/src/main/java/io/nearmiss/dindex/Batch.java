package io.nearmiss.dindex;

import org.apache.lucene.util.ArrayUtil;

/** Up to 64 strings of symbols in one array, each with a number of edits. */
final class Batch {
  static final int CAPACITY = Long.SIZE;

  final int[] starts = new int[CAPACITY];
  final int[] lengths = new int[CAPACITY];
  final int[] edits = new int[CAPACITY];
  byte[] bytes = new byte[0];
  int size;
  int longest;
  private int end;

  /**
   * Makes room for a string, and returns where it starts. Every string can be read as far as the
   * longest one goes.
   */
  int add(int length, int shift) {
    int start = size == 0 ? 0 : end;
    longest = size == 0 ? length : Math.max(longest, length);
    int needed = start + (longest << shift) + Symbols.PADDING;
    if (bytes.length < needed) {
      bytes = ArrayUtil.grow(bytes, needed);
    }
    starts[size] = start;
    lengths[size++] = length;
    end = start + (length << shift);
    return start;
  }
}
