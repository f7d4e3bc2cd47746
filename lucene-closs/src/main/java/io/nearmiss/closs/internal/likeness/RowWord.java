package io.nearmiss.closs.internal.likeness;

/**
 * A folded word of a row.
 *
 * @param key its {@link FeatureKind key}
 * @param cell the cell that has it, from 0
 * @param bracketed whether it stands in round or square brackets
 * @param letters a bit for each of its characters, modulo 64
 */
record RowWord(String text, int key, int cell, boolean bracketed, long letters) {
  private static final long ROMAN_LETTERS = lettersOf("ivx");

  static RowWord of(String text, int cell, boolean bracketed) {
    return new RowWord(
        text,
        FeatureKind.WORD.key(FeatureKind.hash(text, 0, text.length(), 0)),
        cell,
        bracketed,
        lettersOf(text));
  }

  private static long lettersOf(String text) {
    long letters = 0;
    for (int i = 0; i < text.length(); i++) {
      letters |= 1L << text.charAt(i);
    }
    return letters;
  }

  /** A word has only digits or none. */
  boolean isDigits() {
    return Character.isDigit(text.codePointAt(0));
  }

  /** Whether it is digits, or looks like a Roman numeral below 40, as those of kings are. */
  boolean isNumber() {
    return isDigits() || ((letters & ~ROMAN_LETTERS) == 0 && text.charAt(0) <= 'x');
  }

  boolean sameAs(RowWord other) {
    return key == other.key && text.equals(other.text);
  }
}
