package io.nearmiss.closs;

import java.text.Normalizer;

/** The forms of a value that hide differences which carry little or no meaning. */
final class Spelling {
  private static final String MERE_PUNCTUATION = ".,;:!?'\"`()[]{}-_/\\*";

  private Spelling() {}

  /** With single plain spaces between its words, and none around them. */
  static String tidy(String value) {
    int first = 0;
    while (first < value.length() && !isSpace(value.charAt(first))) {
      first++;
    }
    if (first == value.length()) {
      return value;
    }
    StringBuilder tidy = new StringBuilder(value.length());
    for (int i = 0; i < value.length(); i++) {
      if (!isSpace(value.charAt(i))) {
        if (!tidy.isEmpty() && isSpace(value.charAt(i - 1))) {
          tidy.append(' ');
        }
        tidy.append(value.charAt(i));
      }
    }
    return value.contentEquals(tidy) ? value : tidy.toString();
  }

  /** Tidy and in lower case. */
  static String folded(String value) {
    String tidy = tidy(value);
    for (int i = 0; i < tidy.length(); i++) {
      char next = tidy.charAt(i);
      if (next > 'z' || (next >= 'A' && next <= 'Z')) {
        StringBuilder lower = new StringBuilder(tidy.length());
        tidy.codePoints().forEach(c -> lower.appendCodePoint(Character.toLowerCase(c)));
        // A word in capitals has no final sigma to keep.
        String folded = lower.toString().replace("ς ", "σ ");
        folded = folded.endsWith("ς") ? folded.substring(0, folded.length() - 1) + 'σ' : folded;
        return folded.equals(tidy) ? tidy : folded;
      }
    }
    return tidy;
  }

  /** A folded value without spaces, except those that part numbers: 1 5 is not 15. */
  static String unspaced(String folded) {
    if (folded.indexOf(' ') < 0) {
      return folded;
    }
    StringBuilder unspaced = new StringBuilder(folded.length());
    for (int i = 0; i < folded.length(); i++) {
      if (folded.charAt(i) != ' ' || partsNumbers(folded, i)) {
        unspaced.append(folded.charAt(i));
      }
    }
    return unspaced.toString();
  }

  private static boolean partsNumbers(String text, int space) {
    int before = text.charAt(space - 1);
    int after = text.charAt(space + 1);
    boolean numberBefore =
        Character.isDigit(before)
            || (!Character.isLetter(before) && space > 1 && isDigitAt(text, space - 2));
    boolean numberAfter =
        Character.isDigit(after) || (!Character.isLetter(after) && isDigitAt(text, space + 2));
    return numberBefore && numberAfter;
  }

  /**
   * Folded, without accents, and with spaces for punctuation. Symbols such as # and + stay, and so
   * does what stands before a digit, which may be a sign or a decimal point.
   */
  static String bare(String value) {
    String text = Normalizer.normalize(folded(value), Normalizer.Form.NFD);
    StringBuilder bare = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char next = text.charAt(i);
      if (isPunctuation(next) && !isDigitAt(text, i + 1)) {
        bare.append(' ');
      } else if (Character.UnicodeBlock.of(next)
          != Character.UnicodeBlock.COMBINING_DIACRITICAL_MARKS) {
        bare.append(next);
      }
    }
    return tidy(Normalizer.normalize(bare, Normalizer.Form.NFC));
  }

  static boolean isMixedCase(String value) {
    return value.codePoints().anyMatch(Character::isUpperCase)
        && value.codePoints().anyMatch(Character::isLowerCase);
  }

  private static boolean isPunctuation(char c) {
    int type = Character.getType(c);
    return MERE_PUNCTUATION.indexOf(c) >= 0
        || type == Character.DASH_PUNCTUATION
        || type == Character.INITIAL_QUOTE_PUNCTUATION
        || type == Character.FINAL_QUOTE_PUNCTUATION;
  }

  private static boolean isDigitAt(String text, int index) {
    return index < text.length() && Character.isDigit(text.charAt(index));
  }

  private static boolean isSpace(char c) {
    return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
  }
}
