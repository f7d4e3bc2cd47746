package io.nearmiss.cli;

import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import java.util.List;
import picocli.CommandLine.Option;

/** The option of every command that prints a table. */
final class FormatOption {
  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "tsv, which is the default, or json for JSON Lines.")
  Table.Format format = Table.Format.TSV;

  Table table(Shell shell, List<String> columns) {
    return new Table(shell, format, columns);
  }
}
