package io.nearmiss.closs.internal.likeness;

/**
 * The kinds of features, and their <em>keys</em>: 32-bit hashes whose lowest two bits tell the
 * kind. Keys are stored in side-cars and sent between shards, so they change only with the
 * section's version. Two features that share a key share their count, which is rare and moves a
 * weight only a little.
 *
 * @lucene.internal
 */
public enum FeatureKind {
  /** Three characters in a row. */
  GRAM,
  /** A whole word. */
  WORD,
  /** One end of a row's first word, together with one end of its last. */
  ENDS,
  /** The folded text of a cell that must agree. */
  EQUAL_CELL;

  private static final FeatureKind[] ALL = values();
  private static final int KIND_MASK = 3;
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  /** The kind of feature that has a key. */
  public static FeatureKind of(int key) {
    return ALL[key & KIND_MASK];
  }

  /** The key of the feature of this kind that some bits stand for. */
  @SuppressWarnings("EnumOrdinal") // MatchSectionTest notices a change of the order.
  int key(long bits) {
    long spread = (bits ^ bits >>> 29) * GOLDEN_RATIO;
    int mixed = (int) (((spread ^ (spread >>> 32)) * GOLDEN_RATIO) >>> 32);
    return (mixed & ~KIND_MASK) | ordinal();
  }

  /** Bits that stand for a part of a text, and differ with the seed. */
  static long hash(String text, int from, int to, int seed) {
    long hash = seed;
    for (int i = from; i < to; i++) {
      hash = (Long.rotateLeft(hash, 23) ^ text.charAt(i)) * GOLDEN_RATIO;
    }
    return hash;
  }
}
