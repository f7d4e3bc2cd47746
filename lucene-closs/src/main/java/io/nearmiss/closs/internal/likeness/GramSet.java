package io.nearmiss.closs.internal.likeness;

/**
 * The keys of a row's distinct grams, in the order in which they come. Only its {@link Profile}
 * adds to it.
 *
 * @lucene.internal
 */
public final class GramSet {
  private final int[] keys;
  private int size;

  /** Open addressing. A gram's key is even, so each is held plus 1, and 0 is a free place. */
  private final int[] table;

  GramSet(int most) {
    keys = new int[most];
    table = new int[4 * Integer.highestOneBit(most + 1)];
  }

  void add(int key) {
    int place = placeOf(key);
    if (table[place] == 0) {
      table[place] = key + 1;
      keys[size++] = key;
    }
  }

  boolean contains(int key) {
    return table[placeOf(key)] != 0;
  }

  private int placeOf(int key) {
    int mask = table.length - 1;
    int place = (key >>> 2) & mask;
    while (table[place] != 0 && table[place] != key + 1) {
      place = (place + 1) & mask;
    }
    return place;
  }

  /** The number of grams. */
  public int size() {
    return size;
  }

  /** The key of one of them, counted from 0. */
  public int key(int index) {
    return keys[index];
  }

  /** Puts the keys at the start of an array, and returns their number. */
  int copyTo(int[] into) {
    System.arraycopy(keys, 0, into, 0, size);
    return size;
  }
}
