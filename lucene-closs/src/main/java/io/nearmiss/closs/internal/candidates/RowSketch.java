package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.likeness.Profile;

/**
 * A row's grams in one long. Each gram sets one of the high 56 bits, as in a Bloom filter, and the
 * low 8 have the number of grams, up to 255.
 */
final class RowSketch {
  static final int MAX_LENGTH = 0xFF;
  private static final int GRAM_BITS = Long.SIZE - Byte.SIZE;

  private RowSketch() {}

  static long of(Profile row) {
    long sketch = Math.min(row.grams().size(), MAX_LENGTH);
    for (int i = 0; i < row.grams().size(); i++) {
      sketch |= bitOf(row.grams().key(i));
    }
    return sketch;
  }

  /** A key's lowest bits tell its kind, so the highest choose the bit. */
  static long bitOf(int key) {
    return Long.MIN_VALUE >>> ((Integer.toUnsignedLong(key) * GRAM_BITS) >>> Integer.SIZE);
  }

  static int length(long sketch) {
    return (int) sketch & MAX_LENGTH;
  }
}
