package io.nearmiss.cli.files;

import org.jspecify.annotations.Nullable;

/**
 * What the user has said of one file. What is null is worked out from the file.
 *
 * @param prefix how this file's options start, such as {@code --right-}, for messages
 * @param encoding the name of a charset, or null for UTF-8
 * @param separator one character, or the word {@code tab}
 * @param header whether a table names its columns
 * @param quotes whether quotes around a cell are syntax, rather than part of its value
 * @param skipLines how many lines at the top are known to hold no data
 */
public record ReadOptions(
    String prefix,
    @Nullable String encoding,
    @Nullable FileType type,
    @Nullable String separator,
    boolean header,
    boolean quotes,
    int skipLines) {
  /** The options of a file of which nothing has been said. */
  public static final ReadOptions DEFAULT = new ReadOptions("--", null, null, null, true, true, 0);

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

  /** These options, with another's encoding if these name none. */
  public ReadOptions orElse(ReadOptions other) {
    return new ReadOptions(
        prefix,
        encoding == null ? other.encoding : encoding,
        type,
        separator,
        header,
        quotes,
        skipLines);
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
