package io.nearmiss.dindex.internal.symbols;

/**
 * Items grouped by small whole-number keys, keeping their order within a key.
 *
 * @param order the items' indexes, by key
 * @param starts where each key's items start in {@code order}, and then its length
 * @lucene.internal
 */
@SuppressWarnings("ArrayRecordComponent") // a transient pair of results, never compared
public record CountingSort(int[] order, int[] starts) {
  /** Sorts items by their keys, which are below {@code bound}. */
  public static CountingSort of(int[] keys, int bound) {
    int[] starts = new int[bound + 1];
    for (int key : keys) {
      starts[key]++;
    }
    countsToStarts(starts, starts.length);
    int[] next = starts.clone();
    int[] order = new int[keys.length];
    for (int item = 0; item < keys.length; item++) {
      order[next[keys[item]]++] = item;
    }
    return new CountingSort(order, starts);
  }

  /** Replaces each of the first counts by the sum of those before it. */
  public static void countsToStarts(int[] counts, int size) {
    int sum = 0;
    for (int i = 0; i < size; i++) {
      int count = counts[i];
      counts[i] = sum;
      sum += count;
    }
  }
}
