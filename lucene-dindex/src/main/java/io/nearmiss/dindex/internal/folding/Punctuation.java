package io.nearmiss.dindex.internal.folding;

/**
 * Removes punctuation, and leaves single spaces between words and none around them. Punctuation
 * stays where a value would mean something else without it:
 *
 * <ul>
 *   <li>between digits: {@code 1.5}, {@code 1/2}, {@code 10-12};
 *   <li>as the sign or the decimal point that starts a number: {@code -5}, {@code .5}, {@code -$5};
 *   <li>as a unit: {@code 5%}, {@code 5'}, {@code 5"};
 *   <li>as part of a name or a grade: {@code C#}, {@code .NET}, {@code AB-}, {@code A*}.
 * </ul>
 *
 * @lucene.internal
 */
public final class Punctuation {
  /** Unicode calls these symbols or letters, but people type them as apostrophes. */
  private static final String APOSTROPHES = "`´ʻʼ";

  private static final String PERCENT_SIGNS = "%％٪‰";
  private static final String FEET = "'’′";
  private static final String INCHES = "\"”″";

  private static final int LONGEST_GRADE = 2;
  private static final int MINUS = '−';

  private final String text;
  private final StringBuilder kept;
  private boolean spaceIsDue;
  private boolean inQuotation;

  private Punctuation(String text) {
    this.text = text;
    kept = new StringBuilder(text.length());
  }

  /** The text without its mere punctuation. Every dash that stays becomes a hyphen. */
  public static String remove(String text) {
    return new Punctuation(text.strip()).remove();
  }

  private String remove() {
    for (int at = 0; at < text.length(); ) {
      int next = text.codePointAt(at);
      if (isPunctuation(next)) {
        at = keepMeaningOfRun(at);
        continue;
      }
      if (isSpace(next)) {
        spaceIsDue = true;
      } else {
        keep(next);
      }
      at += Character.charCount(next);
    }
    return kept.toString();
  }

  /** Handles the punctuation from an index on, and returns the index after it. */
  private int keepMeaningOfRun(int start) {
    int end = start;
    while (isPunctuation(at(end))) {
      end += Character.charCount(at(end));
    }
    boolean insideNumber = Character.isDigit(before(start)) && Character.isDigit(at(end));
    for (int i = start; i < end; i += Character.charCount(at(i))) {
      int mark = at(i);
      if (insideNumber || PERCENT_SIGNS.indexOf(mark) >= 0 || endsName(i) || startsName(i)) {
        keep(mark);
      } else if (isUnit(i, at(end))) {
        keep(FEET.indexOf(mark) >= 0 ? '\'' : '"');
      } else if (startsNumber(i)) {
        // Without a space, the sign of f(-5) would look like the hyphen of f-5.
        spaceIsDue |= !kept.isEmpty() && isInWord(kept.codePointBefore(kept.length()));
        keep(mark);
      }
    }
    return end;
  }

  private boolean startsNumber(int index) {
    int mark = at(index);
    int previous = before(index);
    if (isInWord(previous)) {
      return false;
    }
    if (mark == '.') {
      return previous != '.' && Character.isDigit(at(index + 1));
    }
    int next = at(index + 1);
    boolean prefixed = next == '.' || Character.getType(next) == Character.CURRENCY_SYMBOL;
    return isDash(mark) && !isDash(previous) && Character.isDigit(prefixed ? at(index + 2) : next);
  }

  private boolean endsName(int index) {
    int mark = at(index);
    if (!isInWord(before(index))) {
      return false;
    }
    // After more than two letters, the dash of "pre- and post-war" and the star of a footnote mean
    // nothing.
    boolean endsGrade =
        (isDash(mark) || mark == '*')
            && isSpace(at(index + 1))
            && kept.length() - kept.lastIndexOf(" ") - 1 <= LONGEST_GRADE;
    return mark == '#' || mark == '＃' || endsGrade || (isDash(mark) && index == text.length() - 1);
  }

  private boolean startsName(int index) {
    return at(index) == '.' && isSpace(before(index)) && Character.isLetter(at(index + 1));
  }

  /** Feet or inches, unless the mark closes a quotation. */
  private boolean isUnit(int index, int next) {
    if (FEET.indexOf(at(index)) < 0 && INCHES.indexOf(at(index)) < 0) {
      inQuotation |= Character.getType(at(index)) == Character.INITIAL_QUOTE_PUNCTUATION;
      return false;
    }
    inQuotation |= isSpace(before(index));
    return !inQuotation && Character.isDigit(before(index)) && !Character.isLetter(next);
  }

  private void keep(int codePoint) {
    if (spaceIsDue && !kept.isEmpty()) {
      kept.append(' ');
    }
    spaceIsDue = false;
    kept.appendCodePoint(isDash(codePoint) ? '-' : codePoint);
  }

  /** The text is taken to have a space on either side. */
  private int at(int index) {
    return index < text.length() ? text.codePointAt(index) : ' ';
  }

  private int before(int index) {
    return index > 0 ? text.codePointBefore(index) : ' ';
  }

  private static boolean isInWord(int codePoint) {
    return Character.isLetterOrDigit(codePoint) && !isPunctuation(codePoint);
  }

  private static boolean isSpace(int codePoint) {
    return Character.isWhitespace(codePoint) || Character.isSpaceChar(codePoint);
  }

  private static boolean isDash(int codePoint) {
    return codePoint == MINUS || Character.getType(codePoint) == Character.DASH_PUNCTUATION;
  }

  private static boolean isPunctuation(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.CONNECTOR_PUNCTUATION,
          Character.DASH_PUNCTUATION,
          Character.START_PUNCTUATION,
          Character.END_PUNCTUATION,
          Character.INITIAL_QUOTE_PUNCTUATION,
          Character.FINAL_QUOTE_PUNCTUATION,
          Character.OTHER_PUNCTUATION ->
          true;
      case Character.MODIFIER_SYMBOL, Character.MODIFIER_LETTER ->
          APOSTROPHES.indexOf(codePoint) >= 0;
      default -> codePoint == MINUS;
    };
  }
}
