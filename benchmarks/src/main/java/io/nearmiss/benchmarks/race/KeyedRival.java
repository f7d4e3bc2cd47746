package io.nearmiss.benchmarks.race;

import java.util.function.LongConsumer;

/** A rival that files each term under hashed keys, in two flat arrays. */
abstract class KeyedRival extends Rival {
  private int shift;
  private int[] bucketStart = {};
  private int[] ids = {};

  KeyedRival(PackedTerms terms, int radius) {
    super(terms, radius);
  }

  abstract void keysOf(int id, LongConsumer sink);

  final void build() {
    long[] count = {0};
    for (int id = 0; id < terms.text.length; id++) {
      keysOf(id, key -> count[0]++);
    }
    shift = Long.numberOfLeadingZeros(count[0] | 1024);
    bucketStart = new int[(1 << (64 - shift)) + 1];
    ids = new int[Math.toIntExact(count[0])];
    for (int id = 0; id < terms.text.length; id++) {
      keysOf(id, key -> bucketStart[bucket(key)]++);
    }
    for (int b = 1; b < bucketStart.length; b++) {
      bucketStart[b] += bucketStart[b - 1];
    }
    for (int id = terms.text.length - 1; id >= 0; id--) {
      int term = id;
      keysOf(id, key -> ids[--bucketStart[bucket(key)]] = term);
    }
  }

  /** Checks the terms under a key whose ids lie in [first, end), which is a range of lengths. */
  final void probe(long key, int first, int end) {
    int b = bucket(key);
    for (int i = bucketStart[b]; i < bucketStart[b + 1] && ids[i] < end; i++) {
      if (ids[i] >= first) {
        checkOnce(ids[i]);
      }
    }
  }

  private int bucket(long key) {
    return (int) (((key ^ (key >>> 31)) * 0x9E3779B97F4A7C15L) >>> shift);
  }
}
