package io.nearmiss.closs.internal.likeness;

import java.util.regex.Pattern;

/**
 * The punctuation that belongs to a word, which would mean something else without it. The methods
 * named {@code after} are given a run of digits or letters, and return where its word ends.
 */
final class WordEndings {
  private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2}(?:,\\d{3})+(?:\\.\\d+)?");

  private static final int LONGEST_SIGNED = 2;

  private WordEndings() {}

  /** As in {@code 1.5}, {@code 1,50} and {@code 1,000,000}, but not the date {@code 1.5.2020}. */
  static int afterNumber(String text, int from, int to) {
    if (isPointInNumber(text, from - 1)) {
      return to;
    }
    int end = to;
    int points = 0;
    while (isPointInNumber(text, end)) {
      points++;
      do {
        end++;
      } while (Character.isDigit(charAt(text, end)));
    }
    return points <= 1 || THOUSANDS.matcher(text).region(from, end).matches() ? end : to;
  }

  /**
   * The word of a number: without commas between thousands, with a point before its decimals, and
   * with the zero that {@code .5} leaves out.
   */
  static String numberAt(String text, int from, int to) {
    String number = text.substring(from, to);
    if (number.indexOf(',') >= 0) {
      return number.replace(",", THOUSANDS.matcher(number).matches() ? "" : ".");
    }
    boolean lacksZero =
        charAt(text, from - 1) == '.' && charAt(text, from - 2) == ' ' && number.indexOf('.') < 0;
    return lacksZero ? "0.".concat(number) : number;
  }

  private static boolean isPointInNumber(String text, int at) {
    return (charAt(text, at) == '.' || charAt(text, at) == ',')
        && Character.isDigit(charAt(text, at - 1))
        && Character.isDigit(charAt(text, at + 1));
  }

  /** As in {@code C++}, {@code C#} and {@code AB-}, but not in {@code A-level}. */
  static int afterSign(String text, int from, int to) {
    int end = to;
    while (to - from <= LONGEST_SIGNED && isSign(charAt(text, end))) {
      end++;
    }
    return end > to && Character.isLetterOrDigit(charAt(text, end)) ? to : end;
  }

  static boolean isSign(char next) {
    return next == '+' || next == '#' || next == '-';
  }

  /** The text is taken to have a space on either side. */
  private static char charAt(String text, int at) {
    return at >= 0 && at < text.length() ? text.charAt(at) : ' ';
  }
}
