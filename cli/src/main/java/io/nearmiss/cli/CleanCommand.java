package io.nearmiss.cli;

import io.nearmiss.cli.cleaning.CleanCopy;
import io.nearmiss.cli.cleaning.Replacements;
import io.nearmiss.cli.cleaning.Replacements.Change;
import io.nearmiss.cli.clusters.Tally;
import io.nearmiss.cli.clusters.TypedClusters;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.files.TextFile;
import io.nearmiss.cli.output.NewFile;
import io.nearmiss.cli.output.Progress;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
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
  @Parameters(
      index = "0",
      paramLabel = "FILE",
      description = "One value a line, .csv, .tsv or .jsonl, any of them .gz. - is standard input.")
  String path = "";

  @Parameters(index = "1", paramLabel = "OUT", description = "A new file. .gz compresses it.")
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
    boolean piped = path.equals(TextFile.STANDARD_INPUT);
    if (!piped && (Files.isRegularFile(Path.of(path)) || Files.isDirectory(Path.of(path)))) {
      clean(() -> files.open(path, shell), copy, shell);
      return;
    }
    // The rows are read twice, and a pipe gives them once.
    Path saved = Files.createTempFile("nearmiss", null);
    saved.toFile().deleteOnExit();
    try (InputStream in = piped ? shell.in() : Files.newInputStream(Path.of(path));
        OutputStream bytes = Files.newOutputStream(saved)) {
      in.transferTo(bytes);
      clean(() -> files.open(TextFile.STANDARD_INPUT, reading(saved, shell)), copy, shell);
    } finally {
      Files.deleteIfExists(saved);
    }
  }

  private static Shell reading(Path input, Shell shell) throws IOException {
    return new Shell(Files.newInputStream(input), shell.out(), shell.err(), false, false);
  }

  private void clean(IOSupplier<RowFile> rows, NewFile copy, Shell shell) throws IOException {
    TypedClusters found;
    Replacements replacements;
    try (Progress progress = shell.progress("Reading values");
        RowFile counted = rows.get();
        RowFile copied = rows.get()) {
      CleanCopy cleaner = new CleanCopy(copied, !files.noHeader, into);
      found = options.find(path, () -> Tally.of(counted, files.rules(), progress), progress, shell);
      replacements = new Replacements(found.clusters(), files.rules());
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
