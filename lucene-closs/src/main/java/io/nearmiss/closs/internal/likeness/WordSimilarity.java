package io.nearmiss.closs.internal.likeness;

import io.nearmiss.dindex.EditDistance;

/** How well one word can stand for another, from 0 to 1: as a misspelling, or as a short form. */
final class WordSimilarity {
  /** Words that have less of their length in common are different words. */
  private static final float LEAST_BY_EDITS = 0.6f;

  /** As in {@code corp} for {@code corporation}. */
  private static final float BEGINNING = 0.8f;

  /** An initial, or letters picked in order, as in {@code blvd} for {@code boulevard}. */
  private static final float CONTRACTION = 0.6f;

  /** Edits are not counted in longer words, since that takes quadratic time. */
  private static final int MAX_EDITED_CHARS = 64;

  private static final EditDistance EDITS = EditDistance.LEVENSHTEIN.withTranspositions();

  private WordSimilarity() {}

  /** The similarity of two words that are not equal. Such numbers have none. */
  static float of(RowWord one, RowWord other) {
    boolean inOrder = one.text().length() <= other.text().length();
    RowWord shorter = inOrder ? one : other;
    RowWord longer = inOrder ? other : one;
    if (shorter.isNumber() || longer.isNumber()) {
      return 0;
    }
    return Math.max(byEdits(shorter, longer), asShortForm(shorter, longer));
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
    int kept = length - EDITS.between(shorter.text(), longer.text());
    return kept < LEAST_BY_EDITS * length ? 0 : kept / (float) length;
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
