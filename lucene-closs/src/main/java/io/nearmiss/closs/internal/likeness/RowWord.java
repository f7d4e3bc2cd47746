package io.nearmiss.closs.internal.likeness;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A folded word of a row.
 *
 * @param key its {@link FeatureKind key}
 * @param cell the cell that has it, from 0
 * @param bracketed whether it stands in round or square brackets
 * @param mark the last punctuation since the word before, or a space. A cell starts with a comma.
 * @param letters a bit for each of its characters, modulo 64
 * @param number if it is digits, or looks like a Roman numeral as those of kings and games do, its
 *     digits without needless zeros
 */
record RowWord(
    String text,
    int key,
    int cell,
    boolean bracketed,
    int mark,
    long letters,
    @Nullable String number) {
  private static final long ROMAN_LETTERS = lettersOf("ivxlc");
  private static final int THOUSANDS_DIGITS = 3;

  /** The numerals below 100 with their digits, but for an initial and a common name. */
  private static final Map<String, String> ROMAN = romanNumerals();

  private static Map<String, String> romanNumerals() {
    String[] tens = {"", "x", "xx", "xxx", "xl", "l", "lx", "lxx", "lxxx", "xc"};
    String[] units = {"", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"};
    Map<String, String> numerals = new HashMap<>();
    for (int number = 1; number < 100; number++) {
      numerals.put(tens[number / 10].concat(units[number % 10]), Integer.toString(number));
    }
    numerals.remove("l");
    numerals.remove("li");
    return numerals;
  }

  static RowWord of(String text, int cell, boolean bracketed, int mark) {
    int key = FeatureKind.WORD.key(FeatureKind.hash(text, 0, text.length(), 0));
    long letters = lettersOf(text);
    return new RowWord(text, key, cell, bracketed, mark, letters, numberOf(text, letters));
  }

  private static @Nullable String numberOf(String text, long letters) {
    if (!Character.isDigit(text.codePointAt(0))) {
      return (letters & ~ROMAN_LETTERS) == 0 ? ROMAN.get(text) : null;
    }
    int from = 0;
    while (from < text.length() - 1 && text.charAt(from) == '0' && text.charAt(from + 1) != '.') {
      from++;
    }
    int to = text.length();
    int point = text.indexOf('.');
    // 1.000 is one to some and a thousand to others, so it equals neither.
    boolean mayBeThousands = to - point - 1 == THOUSANDS_DIGITS && text.charAt(from) != '0';
    if (point >= 0 && !mayBeThousands) {
      while (text.charAt(to - 1) == '0') {
        to--;
      }
      to -= text.charAt(to - 1) == '.' ? 1 : 0;
    }
    return text.substring(from, to);
  }

  private static long lettersOf(String text) {
    long letters = 0;
    for (int i = 0; i < text.length(); i++) {
      letters |= 1L << text.charAt(i);
    }
    return letters;
  }

  /** Whether it is a number in digits. No other word has any. */
  boolean isDigits() {
    return isNumber() && Character.isDigit(text.codePointAt(0));
  }

  boolean isNumber() {
    return number != null;
  }

  boolean isYear() {
    return text.length() == 4 && (text.startsWith("19") || text.startsWith("20"));
  }

  /** Whether it ends in a sign, as {@code c++} does. */
  boolean isSigned() {
    return WordEndings.isSign(text.charAt(text.length() - 1));
  }

  boolean sameAs(RowWord other) {
    return key == other.key && text.equals(other.text);
  }
}
