package io.nearmiss.cli;

import io.nearmiss.cli.cleaning.Capitals;
import io.nearmiss.cli.cleaning.CleanCopy;
import io.nearmiss.cli.cleaning.Replacements;
import io.nearmiss.cli.cleaning.Replacements.Change;
import io.nearmiss.cli.clusters.Tally;
import io.nearmiss.cli.clusters.TypedClusters;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.files.SeekableInput;
import io.nearmiss.cli.output.NewFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Copy a file with one column's variants replaced by their canonical values.",
      "All else stays as it is. Prints canonical, variant and how many were replaced."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  nearmiss clean orders.csv tidy.csv --column city --decisions decisions.txt",
      "  nearmiss clean orders.csv tidy.csv --column city --into clean_city --accept punctuation"
    })
final class CleanCommand implements Subcommand {
  @Parameters(index = "0", paramLabel = "FILE", description = FileOptions.DESCRIPTION)
  String path = "";

  @Parameters(
      index = "1",
      paramLabel = "OUT",
      description = "A new file. .gz compresses it. A sheet is copied as CSV.")
  String out = "";

  @Option(
      names = "--into",
      paramLabel = "COLUMN",
      description = "Leave the column as it is, and add the clean values as a new last column.")
  @Nullable String into;

  @Mixin FormatOption format = new FormatOption();
  @Mixin ClusterOptions options = new ClusterOptions();
  @Mixin FileOptions files = new FileOptions();

  @Override
  public void run(Shell shell) throws IOException {
    if (out.equals("-")) {
      throw new IllegalArgumentException(
          "OUT must be a file, since standard output gets the list of changes; name a new one");
    }
    NewFile copy = new NewFile(Path.of(out), Path.of(path));
    // The rows are read twice, and a pipe gives them once.
    try (SeekableInput saved = SeekableInput.of(Input.of(path, shell.in()))) {
      clean(() -> files.openToCopy(saved.input(), out), copy, shell);
    }
  }

  private void clean(IOSupplier<RowFile> rows, NewFile copy, Shell shell) throws IOException {
    TypedClusters found;
    Replacements replacements;
    try (ProgressLine progress = shell.progress("Reading values");
        RowFile counted = rows.get();
        RowFile copied = rows.get()) {
      CleanCopy cleaner = new CleanCopy(copied, !files.noHeader, into);
      Capitals capitals = new Capitals();
      found =
          options.find(
              path,
              () -> Tally.of(counted, files.rules(), progress, capitals::learn),
              progress,
              shell);
      replacements = new Replacements(found.clusters(), files.rules(), capitals);
      progress.stage("Writing rows");
      cleaner.write(replacements, copy, progress);
    }
    ClusterOptions.warn(found, shell);
    report(replacements, shell);
  }

  private void report(Replacements replacements, Shell shell) throws IOException {
    Table table = format.table(shell, List.of("canonical", "variant", "replaced"));
    for (Change change : replacements.changes()) {
      table.row(change.canonical(), change.variant(), change.times());
    }
    shell.out().flush();
    shell.say(
        String.format(
            Locale.ROOT,
            "Wrote %s: changed %,d of %,d cells%s.",
            out,
            replacements.changedCells(),
            replacements.cells(),
            into == null ? "" : ", in the new column \"" + into + "\""));
    if (replacements.formulasAvoided() > 0) {
      shell.say(
          String.format(
              Locale.ROOT,
              "Left %,d unchanged, as a spreadsheet would take the canonical value for a formula.",
              replacements.formulasAvoided()));
    }
  }
}
