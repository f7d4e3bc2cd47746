package io.nearmiss.closs.internal.likeness;

/**
 * A folded word of a row.
 *
 * @param key its {@link FeatureKeys key}
 * @param cell the cell that has it, from 0
 * @param position the number of words before it in that cell
 * @param bracketed whether it stands in round or square brackets
 * @param letters a bit for each of its characters, modulo 64
 */
record RowWord(String text, int key, int cell, int position, boolean bracketed, long letters) {
  static RowWord of(String text, int cell, int position, boolean bracketed) {
    long letters = 0;
    for (int i = 0; i < text.length(); i++) {
      letters |= 1L << text.charAt(i);
    }
    return new RowWord(text, FeatureKeys.ofWord(text), cell, position, bracketed, letters);
  }

  /** A word has only digits or none. */
  boolean isNumber() {
    return Character.isDigit(text.codePointAt(0));
  }

  boolean sameAs(RowWord other) {
    return key == other.key && text.equals(other.text);
  }
}
