package io.nearmiss.closs;

import java.util.Arrays;

/** Finds the rows that have a key, whose high bits must be well spread. Most look-ups find none. */
final class KeyChains {
  static final int END = -1;

  /** Eight bits for each chain, which stay in the processor's cache and end most look-ups. */
  private final byte[] filter;

  private final int[] firsts;
  private final int[] nexts;
  private final long[] keys;
  private final int shift;

  /** Takes each row's key from an array, now and at each {@link #refile}. */
  KeyChains(long[] keys) {
    this.keys = keys;
    firsts = new int[4 * Integer.highestOneBit(keys.length + 1)];
    filter = new byte[firsts.length];
    nexts = new int[keys.length];
    shift = Long.numberOfLeadingZeros(8L * firsts.length - 1);
    refile();
  }

  void refile() {
    Arrays.fill(filter, (byte) 0);
    Arrays.fill(firsts, END);
    for (int row = 0; row < keys.length; row++) {
      int chain = chainOf(keys[row]);
      filter[chain] |= (byte) bitOf(keys[row]);
      nexts[row] = firsts[chain];
      firsts[chain] = row;
    }
  }

  /** A row with a key, or {@link #END}. */
  int first(long key) {
    int chain = chainOf(key);
    return (filter[chain] & bitOf(key)) == 0 ? END : from(firsts[chain], key);
  }

  /** The next row with the same key, or {@link #END}. */
  int next(int row) {
    return from(nexts[row], keys[row]);
  }

  private int from(int row, long key) {
    while (row != END && keys[row] != key) {
      row = nexts[row];
    }
    return row;
  }

  private int chainOf(long key) {
    return (int) (key >>> (shift + 3));
  }

  private int bitOf(long key) {
    return 1 << ((key >>> shift) & 7);
  }
}
