package io.nearmiss.cli.options;

import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.WriteFailures;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexCopy;
import java.io.IOException;
import java.nio.file.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments of a command that copies an index. */
public final class CopyOptions {
  @Parameters(index = "0", paramLabel = "INDEX", description = "The Lucene index to copy.")
  public String source = "";

  @Parameters(index = "1", paramLabel = "OUT", description = "A new or empty directory.")
  String target = "";

  @Option(
      names = "--upgrade",
      description = "Write the copy even if that takes it to a newer Lucene's format.")
  boolean upgrades;

  public ExistingIndex open() throws IOException {
    return ExistingIndex.open(Path.of(source));
  }

  /** A plain copy, once it is known that one may be made. */
  public IndexCopy copyOf(ExistingIndex index) throws IOException {
    IndexCopy copy = upgrades ? IndexCopy.of(index).upgrading() : IndexCopy.of(index);
    try {
      copy.check(Path.of(target));
    } catch (IndexCopy.UpgradeNeededException e) {
      throw new IllegalArgumentException(e.getMessage() + " with --upgrade", e);
    }
    return copy;
  }

  /** The start of a command's summary. */
  public String copied(IndexCopy.Result result) {
    return "copied %s document%s to %s"
        .formatted(result.documents(), result.documents() == 1 ? "" : "s", target);
  }

  public IndexCopy.Result write(IndexCopy copy, ExistingIndex index, Shell shell)
      throws IOException {
    try (ProgressLine progress = shell.progress("Copying documents")) {
      IndexCopy reporting =
          copy.withProgress(done -> progress.update(done, index.reader().numDocs()));
      return reporting.writeTo(Path.of(target));
    } catch (IOException e) {
      throw WriteFailures.named(target, e);
    }
  }
}
