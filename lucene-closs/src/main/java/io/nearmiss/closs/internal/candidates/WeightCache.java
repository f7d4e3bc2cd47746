package io.nearmiss.closs.internal.candidates;

import java.util.concurrent.atomic.AtomicLongArray;

/**
 * Remembers the weights of recent features, since finding one takes a look-up in every part. Each
 * key has one place, which the latest feature takes. Thread-safe.
 */
final class WeightCache {
  /** What {@link #get} returns for a key that it lacks. Every weight is greater. */
  static final float MISSING = 0;

  private static final int MAX_PLACES = 1 << 17;

  /** High 32 bits: the key. Low 32: the weight. */
  private final AtomicLongArray places;

  private final int shift;

  WeightCache(long features) {
    int size = Integer.highestOneBit((int) Math.min(MAX_PLACES, 4 * features + 2));
    places = new AtomicLongArray(size);
    shift = Integer.numberOfLeadingZeros(size - 1);
  }

  float get(int key) {
    long entry = places.getOpaque(key >>> shift);
    return (int) (entry >>> Integer.SIZE) == key ? Float.intBitsToFloat((int) entry) : MISSING;
  }

  void put(int key, float weight) {
    places.setOpaque(key >>> shift, (long) key << Integer.SIZE | Float.floatToIntBits(weight));
  }
}
