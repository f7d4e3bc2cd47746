package io.nearmiss.closs.internal.likeness;

import java.util.Objects;

/** How well one word can stand for another, from 0 to 1: as a misspelling, or as a short form. */
final class WordSimilarity {
  /** Words that have less of their length in common are different words. */
  private static final float LEAST_BY_EDITS = 0.6f;

  /** As in {@code corp} for {@code corporation}. */
  private static final float BEGINNING = 0.8f;

  /** An initial, or letters picked in order, as in {@code blvd} for {@code boulevard}. */
  private static final float CONTRACTION = 0.6f;

  /** As {@code 07}, {@code 7} and {@code VII} are, or {@code 99} and {@code 1999}. */
  private static final float SAME_NUMBER = 0.9f;

  /** Edits are not counted in longer words. */
  private static final int MAX_EDITED_CHARS = Long.SIZE;

  private WordSimilarity() {}

  /** The similarity of two words that are not equal. */
  static float of(RowWord one, RowWord other) {
    boolean inOrder = one.text().length() <= other.text().length();
    RowWord shorter = inOrder ? one : other;
    RowWord longer = inOrder ? other : one;
    if (shorter.isNumber() && longer.isNumber()) {
      return isSameNumber(shorter, longer) ? SAME_NUMBER : 0;
    } else if (shorter.isDigits() || longer.isDigits() || shorter.isSigned() || longer.isSigned()) {
      return 0;
    }
    return Math.max(byEdits(shorter, longer), asShortForm(shorter, longer));
  }

  private static boolean isSameNumber(RowWord shorter, RowWord longer) {
    return Objects.equals(shorter.number(), longer.number())
        || (shorter.text().length() == 2
            && longer.isYear()
            && longer.text().endsWith(shorter.text()));
  }

  private static float byEdits(RowWord shorter, RowWord longer) {
    int length = longer.text().length();
    // Each letter that only one of the words has takes an edit of its own.
    int fewestEdits =
        Math.max(
            length - shorter.text().length() + Long.bitCount(shorter.letters() & ~longer.letters()),
            Long.bitCount(longer.letters() & ~shorter.letters()));
    if (length > MAX_EDITED_CHARS || length - fewestEdits < LEAST_BY_EDITS * length) {
      return 0;
    }
    int kept = length - edits(shorter.text(), longer.text());
    return kept < LEAST_BY_EDITS * length ? 0 : kept / (float) length;
  }

  /**
   * The edit distance with swaps, by Hyyrö's extension of Myers' recurrence: a column of the table
   * is kept as the bits of its vertical differences. {@code EditDistance} gives the same, but
   * allocates its table anew for each pair.
   */
  static int edits(String shorter, String longer) {
    long rising = -1;
    long falling = 0;
    long diagonal = 0;
    long earlierEqual = 0;
    for (int j = 0; j < longer.length(); j++) {
      long equal = 0;
      for (int i = 0; i < shorter.length(); i++) {
        equal |= (shorter.charAt(i) == longer.charAt(j) ? 1L : 0) << i;
      }
      long swapped = ((~diagonal & equal) << 1) & earlierEqual;
      diagonal = (((equal & rising) + rising) ^ rising) | equal | falling | swapped;
      long risingAcross = (falling | ~(diagonal | rising)) << 1 | 1;
      long fallingAcross = (diagonal & rising) << 1;
      rising = fallingAcross | ~(diagonal | risingAcross);
      falling = diagonal & risingAcross;
      earlierEqual = equal;
    }
    long rows = -1L >>> (Long.SIZE - shorter.length());
    return longer.length() + Long.bitCount(rising & rows) - Long.bitCount(falling & rows);
  }

  private static float asShortForm(RowWord shorter, RowWord longer) {
    String form = shorter.text();
    String word = longer.text();
    if (form.charAt(0) != word.charAt(0) || (shorter.letters() & ~longer.letters()) != 0) {
      return 0;
    }
    if (form.length() > 1 && word.startsWith(form)) {
      return BEGINNING;
    }
    for (int i = 1, at = 0; i < form.length(); i++) {
      at = word.indexOf(form.charAt(i), at + 1);
      if (at < 0) {
        return 0;
      }
    }
    return CONTRACTION;
  }
}
