package io.nearmiss.closs.internal.typos;

/**
 * How sure each of the two rules must be of a typo.
 *
 * @param threshold the evidence that the {@link TypoRule} asks of a word
 * @param mostChance the highest rate of chance at which the {@link ValueRule} merges; 0 for never
 * @lucene.internal
 */
public record Boldness(double threshold, double mostChance) {
  /** The share of wrong merges that is accepted unless the user says otherwise. */
  public static final double DEFAULT_ERROR_RATE = 0.1;

  public static final Boldness DEFAULT = ofErrorRate(DEFAULT_ERROR_RATE);

  /** A value that is right more often than this is no typo, however bold the user is. */
  public static final double HIGHEST_CHANCE = 0.9;

  /** On labelled text, so many more bits of evidence halve the share of wrong merges. */
  private static final double BITS_PER_HALVING = 1.6;

  /** Aims at no more than a share of wrong merges. */
  public static Boldness ofErrorRate(double rate) {
    if (!(rate > 0 && rate <= 0.5)) {
      throw new IllegalArgumentException(
          "the error rate must be above 0 and at most 0.5, such as 0.1, not " + rate);
    }
    // The rates of the merges lie between 0 and the highest, so their mean is about half of it.
    return new Boldness(
        TypoRule.DEFAULT_THRESHOLD - BITS_PER_HALVING * TypoWeights.log2(rate / DEFAULT_ERROR_RATE),
        Math.min(HIGHEST_CHANCE, 2 * rate));
  }

  /** Asks a fixed amount of evidence of each word, and calibrates nothing. */
  public static Boldness ofThreshold(double threshold) {
    return new Boldness(TypoRule.checkThreshold(threshold), 0);
  }

  /** Whether whole values are judged at all. */
  public boolean calibrates() {
    return mostChance > 0;
  }
}
