package io.nearmiss.cli.files;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.poi.ss.format.CellFormat;
import org.apache.poi.ss.usermodel.DataFormatter;
import org.apache.poi.ss.usermodel.DateUtil;
import org.apache.poi.util.LocaleUtil;
import org.dhatim.fastexcel.reader.Cell;
import org.jspecify.annotations.Nullable;

/**
 * Gives a workbook's cells the text that a spreadsheet shows. A workbook stores a date or a
 * postcode as a bare number, beside a format such as {@code dd.mm.yyyy} or {@code 00000}.
 */
final class CellText {
  /** Spreadsheets show no more, so that 0.1 + 0.2 is 0.3. */
  private static final MathContext SHOWN_DIGITS = new MathContext(15);

  private static final int MOST_PLAIN_ZEROS = 20;

  /** How a workbook writes a character that XML cannot hold. */
  private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

  /** Accounting formats fill the column with "* ", and show zero as a dash padded by "??". */
  private static final Pattern PADDED_DASH = Pattern.compile("(-\"?)\\?\\?");

  /** A number that no built-in format has. */
  private static final int CUSTOM_FORMAT = -1;

  private final boolean countsFrom1904;
  private final Map<String, DoubleFunction<String>> formatters = new HashMap<>();

  CellText(boolean countsFrom1904) {
    this.countsFrom1904 = countsFrom1904;
  }

  /** The text of a cell, or of the result that was saved with its formula. */
  String of(Cell cell) {
    Object value = cell.getValue();
    if (value instanceof BigDecimal number) {
      Integer id = cell.getDataFormatId();
      return id == null ? general(number) : formatted(number, id, cell.getDataFormatString());
    }
    if (value instanceof Boolean truth) {
      return truth ? "TRUE" : "FALSE";
    }
    return value == null ? "" : unescaped(value.toString());
  }

  private String formatted(BigDecimal number, int id, @Nullable String saved) {
    String format = formatOf(id, saved);
    if (format == null
        || format.equals("@")
        || format.toLowerCase(Locale.ROOT).contains("general")) {
      return general(number);
    }
    return formatters.computeIfAbsent(format, this::formatter).apply(number.doubleValue());
  }

  /** Of POI's two formatters, one is right on dates and fractions, and one on text among digits. */
  private DoubleFunction<String> formatter(String format) {
    if (DateUtil.isADateFormat(CUSTOM_FORMAT, format) || format.contains("?/")) {
      // A workbook's times have no zone. One with summer time would move some of them by an hour.
      LocaleUtil.setUserTimeZone(LocaleUtil.TIMEZONE_UTC);
      DataFormatter dates = new DataFormatter(Locale.US);
      // It prints the marks that quote a word in a format, as in yyyy"年".
      return value ->
          dates
              .formatRawCellContents(value, CUSTOM_FORMAT, format, countsFrom1904)
              .replace("\"", "")
              .replace("\\", "");
    }
    String unfilled = PADDED_DASH.matcher(format.replace("* ", "")).replaceAll("$1  ");
    CellFormat digits = CellFormat.getInstance(Locale.US, unfilled);
    return value -> digits.apply(value).text;
  }

  /**
   * Some built-in formats stand for "a date as the reader's country writes it". Those get ISO's.
   */
  private static @Nullable String formatOf(int id, @Nullable String saved) {
    boolean eastAsian = saved == null && ((id >= 27 && id <= 36) || (id >= 50 && id <= 58));
    if (eastAsian && (id == 32 || id == 33)) {
      return "hh:mm:ss";
    }
    return id == 14 || eastAsian ? "yyyy-mm-dd" : id == 22 ? "yyyy-mm-dd hh:mm" : saved;
  }

  /** With all its digits. Excel would write a barcode as 4.00638E+12, and so make many equal. */
  private static String general(BigDecimal number) {
    BigDecimal shown = number.scale() > 0 ? number.round(SHOWN_DIGITS) : number;
    shown = shown.stripTrailingZeros();
    return Math.abs(shown.scale()) > MOST_PLAIN_ZEROS ? shown.toString() : shown.toPlainString();
  }

  private static String unescaped(String text) {
    if (!text.contains("_x")) {
      return text;
    }
    return ESCAPE
        .matcher(text)
        .replaceAll(
            escape ->
                Matcher.quoteReplacement(
                    Character.toString(Integer.parseInt(escape.group(1), 16))));
  }
}
