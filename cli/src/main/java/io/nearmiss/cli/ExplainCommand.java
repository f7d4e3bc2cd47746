package io.nearmiss.cli;

import io.nearmiss.cli.clusters.ExplanationPrinter;
import io.nearmiss.cli.clusters.TypedClusters;
import io.nearmiss.cli.files.Limits;
import io.nearmiss.cli.options.ClusterOptions;
import io.nearmiss.cli.options.FormatOption;
import io.nearmiss.cli.options.ServerSource;
import io.nearmiss.cli.options.SourceOptions;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import io.nearmiss.closs.Method;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Show why a value is in its cluster, or in none.",
      "Prints its proximity graph, border and cluster, and why each neighbour is in or out."
    },
    footerHeading = "%nExample:%n",
    footer = "  nearmiss explain cities.csv Edinburg --column city --counts orders")
final class ExplainCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "SOURCE", description = ServerSource.DESCRIPTION)
  String path = "";

  @Parameters(index = "1", paramLabel = "VALUE", description = "It need not occur in the source.")
  String value = "";

  @Mixin FormatOption format = new FormatOption();
  @Mixin ClusterOptions options = new ClusterOptions();
  @Mixin SourceOptions sources = new SourceOptions();

  @Override
  public void run(Shell shell) throws IOException {
    if (value.isBlank()) {
      throw new IllegalArgumentException("VALUE is empty; name a value to explain");
    }
    if (Limits.isTooLong(value)) {
      throw new IllegalArgumentException(
          "VALUE is over " + Limits.describe(Limits.VALUE_BYTES, "bytes") + "; shorten it");
    }
    TypedClusters found;
    ExplanationPrinter printer;
    try (ProgressLine progress = shell.progress("Reading values")) {
      found = options.find(path, sources, progress, shell);
      progress.stage("Drawing the graph");
      printer = new ExplanationPrinter(found.explain(value), shell);
    }
    ClusterOptions.warn(found, shell);
    if (format.format == Table.Format.JSON) {
      printer.printJson();
    } else {
      printer.printText(options.method != Method.GUARDED);
    }
  }
}
