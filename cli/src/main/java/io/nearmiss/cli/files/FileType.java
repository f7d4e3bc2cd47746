package io.nearmiss.cli.files;

import java.util.Locale;

/** The kinds of file that hold values. */
public enum FileType {
  LINES,
  CSV,
  TSV,
  JSONL;

  /**
   * The kind that a file's extension stands for, in any letter case and under a {@code .gz}. A
   * workbook's sheet is read as CSV.
   */
  public static FileType of(String name) {
    return switch (extension(name)) {
      case "csv" -> CSV;
      case "tsv", "tab" -> TSV;
      case "jsonl", "ndjson", "json" -> JSONL;
      default -> isWorkbook(name) ? CSV : LINES;
    };
  }

  /** Whether a file is named as a workbook is. */
  public static boolean isWorkbook(String name) {
    return extension(name).matches("xls[xm]?");
  }

  private static String extension(String name) {
    String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return plain.substring(plain.lastIndexOf('.') + 1);
  }
}
