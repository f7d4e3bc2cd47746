package io.nearmiss.closs.internal.typos;

/**
 * Both rules for typos as they were learnt from one vocabulary, and how bold they are to be.
 *
 * @lucene.internal
 */
public record Rules(TypoRule ofWords, ValueRule ofValues, double mostChance) {
  /** The same rules with another boldness. */
  public Rules with(Boldness boldness) {
    return new Rules(ofWords.withThreshold(boldness.threshold()), ofValues, boldness.mostChance());
  }
}
