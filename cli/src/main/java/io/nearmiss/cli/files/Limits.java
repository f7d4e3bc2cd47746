package io.nearmiss.cli.files;

import java.util.Locale;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.util.UnicodeUtil;

/** The sizes past which input is refused. */
public final class Limits {
  /** The most characters in a line, or in a row that spans lines. */
  public static final int ROW_CHARACTERS = 10_000_000;

  /** The most bytes of UTF-8 in a value or a query, which is the most that Lucene indexes. */
  public static final int VALUE_BYTES = IndexWriter.MAX_TERM_LENGTH;

  /** The most cells, empty ones too, from the corner of a sheet to its last row and column. */
  static final int SHEET_CELLS = 500_000_000;

  private Limits() {}

  /** Whether a value or a query is over {@link #VALUE_BYTES}. */
  public static boolean isTooLong(String value) {
    return value.length() > VALUE_BYTES / UnicodeUtil.MAX_UTF8_BYTES_PER_CHAR
        && UnicodeUtil.calcUTF16toUTF8Length(value, 0, value.length()) > VALUE_BYTES;
  }

  /** A limit as messages give it, such as "the limit of 32,766 bytes". */
  public static String describe(int limit, String unit) {
    return String.format(Locale.ROOT, "the limit of %,d %s", limit, unit);
  }
}
