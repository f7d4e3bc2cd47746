package io.nearmiss.closs.internal.likeness;

/**
 * The 32-bit hashes that stand for features. They are stored in side-cars and sent between shards,
 * so they must never change. Two bits tell the kinds apart: a word's key is negative, so that a
 * sorted dictionary has the few grams together, and of the others an equal cell's is odd. Two
 * features of one kind that share a key share their count, which is rare and moves a weight only a
 * little.
 *
 * @lucene.internal
 */
public final class FeatureKeys {
  private static final long GOLDEN_RATIO = 0x9E3779B97F4A7C15L;

  private FeatureKeys() {}

  /** The key of three code points, packed in 21 bits each. */
  static int ofGram(long codePoints) {
    return mix(codePoints) >>> 1 & ~1;
  }

  static int ofWord(String word) {
    return hash(word, 0) | Integer.MIN_VALUE;
  }

  /** The key of the folded text of one of the cells that must agree. */
  public static int ofEqualCell(int cell, String text) {
    return hash(text, cell) >>> 1 | 1;
  }

  /** Whether a key is a word's. */
  public static boolean isWord(int key) {
    return key < 0;
  }

  private static int hash(String text, int seed) {
    long hash = seed;
    for (int i = 0; i < text.length(); i++) {
      hash = (Long.rotateLeft(hash, 23) ^ text.charAt(i)) * GOLDEN_RATIO;
    }
    return mix(hash);
  }

  private static int mix(long bits) {
    long spread = (bits ^ bits >>> 29) * GOLDEN_RATIO;
    return (int) (((spread ^ (spread >>> 32)) * GOLDEN_RATIO) >>> 32);
  }
}
