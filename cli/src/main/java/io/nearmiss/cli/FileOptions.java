package io.nearmiss.cli;

import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.dindex.Folding;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file, and what counts as a value in it. */
final class FileOptions extends FirstFileOptions {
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

  @Option(names = "--tokens", description = "Split running text into lower-case words.")
  boolean tokens;

  @Option(names = "--ignore-case", description = "Compare values without their letter case.")
  boolean ignoreCase;

  @Option(names = "--ignore-accents", description = "Compare values without their accents.")
  boolean ignoreAccents;

  @Option(names = "--ignore-punctuation", description = "Compare values without their punctuation.")
  boolean ignorePunctuation;

  /** Opens the command's first file, at the column and the counts that the options name. */
  RowFile open(Input input) throws IOException {
    return RowFile.open(input, readOptions(), column, counts);
  }

  /** The same, for rows that will be written to a new file, which has to be named as text. */
  RowFile openToCopy(Input input, String copy) throws IOException {
    return RowFile.open(input, readOptionsToCopy(copy), column, counts);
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

  ValueRules rules() {
    return ValueRules.of(tokens, Folding.of(ignoreCase, ignoreAccents, ignorePunctuation));
  }
}
