package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Tolerance;

/**
 * How many typos a word may have.
 *
 * @param radius the number for every word, or {@link #BY_LENGTH}
 * @param oneFrom the length from which a word may have one
 * @param twoFrom and two
 * @lucene.internal
 */
public record TypoLimits(
    int radius, int oneFrom, int twoFrom, boolean inCodes, int requiredPrefix) {
  /** In place of a radius. */
  public static final int BY_LENGTH = -1;

  static final EditDistance DISTANCE = EditDistance.DAMERAU_LEVENSHTEIN;

  /** A typo in a shorter word leaves too little of it. */
  private static final int SHORTEST_MENDED = 3;

  /** Whether only exact words match. */
  public boolean areNone() {
    return radius == 0;
  }

  int allowedIn(String word, boolean isCode) {
    return allowedAt(word.codePointCount(0, word.length()), isCode);
  }

  /**
   * A word that no document has finds nothing as it is, so it gets its first typo a letter sooner.
   */
  int allowedInUnknown(String word, boolean isCode) {
    int length = word.codePointCount(0, word.length());
    return allowedAt(length == oneFrom - 1 && length >= SHORTEST_MENDED ? oneFrom : length, isCode);
  }

  private int allowedAt(int length, boolean isCode) {
    if (isCode && !inCodes) {
      return 0;
    }
    return radius != BY_LENGTH ? radius : length >= twoFrom ? 2 : length >= oneFrom ? 1 : 0;
  }

  Tolerance tolerance(int allowed) {
    return Tolerance.radius(allowed).measuredBy(DISTANCE).withRequiredPrefix(requiredPrefix);
  }

  /** The start of a word that may have no typo. */
  String requiredStart(String word) {
    int length = Math.min(requiredPrefix, word.codePointCount(0, word.length()));
    return word.substring(0, word.offsetByCodePoints(0, length));
  }
}
