package io.nearmiss.closs;

import java.lang.Character.UnicodeBlock;
import java.text.Normalizer;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The forms of a value that hide differences which carry little or no meaning. */
public final class Spelling {
  private static final String MERE_PUNCTUATION = ".,;:!?'\"`()[]{}-_/\\*";
  private static final Pattern SIGNS = Pattern.compile("[-.]?\\p{Nd}+|[#+]");

  private Spelling() {}

  /** In code points. */
  static int length(String value) {
    return value.codePointCount(0, value.length());
  }

  /** With single plain spaces between its words, and none around them. */
  public static String tidy(String value) {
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
        String folded = lower.toString().replace('ς', 'σ');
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
      } else if (!UnicodeBlock.COMBINING_DIACRITICAL_MARKS.equals(UnicodeBlock.of(next))) {
        bare.append(next);
      }
    }
    return tidy(Normalizer.normalize(bare, Normalizer.Form.NFC));
  }

  /** Letter case aside, since an index's terms may keep it. */
  static boolean differInAccentsOnly(String a, String b) {
    return (isAscii(a) && isAscii(b)) ? a.equalsIgnoreCase(b) : bare(a).equals(bare(b));
  }

  /** Whether two bare values have the same numbers, and the same signs # and +. */
  static boolean haveSameSigns(String a, String b) {
    return signs(a).equals(signs(b)) && !NumbersInLetters.differ(a, b);
  }

  private static List<String> signs(String bare) {
    return SIGNS.matcher(bare).results().map(MatchResult::group).toList();
  }

  private static boolean isAscii(String text) {
    int at = 0;
    while (at < text.length() && text.charAt(at) < 0x80) {
      at++;
    }
    return at == text.length();
  }

  /**
   * Where spaces part two letters or digits, as places in the value without its spaces.
   *
   * @param atCapitals whether a capital after a small letter counts as well
   */
  static BitSet breaks(String value, boolean atCapitals) {
    BitSet breaks = new BitSet();
    int seen = 0;
    int last = ' ';
    boolean spaced = false;
    for (int next : Slip.codePoints(tidy(value))) {
      if (next != ' ') {
        breaks.set(
            seen++,
            spaced
                ? Character.isLetterOrDigit(last) && Character.isLetterOrDigit(next)
                : atCapitals && Character.isLowerCase(last) && Character.isUpperCase(next));
        last = next;
      }
      spaced = next == ' ';
    }
    return breaks;
  }

  /**
   * The best of some spellings of one thing: the most frequent form apart from case and stray
   * spaces, in its most frequent case, which on a tie is a mixed one.
   */
  public static String best(Collection<String> spellings, ToLongFunction<String> counts) {
    Map<String, Long> byFolded = new HashMap<>();
    Map<String, Long> byTidy = new HashMap<>();
    for (String spelling : spellings) {
      byFolded.merge(folded(spelling), counts.applyAsLong(spelling), Vocabulary::sum);
      byTidy.merge(tidy(spelling), counts.applyAsLong(spelling), Vocabulary::sum);
    }
    return Collections.max(
        spellings,
        Comparator.comparing((String spelling) -> byFolded.getOrDefault(folded(spelling), 0L))
            .thenComparing(spelling -> byTidy.getOrDefault(tidy(spelling), 0L))
            .thenComparing(Spelling::isMixedCase)
            .thenComparing(spelling -> tidy(spelling).equals(spelling))
            .thenComparing(Vocabulary.ORDER.reversed()));
  }

  private static boolean isMixedCase(String value) {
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
