package io.nearmiss.cli.options;

import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import java.util.List;
import picocli.CommandLine.Option;

/** The option of every command that prints a table. */
public final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "tsv, which is the default, or json for JSON Lines.")
  public Table.Format format = Table.Format.TSV;

  public Table table(Shell shell, List<String> columns) {
    return new Table(shell, format, columns);
  }
}
