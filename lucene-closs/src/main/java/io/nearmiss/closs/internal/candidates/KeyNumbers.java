package io.nearmiss.closs.internal.candidates;

import org.apache.lucene.util.LSBRadixSorter;
import org.apache.lucene.util.StringHelper;

/**
 * Numbers distinct keys from 0, in the order in which they come: {@code BytesRefHash} for ints.
 *
 * @lucene.internal
 */
public final class KeyNumbers {
  /** Differs from run to run, so that no text can be made to crowd the table. */
  private static final int MULTIPLIER = StringHelper.GOOD_FAST_HASH_SEED * 0x9E3779B9 | 1;

  private int size;

  /** Open addressing. High 32 bits: a key. Low 32: its number plus 1. A free place has 0. */
  private long[] table = new long[64];

  /** A key's number, which is new if the key is. */
  public int add(int key) {
    int place = placeOf(key);
    if (table[place] != 0) {
      return (int) table[place] - 1;
    }
    table[place] = (long) key << Integer.SIZE | ++size;
    if (size > table.length / 2) {
      grow();
    }
    return size - 1;
  }

  private void grow() {
    long[] entries = table;
    table = new long[entries.length * 2];
    for (long entry : entries) {
      if (entry != 0) {
        table[placeOf(keyOf(entry))] = entry;
      }
    }
  }

  private static int keyOf(long entry) {
    return (int) (entry >>> Integer.SIZE);
  }

  private int placeOf(int key) {
    int mask = table.length - 1;
    int place = (key * MULTIPLIER) >>> Integer.numberOfLeadingZeros(mask);
    while (table[place] != 0 && keyOf(table[place]) != key) {
      place = (place + 1) & mask;
    }
    return place;
  }

  int size() {
    return size;
  }

  /** The keys, in rising order. */
  public int[] sorted() {
    // The sorter knows no negative numbers, so those are sorted apart, without their sign bit.
    int[][] halves = {new int[size], new int[size]};
    int[] counts = new int[2];
    for (long entry : table) {
      if (entry != 0) {
        int half = entry < 0 ? 0 : 1;
        halves[half][counts[half]++] = keyOf(entry) & Integer.MAX_VALUE;
      }
    }
    LSBRadixSorter sorter = new LSBRadixSorter();
    sorter.sort(Integer.SIZE - 1, halves[0], counts[0]);
    sorter.sort(Integer.SIZE - 1, halves[1], counts[1]);
    int[] sorted = halves[0];
    for (int i = 0; i < counts[0]; i++) {
      sorted[i] |= Integer.MIN_VALUE;
    }
    System.arraycopy(halves[1], 0, sorted, counts[0], counts[1]);
    return sorted;
  }
}
