package io.nearmiss.closs.internal.terms;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the numbers that a lower-case text writes without digits: Roman numerals, Chinese and
 * Japanese numerals, clothes sizes such as XXL, and the number words of English, French and
 * Spanish. Two numbers are often one edit apart, as {@code xxxvii} and {@code xxxviii} or {@code
 * sixth} and {@code sixty} are.
 *
 * @lucene.internal
 */
public final class NumbersInLetters {
  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{M}\\p{Nl}\\p{No}]+");

  /** Two single letters in a row, as in N. V., are no numerals. */
  private static final Pattern INITIALS = Pattern.compile("\\b[a-z](?:\\.? ?\\b[a-z]\\b){1,8}");

  /** Signs that are numbers wherever they stand, as those scripts put no spaces around words. */
  private static final Pattern NUMERAL_SIGNS =
      Pattern.compile("[\\p{Nl}\\p{No}零一二两兩三四五六七八九十廿卅百千万萬亿億壹贰貳叁參肆伍陆陸柒捌玖拾佰仟壱弐]+");

  /** Allows four of a kind in a row, as clocks and inscriptions do. */
  private static final String ROMAN_UNITS = "(?:ix|iv|v?i{0,4})";

  private static final String ORDINAL_ENDING = "(?:st|nd|rd|th|e|er|[eè]me|º|ª)?";

  /** Short numerals with c, d or m are left out: they are mostly initials, or words like mix. */
  private static final Pattern ROMAN =
      Pattern.compile(
          "(?=[ivxl]+$|[ivxlcdm]{4,}$)m{0,4}(?:cm|cd|d?c{0,4})(?:xc|xl|l?x{0,4})" + ROMAN_UNITS);

  /** A numeral of three letters or more is known inside a word too: henryviii, xviiie. */
  private static final Pattern ROMAN_AT_END =
      Pattern.compile("(?<![ivx])(?=[ivx]{3})(x{0,4}" + ROMAN_UNITS + ")" + ORDINAL_ENDING + "$");

  private static final String ENGLISH =
      "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|first|second|third"
          + "|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf)th"
          + "|(?:thir|four|fif|six|seven|eigh|nine)teen(?:th)?"
          + "|(?:twen|thir|for|fif|six|seven|eigh|nine)t(?:y|ieth)"
          + "|(?:hundred|thousand|(?:m|b|tr)illion)(?:th)?";

  private static final String FRENCH =
      "(?:deux|trois|cinqu?|six|sept|huit|neu[fv]|dix|vingt|cent|milliard)(?:i[eè]me)?"
          + "|(?:quatr|onz|douz|treiz|quatorz|quinz|seiz|trent|quarant|cinquant|soixant|mill)"
          + "(?:e|i[eè]me)";

  private static final String SPANISH =
      "(?:dieci|veinti)?(?:uno|d[oó]s|tr[eé]s|cuatro|cinco|s[eé]is|siete|ocho|nueve)"
          + "|diez|doce|trece|catorce|quince|veinte|treinta|(?:cuar|cincu|ses|set|och|nov)enta"
          + "|(?:dos|tres|cuatro|seis|sete|ocho|nove)?cient[oa]s?|quinient[oa]s";

  /** Up to four in a row, as in twentysixth. */
  private static final Pattern NUMBER_WORDS =
      Pattern.compile("(?:" + String.join("|", ENGLISH, FRENCH, SPANISH) + "){1,4}");

  private static final Pattern SIZE = Pattern.compile("x++[sl]");

  private NumbersInLetters() {}

  /**
   * Whether both texts have such numbers, and not the same ones. One alone decides nothing, so that
   * {@code thriteen} can still be a typo of {@code thirteen}.
   */
  public static boolean differ(String first, String second) {
    List<String> some = in(first);
    if (some.isEmpty()) {
      return false;
    }
    List<String> others = in(second);
    return !others.isEmpty() && !some.equals(others);
  }

  /** The numbers in a text, in their order. */
  public static List<String> in(String text) {
    List<String> numbers = new ArrayList<>();
    for (Matcher words = WORD.matcher(INITIALS.matcher(text).replaceAll(" ")); words.find(); ) {
      String word = words.group();
      Matcher atEnd = ROMAN_AT_END.matcher(word);
      if (ROMAN.matcher(word).matches()
          || SIZE.matcher(word).matches()
          || NUMBER_WORDS.matcher(word).matches()) {
        numbers.add(word);
      } else if (atEnd.find()) {
        numbers.add(atEnd.group(1));
      } else {
        NUMERAL_SIGNS.matcher(word).results().map(MatchResult::group).forEach(numbers::add);
      }
    }
    return numbers;
  }
}
