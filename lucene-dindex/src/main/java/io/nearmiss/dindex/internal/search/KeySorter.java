package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Records;
import io.nearmiss.dindex.internal.symbols.CountingSort;
import java.util.Arrays;

/**
 * Finds the place that each of some distinct keys would have if they were sorted: by counting
 * smaller keys when they are few, and else by a radix sort. It never branches on a key, which makes
 * it several times as fast as Arrays.sort. An instance holds only buffers.
 */
final class KeySorter {
  /** A key and its index share one long. There are no more keys than a block has terms. */
  static final int KEY_BITS = Long.SIZE - Records.TERM_BITS;

  private static final int COMPARE_ALL_UP_TO = 32;
  private static final int MAX_DIGIT_BITS = 11;

  // Few keys take more passes with fewer counters to clear and add up.
  private static final int FEW_KEYS = 500;
  private static final int DIGIT_BITS_FOR_FEW = 7;

  private final int[] starts = new int[1 << MAX_DIGIT_BITS];
  private int[] places = new int[0];
  private long[] items = new long[0];
  private long[] spare = new long[0];

  /** The places of the first keys, valid until the next call. */
  int[] places(long[] keys, int size) {
    if (places.length < size) {
      places = new int[keys.length];
      items = new long[keys.length];
      spare = new long[keys.length];
    }
    if (size <= COMPARE_ALL_UP_TO) {
      compareAll(keys, size);
    } else {
      radixSort(keys, size);
    }
    return places;
  }

  private void compareAll(long[] keys, int size) {
    for (int i = 0; i < size; i++) {
      long below = 0;
      for (int other = 0; other < size; other++) {
        below += (keys[other] - keys[i]) >>> 63;
      }
      places[i] = (int) below;
    }
  }

  private void radixSort(long[] keys, int size) {
    long[] from = items;
    long[] to = spare;
    long any = 0;
    for (int i = 0; i < size; i++) {
      any |= keys[i];
      from[i] = keys[i] << Records.TERM_BITS | i;
    }
    int bits = Long.SIZE - Long.numberOfLeadingZeros(any);
    assert bits <= KEY_BITS;
    int passes = (bits - 1) / (size < FEW_KEYS ? DIGIT_BITS_FOR_FEW : MAX_DIGIT_BITS) + 1;
    int digitBits = (bits - 1) / passes + 1;
    int mask = (1 << digitBits) - 1;
    for (int shift = Records.TERM_BITS; shift < Records.TERM_BITS + bits; shift += digitBits) {
      Arrays.fill(starts, 0, mask + 1, 0);
      for (int i = 0; i < size; i++) {
        starts[(int) (from[i] >>> shift) & mask]++;
      }
      CountingSort.countsToStarts(starts, mask + 1);
      for (int i = 0; i < size; i++) {
        to[starts[(int) (from[i] >>> shift) & mask]++] = from[i];
      }
      long[] used = from;
      from = to;
      to = used;
    }
    for (int place = 0; place < size; place++) {
      places[(int) from[place] & Records.TERM_MASK] = place;
    }
  }
}
