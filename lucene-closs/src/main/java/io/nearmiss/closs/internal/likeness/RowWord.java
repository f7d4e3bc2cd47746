package io.nearmiss.closs.internal.likeness;

import java.util.regex.Pattern;

/**
 * A folded word of a row.
 *
 * @param key its {@link FeatureKind key}
 * @param cell the cell that has it, from 0
 * @param bracketed whether it stands in round or square brackets
 * @param letters a bit for each of its characters, modulo 64
 */
record RowWord(String text, int key, int cell, boolean bracketed, long letters) {
  private static final long ROMAN_LETTERS = lettersOf("ivxlc");

  /** The numerals below 100, but for an initial and a common name. */
  private static final Pattern ROMAN = Pattern.compile("(?!li?$)(xc|xl|l?x{0,3})(ix|iv|v?i{0,3})");

  private static final int[] ROMAN_VALUES = {1, 5, 10, 50, 100};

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

  /** Whether it is digits, or looks like a Roman numeral, as those of kings and games do. */
  boolean isNumber() {
    return isDigits() || ((letters & ~ROMAN_LETTERS) == 0 && ROMAN.matcher(text).matches());
  }

  /** A number in digits, without leading zeros. */
  String digits() {
    if (isDigits()) {
      int from = 0;
      while (from < text.length() - 1 && text.charAt(from) == '0') {
        from++;
      }
      return text.substring(from);
    }
    int value = 0;
    for (int i = text.length() - 1, next = 0; i >= 0; i--) {
      int letter = ROMAN_VALUES["ivxlc".indexOf(text.charAt(i))];
      value += letter < next ? -letter : letter;
      next = letter;
    }
    return Integer.toString(value);
  }

  boolean sameAs(RowWord other) {
    return key == other.key && text.equals(other.text);
  }
}
