package io.nearmiss.cli;

import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.options.FileOptions;
import io.nearmiss.cli.options.SidecarOptions;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.WriteFailures;
import io.nearmiss.cli.sources.FileIndexer;
import io.nearmiss.sidecar.NewIndex;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Make a Lucene index with a D-index from a file.",
      "It has one document a row, with every cell stored. The field is named after the column, or value."
    },
    footerHeading = "%nExample:%n",
    footer = "  nearmiss index customers.csv cities --column city --ignore-case")
final class IndexCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "FILE", description = FileOptions.DESCRIPTION)
  String file = "";

  @Parameters(index = "1", paramLabel = "DIR", description = "A new or empty directory.")
  String directory = "";

  @Mixin SidecarOptions sidecars = new SidecarOptions();
  @Mixin FileOptions files = new FileOptions();

  @Override
  public void run(Shell shell) throws IOException {
    NewIndex.checkTarget(Path.of(directory));
    FileIndexer indexer = new FileIndexer(files.rules(), sidecars.sections(), true);
    try (RowFile rows = files.open(Input.of(file, shell.in()));
        ProgressLine progress = shell.progress("Reading rows")) {
      indexer.write(rows, Path.of(directory), progress);
    } catch (IOException e) {
      throw WriteFailures.named(directory, e);
    }
  }
}
