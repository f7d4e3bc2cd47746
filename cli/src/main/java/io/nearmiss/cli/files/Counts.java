package io.nearmiss.cli.files;

import java.math.BigDecimal;
import java.text.Normalizer;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads whole numbers as spreadsheets write them. */
final class Counts {
  private static final Pattern WHOLE_NUMBER =
      Pattern.compile(
          "\\+?(?<digits>[0-9]+|[1-9][0-9]{0,2}(?<mark>[,.'’\\p{Z}])[0-9]{3}(?<more>\\k<mark>[0-9]{3})*+"
              + "|[1-9][0-9]?,(?:[0-9]{2},)++[0-9]{3})(?<zeros>[.,]00?)?");

  private static final Pattern SCIENTIFIC =
      Pattern.compile("[0-9](?:[.,][0-9]+)?[eE]\\+?[0-9]{1,2}");
  private static final int LONGEST = 40;

  private Counts() {}

  /**
   * A cell's count, or nothing if it is no whole number or may be a fraction.
   *
   * @param decimalCommas whether the file may come from where 1,234 is a little more than one
   */
  static OptionalLong parse(String cell, boolean decimalCommas) {
    String text = Normalizer.normalize(cell, Normalizer.Form.NFKC).strip();
    if (SCIENTIFIC.matcher(text).matches()) {
      return whole(text.replace(',', '.'));
    }
    Matcher number = WHOLE_NUMBER.matcher(text);
    if (!number.matches()) {
      return OptionalLong.empty();
    }
    String mark = number.group("mark");
    boolean oneMark = mark != null && number.group("more") == null && number.group("zeros") == null;
    if (oneMark && (".".equals(mark) || (decimalCommas && ",".equals(mark)))) {
      return OptionalLong.empty();
    }
    return whole(
        mark == null
            ? number.group("digits").replace(",", "")
            : number.group("digits").replace(mark, ""));
  }

  private static OptionalLong whole(String number) {
    try {
      return number.length() > LONGEST
          ? OptionalLong.empty()
          : OptionalLong.of(new BigDecimal(number).longValueExact());
    } catch (ArithmeticException fractionOrTooLarge) {
      return OptionalLong.empty();
    }
  }
}
