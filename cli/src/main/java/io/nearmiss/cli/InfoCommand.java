package io.nearmiss.cli;

import io.nearmiss.cli.options.FormatOption;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import io.nearmiss.cli.sources.OutdatedSidecars;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexSummary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "List an index's fields and their side-cars.",
      "Prints a row for each section of a field's side-car, with its format version, the segments that have it and its bytes, or one row for a field that has none."
    })
final class InfoCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "INDEX", description = "A Lucene index.")
  String path = "";

  @Option(names = "--verify", description = "Check every file against its checksum first.")
  boolean verifies;

  @Mixin FormatOption format = new FormatOption();

  @Override
  public void run(Shell shell) throws IOException {
    try (ExistingIndex index = ExistingIndex.open(Path.of(path))) {
      if (verifies) {
        ProgressLine progress = shell.progress("Verifying checksums");
        try (progress) {
          index.verify();
        }
        shell.say("checksums: all correct");
      }
      IndexSummary summary = index.describe();
      shell.say("Lucene: " + summary.luceneVersion());
      shell.say("segments: " + summary.segments());
      shell.say("documents: " + summary.documents());
      shell.say("deleted documents: " + summary.deletedDocuments());
      for (IndexSummary.Field field : summary.fields()) {
        OutdatedSidecars.note(path, index.reader(), field.name()).ifPresent(shell::say);
      }
      Table table =
          format.table(
              shell, List.of("field", "features", "section", "version", "segments", "bytes"));
      summary.fields().forEach(field -> print(field, table));
    }
  }

  private static void print(IndexSummary.Field field, Table table) {
    if (field.sidecars().isEmpty()) {
      table.add(Arrays.asList(field.name(), field.features(), null, null, null, null));
    }
    for (IndexSummary.Sidecar sidecar : field.sidecars()) {
      table.row(
          field.name(),
          field.features(),
          sidecar.section(),
          sidecar.version(),
          sidecar.segments(),
          sidecar.bytes());
    }
  }
}
