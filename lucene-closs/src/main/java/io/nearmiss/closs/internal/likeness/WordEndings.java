package io.nearmiss.closs.internal.likeness;

/**
 * The punctuation that belongs to a word, which would mean something else without it. Each method
 * is given a run of digits or letters, and returns where its word ends.
 */
final class WordEndings {
  /** Three digits after a point or a comma are as often thousands. */
  private static final int MOST_DECIMALS = 2;

  private static final int LONGEST_SIGNED = 2;

  private WordEndings() {}

  /** As in {@code 1.5} and {@code 1,50}, but not in the date {@code 1.5.2020}. */
  static int afterDecimals(String text, int from, int to) {
    if (!isPointInNumber(text, to) || isPointInNumber(text, from - 1)) {
      return to;
    }
    int end = to + 1;
    while (Character.isDigit(charAt(text, end))) {
      end++;
    }
    return end - to - 1 <= MOST_DECIMALS && !isPointInNumber(text, end) ? end : to;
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
