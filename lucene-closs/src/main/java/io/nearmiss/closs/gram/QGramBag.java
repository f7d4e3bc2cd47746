package io.nearmiss.closs.gram;

import io.nearmiss.closs.internal.bags.SortedGrams;

/**
 * The runs of q code points in a text that is padded with q - 1 symbols at each end, repeats kept.
 * The bigrams of {@code annie} are {@code #a an nn ni ie e$}, where {@code #} and {@code $} stand
 * for symbols that no text can hold.
 */
public final class QGramBag {
  /** The largest q. */
  public static final int MAX_GRAM_SIZE = SortedGrams.MAX_GRAM_SIZE;

  private final SortedGrams grams;

  /** The bag of a text, for a q from 1 to {@link #MAX_GRAM_SIZE}. */
  public QGramBag(CharSequence text, int q) {
    grams = new SortedGrams(text, q);
  }

  /**
   * Returns q.
   *
   * @throws IllegalArgumentException unless it is from 1 to {@link #MAX_GRAM_SIZE}
   */
  public static int checkGramSize(int q) {
    return SortedGrams.checkGramSize(q);
  }

  /** The number of grams: the text's length plus q - 1. */
  public int size() {
    return grams.size();
  }

  /** The number of grams shared with a bag of the same q. One that both hold twice counts twice. */
  public int overlap(QGramBag other) {
    return grams.overlap(other.grams);
  }
}
