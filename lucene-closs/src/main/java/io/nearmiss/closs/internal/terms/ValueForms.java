package io.nearmiss.closs.internal.terms;

import io.nearmiss.dindex.Folding;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.Pattern;

/**
 * The forms in which values are compared. Each hides more than the one before it.
 *
 * <table>
 *   <caption>The forms of {@code " São  Paulo, SP"}</caption>
 *   <tr><td>tidy<td>{@code São Paulo, SP}
 *   <tr><td>caseless<td>{@code são paulo, sp}
 *   <tr><td>bare<td>{@code sao paulo sp}
 *   <tr><td>key<td>{@code saopaulosp}
 * </table>
 *
 * @lucene.internal
 */
public final class ValueForms {
  private static final Folding CASE = Folding.NONE.ignoringCase();
  private static final Folding CASE_AND_ACCENTS = CASE.ignoringAccents();

  /**
   * Invisible characters that come with copying and pasting: the zero-width space, the byte-order
   * mark, the soft hyphen, two marks of direction and the word joiner. Others, such as Persian's
   * non-joiner, are part of a spelling.
   */
  private static final String STRAY = "\u200B\uFEFF\u00AD\u200E\u200F\u2060";

  /** Folding would join the words on its two sides, as in Smith-Jones. */
  private static final Pattern PUNCTUATION_BETWEEN_LETTERS =
      Pattern.compile("(?<=\\p{L})\\p{P}++(?=\\p{L})");

  private static final Pattern SHIFT_HELD_TOO_LONG = Pattern.compile("\\b\\p{Lu}{2}\\p{Ll}{2}");

  private ValueForms() {}

  /** In code points. */
  public static int length(String value) {
    return value.codePointCount(0, value.length());
  }

  /** As {@link String#codePoints} gives them, at a fraction of the cost for a short word. */
  public static int[] codePoints(String text) {
    int[] points = new int[length(text)];
    for (int i = 0, at = 0; i < points.length; at += Character.charCount(points[i++])) {
      points[i] = text.codePointAt(at);
    }
    return points;
  }

  /** With single plain spaces between its words, none around them, and no stray invisibles. */
  public static String tidy(String value) {
    int first = 0;
    while (first < value.length()
        && !isSpace(value.charAt(first))
        && !isStray(value.charAt(first))) {
      first++;
    }
    if (first == value.length()) {
      return value;
    }
    StringBuilder tidy = new StringBuilder(value.length());
    boolean spaceIsDue = false;
    for (int i = 0; i < value.length(); i++) {
      char next = value.charAt(i);
      if (isSpace(next)) {
        spaceIsDue = !tidy.isEmpty();
      } else if (!isStray(next)) {
        tidy.append(spaceIsDue ? " " : "").append(next);
        spaceIsDue = false;
      }
    }
    return value.contentEquals(tidy) ? value : tidy.toString();
  }

  /** Tidy, and without letter case or any invisible character. */
  public static String caseless(String value) {
    if (isSmallLetters(value)) {
      return value;
    }
    String caseless = tidy(CASE.fold(value));
    // Most values are their own form, and millions of copies would fill the heap.
    return caseless.equals(value) ? value : caseless;
  }

  /** Whether a tidy value has anything but letters, digits and spaces. */
  public static boolean hasSigns(String tidy) {
    for (int i = 0; i < tidy.length(); i++) {
      if (tidy.charAt(i) != ' ' && !Character.isLetterOrDigit(tidy.charAt(i))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isSmallLetters(String value) {
    int at = 0;
    while (at < value.length() && value.charAt(at) >= 'a' && value.charAt(at) <= 'z') {
      at++;
    }
    return at == value.length();
  }

  /** Also without accents, and without the punctuation that carries no meaning. */
  public static String bare(String value) {
    return Folding.ALL.fold(parted(value));
  }

  /** With a space for the punctuation between letters. The sign of C# stays. */
  public static String parted(String value) {
    return PUNCTUATION_BETWEEN_LETTERS
        .matcher(value)
        .replaceAll(marks -> marks.group().contains("#") ? "$0 " : " ");
  }

  /** Equal for values that differ only in case, spacing, punctuation or accents. */
  public static String key(String value) {
    return unspaced(bare(value));
  }

  /** A tidy value without its spaces, except those that part numbers: 1 5 is not 15. */
  public static String unspaced(String tidy) {
    if (tidy.indexOf(' ') < 0) {
      return tidy;
    }
    StringBuilder unspaced = new StringBuilder(tidy.length());
    for (int i = 0; i < tidy.length(); i++) {
      if (tidy.charAt(i) != ' ' || partsNumbers(tidy, i)) {
        unspaced.append(tidy.charAt(i));
      }
    }
    return unspaced.toString();
  }

  /** A sign may stand between the space and a digit, as in "1, 5" and "1 -5". */
  private static boolean partsNumbers(String text, int space) {
    assert space > 0 && space < text.length() - 1 : "not tidy: " + text;
    boolean numberBefore =
        isDigitAt(text, space - 1)
            || (!Character.isLetter(text.charAt(space - 1)) && isDigitAt(text, space - 2));
    boolean numberAfter =
        isDigitAt(text, space + 1)
            || (!Character.isLetter(text.charAt(space + 1)) && isDigitAt(text, space + 2));
    return numberBefore && numberAfter;
  }

  /** Letter case aside, since an index's terms may keep it. */
  public static boolean differInAccentsOnly(String a, String b) {
    return CASE_AND_ACCENTS.fold(a).equals(CASE_AND_ACCENTS.fold(b));
  }

  /** See {@code Spelling.best}. */
  public static String best(Collection<String> spellings, ToLongFunction<String> counts) {
    Map<String, Long> byCaseless = new HashMap<>();
    Map<String, Long> byTidy = new HashMap<>();
    for (String spelling : spellings) {
      byCaseless.merge(caseless(spelling), counts.applyAsLong(spelling), TermTable::sum);
      byTidy.merge(tidy(spelling), counts.applyAsLong(spelling), TermTable::sum);
    }
    return Collections.max(
        spellings,
        Comparator.comparing((String spelling) -> byCaseless.getOrDefault(caseless(spelling), 0L))
            .thenComparing(spelling -> byTidy.getOrDefault(tidy(spelling), 0L))
            .thenComparing(ValueForms::isMixedCase)
            .thenComparing(spelling -> !SHIFT_HELD_TOO_LONG.matcher(spelling).find())
            .thenComparing(spelling -> tidy(spelling).equals(spelling))
            .thenComparing(TermTable.ORDER.reversed()));
  }

  private static boolean isMixedCase(String value) {
    return value.codePoints().anyMatch(Character::isUpperCase)
        && value.codePoints().anyMatch(Character::isLowerCase);
  }

  private static boolean isDigitAt(String text, int index) {
    return index >= 0 && index < text.length() && Character.isDigit(text.charAt(index));
  }

  private static boolean isSpace(char c) {
    return (c <= ' ' || c > '~') && (Character.isWhitespace(c) || Character.isSpaceChar(c));
  }

  private static boolean isStray(char c) {
    return c > '~' && STRAY.indexOf(c) >= 0;
  }
}
