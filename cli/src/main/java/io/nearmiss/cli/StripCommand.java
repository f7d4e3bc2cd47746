package io.nearmiss.cli;

import io.nearmiss.cli.options.CopyOptions;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexCopy;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    description = {
      "Copy an index without its side-cars, so that stock Lucene opens it.",
      "Everything else is kept, and INDEX is only read."
    })
final class StripCommand implements Subcommand {
  @Mixin CopyOptions copying = new CopyOptions();

  @Override
  public void run(Shell shell) throws IOException {
    try (ExistingIndex index = copying.open()) {
      IndexCopy.Result result =
          copying.write(copying.copyOf(index).withoutSidecars(), index, shell);
      shell.say(copying.copied(result) + ", without side-cars");
    }
  }
}
