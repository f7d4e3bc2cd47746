package io.nearmiss.cli.files;

import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads whole numbers as spreadsheets write them. */
final class Counts {
  private static final Pattern WHOLE_NUMBER =
      Pattern.compile(
          "\\+?(?<digits>[0-9]+|[1-9][0-9]{0,2}(?<mark>[,.'’\\p{Z}])[0-9]{3}(?<more>\\k<mark>[0-9]{3})*+"
              + "|[1-9][0-9]?,(?:[0-9]{2},)++[0-9]{3})(?<zeros>[.,]00?)?");

  private Counts() {}

  /**
   * A cell's count, or nothing if it is no whole number or may be a fraction.
   *
   * @param decimalCommas whether the file may come from where 1,234 is a little more than one
   */
  static OptionalLong parse(String cell, boolean decimalCommas) {
    Matcher number = WHOLE_NUMBER.matcher(cell.strip());
    if (!number.matches()) {
      return OptionalLong.empty();
    }
    String mark = number.group("mark");
    boolean oneMark = mark != null && number.group("more") == null && number.group("zeros") == null;
    if (oneMark && (".".equals(mark) || (decimalCommas && ",".equals(mark)))) {
      return OptionalLong.empty();
    }
    long count = 0;
    try {
      for (char c : number.group("digits").toCharArray()) {
        if (c >= '0' && c <= '9') {
          count = Math.addExact(Math.multiplyExact(count, 10), c - '0');
        }
      }
    } catch (ArithmeticException tooLarge) {
      return OptionalLong.empty();
    }
    return OptionalLong.of(count);
  }
}
