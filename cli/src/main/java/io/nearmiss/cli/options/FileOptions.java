package io.nearmiss.cli.options;

import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.Shell;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how to read a file, and which of its columns holds the values. */
public final class FileOptions extends ValueOptions {
  public static final String DESCRIPTION =
      "One value a line, .csv, .tsv or .jsonl, any of them .gz; or .xlsx. - is standard input.";

  @Option(
      names = "--column",
      paramLabel = "COLUMN",
      description = "The values' column in a table: its name, or its number from 1.")
  @Nullable String column;

  /** Opens the command's first file, at the column and the counts that the options name. */
  public RowFile open(Input input) throws IOException {
    return RowFile.open(input, readOptions(), column, counts);
  }

  /**
   * Opens the first file at a column that the caller has settled.
   *
   * @param values null if {@code --column} is missing, or may be meant for the second file alone
   */
  public RowFile open(String path, @Nullable String values, Shell shell) throws IOException {
    Input input = Input.of(path, shell.in());
    return values == null
        ? RowFile.openListOrTable(input, readOptions(), column, counts)
        : RowFile.open(input, readOptions(), values, counts);
  }
}
