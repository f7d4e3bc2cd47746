package io.nearmiss.closs.internal.pairs;

import java.util.Arrays;

/**
 * A chained hash table from 64-bit keys to the rows that have them, behind a one-probe Bloom
 * filter, because most look-ups find nothing. A key's highest bits pick its chain and the next
 * three its bit in the filter, so those must be well spread.
 */
final class KeyChains {
  static final int END = -1;

  /** Eight bits for each chain, which stay in the processor's cache and end most look-ups. */
  private final byte[] filter;

  /** The first row of each chain, and for each row the next in its chain. */
  private final int[] firsts;

  private final int[] nexts;
  private final long[] keys;
  private final int shift;

  /** Takes each row's key from an array, now and at each {@link #rebuild}. */
  KeyChains(long[] keys) {
    this.keys = keys;
    firsts = new int[4 * Integer.highestOneBit(keys.length + 1)];
    filter = new byte[firsts.length];
    nexts = new int[keys.length];
    assert Integer.bitCount(firsts.length) == 1;
    shift = Long.numberOfLeadingZeros(8L * firsts.length - 1);
    rebuild();
  }

  void rebuild() {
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
