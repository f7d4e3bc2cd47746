package io.nearmiss.cli.options;

import io.nearmiss.cli.files.FileType;
import io.nearmiss.cli.files.ReadOptions;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a command's first file. */
public class FirstFileOptions {
  @Option(names = "--no-header", description = "The table has no row of names.")
  public boolean noHeader;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "The first file's encoding, such as windows-1252. Default: UTF-8.")
  @Nullable String encoding;

  @Option(
      names = "--file-type",
      paramLabel = "TYPE",
      description = "lines, csv, tsv or jsonl. Default: by the file's extension.")
  @Nullable FileType type;

  @Option(
      names = "--sheet",
      paramLabel = "SHEET",
      description = "The sheet of a workbook that has several: its name, or its number from 1.")
  @Nullable String sheet;

  @Option(
      names = "--separator",
      paramLabel = "CHAR",
      description = "What stands between cells: a character, or tab. Default: found from the file.")
  @Nullable String separator;

  @Option(names = "--no-quotes", description = "Quotes in a table are part of its values.")
  boolean noQuotes;

  @Option(
      names = "--skip-lines",
      paramLabel = "N",
      description = "Leave out the file's first N lines.")
  int skipLines;

  public ReadOptions readOptions() {
    return new ReadOptions(
        "--", encoding, type, sheet, separator, !noHeader, !noQuotes, skipLines, false);
  }

  /** The same, for rows that will be written to a new file, which has to be named as text. */
  public ReadOptions readOptionsToCopy(String copy) {
    if (FileType.isWorkbook(copy)) {
      throw new IllegalArgumentException(
          "cannot write " + copy + " as a workbook; a sheet is copied as CSV, so name a .csv file");
    }
    return readOptions().forCopy();
  }
}
