package io.nearmiss.dindex.internal.folding;

import java.util.Locale;
import java.util.regex.Pattern;

/**
 * Removes letter case. Lower case alone does not, because several small letters can share a
 * capital: σ and ς, i and ı, ss and ß. So each letter goes down, up, and down again: ẞ, ß, SS, ss.
 *
 * @lucene.internal
 */
public final class LetterCase {
  private static final CodePointMap LETTERS = new CodePointMap(LetterCase::caseless);

  /** Outside Turkish locales, programs write the lower case of İ as i with a combining dot. */
  private static final char DOT_ABOVE = '\u0307';

  private static final Pattern DOTTED_I = Pattern.compile("i" + DOT_ABOVE + "+");

  private LetterCase() {}

  /** The text in lower case, which may no longer be in NFC. */
  public static String remove(String text) {
    String lower = LETTERS.apply(text);
    return lower.indexOf(DOT_ABOVE) < 0 ? lower : DOTTED_I.matcher(lower).replaceAll("i");
  }

  private static String caseless(int codePoint) {
    String upper = Character.toString(Character.toLowerCase(codePoint)).toUpperCase(Locale.ROOT);
    StringBuilder lower = new StringBuilder();
    upper.codePoints().map(Character::toLowerCase).forEach(lower::appendCodePoint);
    return lower.toString();
  }
}
