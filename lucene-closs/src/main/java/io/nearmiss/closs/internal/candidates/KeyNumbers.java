package io.nearmiss.closs.internal.candidates;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.StringHelper;

/**
 * Numbers distinct keys from 0, in the order in which they come: {@code BytesRefHash} for ints.
 *
 * @lucene.internal
 */
public final class KeyNumbers {
  /** Differs from run to run, so that no text can be made to crowd the table. */
  private static final int MULTIPLIER = StringHelper.GOOD_FAST_HASH_SEED * 0x9E3779B9 | 1;

  private int[] keys = new int[0];
  private int size;

  /** Open addressing: each place has a number plus 1, or 0 if it is free. */
  private int[] table = new int[64];

  /** A key's number, which is new if the key is. */
  public int add(int key) {
    int place = placeOf(key);
    if (table[place] != 0) {
      return table[place] - 1;
    }
    keys = ArrayUtil.grow(keys, size + 1);
    keys[size++] = key;
    table[place] = size;
    if (size > table.length / 2) {
      table = new int[table.length * 2];
      for (int number = 0; number < size; number++) {
        table[placeOf(keys[number])] = number + 1;
      }
    }
    return size - 1;
  }

  /** A key's number, or -1. */
  int find(int key) {
    return table[placeOf(key)] - 1;
  }

  private int placeOf(int key) {
    int mask = table.length - 1;
    int place = (key * MULTIPLIER) >>> Integer.numberOfLeadingZeros(mask);
    while (table[place] != 0 && keys[table[place] - 1] != key) {
      place = (place + 1) & mask;
    }
    return place;
  }

  int size() {
    return size;
  }

  /** The keys, in rising order. */
  public int[] sorted() {
    int[] sorted = Arrays.copyOf(keys, size);
    Arrays.sort(sorted);
    return sorted;
  }
}
