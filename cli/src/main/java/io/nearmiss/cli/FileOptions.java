package io.nearmiss.cli;

import io.nearmiss.cli.files.FileType;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.ReadOptions;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.dindex.Folding;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file, and what counts as a value in it. */
final class FileOptions {
  static final String DESCRIPTION =
      "One value a line, .csv, .tsv or .jsonl, any of them .gz; or .xlsx. - is standard input.";

  @Option(
      names = "--column",
      paramLabel = "COLUMN",
      description = "The values' column in a table: its name, or its number from 1.")
  @Nullable String column;

  @Option(
      names = "--counts",
      paramLabel = "COLUMN",
      description = "The column that says how often each row counts.")
  @Nullable String counts;

  @Option(names = "--no-header", description = "The table has no row of names.")
  boolean noHeader;

  @Option(names = "--tokens", description = "Split running text into lower-case words.")
  boolean tokens;

  @Option(names = "--ignore-case", description = "Compare values without their letter case.")
  boolean ignoreCase;

  @Option(names = "--ignore-accents", description = "Compare values without their accents.")
  boolean ignoreAccents;

  @Option(names = "--ignore-punctuation", description = "Compare values without their punctuation.")
  boolean ignorePunctuation;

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

  /** Opens the command's first file, at the column and the counts that the options name. */
  RowFile open(Input input) throws IOException {
    return RowFile.open(input, readOptions(), column, counts);
  }

  /** The same, for rows that will be written to a new file, which has to be named as text. */
  RowFile openToCopy(Input input, String copy) throws IOException {
    if (FileType.isWorkbook(copy)) {
      throw new IllegalArgumentException(
          "cannot write " + copy + " as a workbook; a sheet is copied as CSV, so name a .csv file");
    }
    return RowFile.open(input, readOptions().forCopy(), column, counts);
  }

  /**
   * Opens the first file at a column that the caller has settled.
   *
   * @param values null if {@code --column} is missing, or may be meant for the second file alone
   */
  RowFile open(String path, @Nullable String values, Shell shell) throws IOException {
    Input input = Input.of(path, shell.in());
    return values == null
        ? RowFile.openListOrTable(input, readOptions(), column, counts)
        : RowFile.open(input, readOptions(), values, counts);
  }

  ReadOptions readOptions() {
    return new ReadOptions(
        "--", encoding, type, sheet, separator, !noHeader, !noQuotes, skipLines, false);
  }

  ValueRules rules() {
    return ValueRules.of(tokens, Folding.of(ignoreCase, ignoreAccents, ignorePunctuation));
  }
}
