package io.nearmiss.cli.files;

import java.util.Locale;

/** The kinds of file that hold values. */
public enum FileType {
  LINES,
  CSV,
  TSV,
  JSONL;

  /** The kind that a file's extension stands for, in any letter case and under a {@code .gz}. */
  public static FileType of(String name) {
    String plain = name.toLowerCase(Locale.ROOT).replaceFirst("\\.gz$", "");
    return switch (plain.substring(plain.lastIndexOf('.') + 1)) {
      case "csv" -> CSV;
      case "tsv", "tab" -> TSV;
      case "jsonl", "ndjson", "json" -> JSONL;
      default -> LINES;
    };
  }
}
