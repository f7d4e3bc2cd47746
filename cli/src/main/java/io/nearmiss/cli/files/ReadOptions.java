package io.nearmiss.cli.files;

import org.jspecify.annotations.Nullable;

/**
 * What the user has said of one file. What is null is worked out from the file.
 *
 * @param prefix how this file's options start, such as {@code --right-}, for messages
 * @param encoding the name of a charset, or null for UTF-8
 * @param sheet the name or the number of a workbook's sheet
 * @param separator one character, or the word {@code tab}
 * @param header whether a table names its columns
 * @param quotes whether quotes around a cell are syntax, rather than part of its value
 * @param skipLines how many lines at the top are known to hold no data
 * @param copied whether the rows will be written to another file
 */
public record ReadOptions(
    String prefix,
    @Nullable String encoding,
    @Nullable FileType type,
    @Nullable String sheet,
    @Nullable String separator,
    boolean header,
    boolean quotes,
    int skipLines,
    boolean copied) {
  /** The options of a file of which nothing has been said. */
  public static final ReadOptions DEFAULT =
      new ReadOptions("--", null, null, null, null, true, true, 0, false);

  /** Refuses a value that its option does not take. */
  public ReadOptions {
    if (skipLines < 0) {
      throw new IllegalArgumentException(prefix + "skip-lines cannot be negative: " + skipLines);
    }
    separator = "tab".equals(separator) || "\\t".equals(separator) ? "\t" : separator;
    if (separator != null && (separator.length() != 1 || "\"\r\n".contains(separator))) {
      throw new IllegalArgumentException(
          prefix + "separator takes one character other than a quote, or the word tab");
    }
  }

  /** These options, with another's encoding and sheet where these name none. */
  public ReadOptions orElse(ReadOptions other) {
    return new ReadOptions(
        prefix,
        encoding == null ? other.encoding : encoding,
        type,
        sheet == null ? other.sheet : sheet,
        separator,
        header,
        quotes,
        skipLines,
        copied);
  }

  /** Whether these options, or else the file's name, say that it has columns. */
  public boolean isTable(String path) {
    return (type == null ? FileType.of(path) : type) != FileType.LINES
        || (type == null && (separator != null || sheet != null));
  }

  /** These options, for rows that will be written to another file. */
  public ReadOptions forCopy() {
    return new ReadOptions(
        prefix, encoding, type, sheet, separator, header, quotes, skipLines, true);
  }

  /** These options for a sheet's {@link SheetAsCsv CSV}, whose form is known. */
  ReadOptions forSheet() {
    return new ReadOptions(prefix, null, FileType.CSV, sheet, ",", header, true, skipLines, copied);
  }

  /** The option that makes quotes part of this file's values. */
  String noQuotesOption() {
    return "--no-" + prefix.substring("--".length()) + "quotes";
  }

  /** The option of this file that has a name, such as {@code --right-separator}. */
  String option(String name) {
    return prefix + name;
  }
}
