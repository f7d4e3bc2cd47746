package io.nearmiss.cli;

import io.nearmiss.cli.cleaning.Capitals;
import io.nearmiss.cli.cleaning.CleanColumn;
import io.nearmiss.cli.cleaning.CleanCopy;
import io.nearmiss.cli.cleaning.ClusterIds;
import io.nearmiss.cli.cleaning.Replacements;
import io.nearmiss.cli.cleaning.Replacements.Change;
import io.nearmiss.cli.clusters.CellParts;
import io.nearmiss.cli.clusters.ColumnCounter;
import io.nearmiss.cli.clusters.Tally;
import io.nearmiss.cli.clusters.TypedClusters;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.ReadOptions;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.files.SeekableInput;
import io.nearmiss.cli.options.ClusterOptions;
import io.nearmiss.cli.options.FileOptions;
import io.nearmiss.cli.options.FormatOption;
import io.nearmiss.cli.options.ValueOptions;
import io.nearmiss.cli.output.NewFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.util.IOSupplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Copy a file with the variants in some columns replaced by their canonical values.",
      "All else stays as it is. Prints canonical, variant and how many were replaced."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  nearmiss clean orders.csv tidy.csv --column city --decisions decisions.txt",
      "  nearmiss clean orders.csv tidy.csv --column city --into clean_city --accept punctuation",
      "  nearmiss clean orders.csv tidy.csv --column city --column tags --split '' --split ';'"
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
      names = "--column",
      paramLabel = "COLUMN",
      description =
          "A column to clean: its name, or its number from 1. May be repeated; then give --decisions, --known and --split once for all, or once for each with '' for none.")
  List<String> columns = new ArrayList<>();

  @Option(
      names = "--into",
      paramLabel = "COLUMN",
      description =
          "Leave the column as it is, and add the clean values as a new last column. Once for each --column.")
  List<String> into = new ArrayList<>();

  @Option(
      names = "--id-into",
      paramLabel = "COLUMN",
      description =
          "Add a new last column with the number of each row's cluster. Once for each --column.")
  List<String> idInto = new ArrayList<>();

  @Mixin FormatOption format = new FormatOption();
  @Mixin ClusterOptions options = new ClusterOptions();
  @Mixin ValueOptions files = new ValueOptions();

  @Override
  public void run(Shell shell) throws IOException {
    if (out.equals("-")) {
      throw new IllegalArgumentException(
          "OUT must be a file, since standard output gets the list of changes; name a new one");
    }
    checkOneForEachColumn("--into", into);
    checkOneForEachColumn("--id-into", idInto);
    if (files.tokens && !idInto.isEmpty()) {
      throw new IllegalArgumentException(
          "running text has no one cluster; leave out either --tokens or --id-into");
    }
    NewFile copy = new NewFile(Path.of(out), Path.of(path));
    // The rows are read twice, and a pipe gives them once.
    try (SeekableInput saved = SeekableInput.of(Input.of(path, shell.in()))) {
      ReadOptions read = files.readOptionsToCopy(out);
      String first = columns.isEmpty() ? null : columns.get(0);
      clean(() -> RowFile.open(saved.input(), read, first, files.counts), copy, shell);
    }
  }

  private void checkOneForEachColumn(String option, List<String> names) {
    if (!names.isEmpty() && names.size() != Math.max(1, columns.size())) {
      throw new IllegalArgumentException(
          "give " + option + " once for each --column, in their order");
    }
  }

  private void clean(IOSupplier<RowFile> rows, NewFile copy, Shell shell) throws IOException {
    List<TypedClusters> found;
    List<CleanColumn> cleaned = new ArrayList<>();
    try (ProgressLine progress = shell.progress("Reading values");
        RowFile counted = rows.get();
        RowFile copied = rows.get()) {
      List<Integer> positions = counted.findValueColumns(columns);
      List<String> separators = options.perColumn.separators(positions.size());
      List<ColumnCounter> counters = new ArrayList<>();
      List<CellParts> parts = new ArrayList<>();
      Capitals capitals = new Capitals();
      for (int i = 0; i < positions.size(); i++) {
        parts.add(CellParts.of(separators.get(i), files.rules()));
        counters.add(
            new ColumnCounter(
                counted, positions.get(i), files.rules(), parts.get(i), capitals::learn));
      }
      CleanCopy cleaner = new CleanCopy(copied, !files.noHeader, into, idInto);
      IOSupplier<List<Tally>> tallies = () -> ColumnCounter.countAll(counted, counters, progress);
      found = options.find(path, positions.size(), tallies, progress, shell);
      for (int i = 0; i < positions.size(); i++) {
        TypedClusters next = found.get(i);
        cleaned.add(
            new CleanColumn(
                positions.get(i),
                next.tally().name(),
                new Replacements(next.clusters(), files.rules(), parts.get(i), capitals),
                idInto.isEmpty() ? null : new ClusterIds(next, parts.get(i))));
      }
      progress.stage("Writing rows");
      cleaner.write(cleaned, copy, progress);
    }
    for (TypedClusters next : found) {
      String where = found.size() == 1 ? "" : "in \"" + next.tally().name() + "\", ";
      next.warnings().forEach(warning -> shell.say("nearmiss: " + where + warning));
    }
    printChanges(cleaned, shell);
    printTotals(cleaned, shell);
  }

  private void printChanges(List<CleanColumn> cleaned, Shell shell) throws IOException {
    // The column is named only where there are several.
    int cells = cleaned.size() == 1 ? 3 : 4;
    Table table =
        format.table(
            shell, List.of("canonical", "variant", "replaced", "column").subList(0, cells));
    for (CleanColumn column : cleaned) {
      for (Change change : column.replacements().changes()) {
        Object[] row = {change.canonical(), change.variant(), change.times(), column.name()};
        table.row(Arrays.copyOf(row, cells));
      }
    }
    shell.out().flush();
  }

  private void printTotals(List<CleanColumn> cleaned, Shell shell) {
    List<Replacements> all = cleaned.stream().map(CleanColumn::replacements).toList();
    String newColumns =
        ", in the new column"
            + (into.size() == 1 ? "" : "s")
            + " \""
            + String.join("\", \"", into)
            + "\"";
    shell.say(
        String.format(
            Locale.ROOT,
            "Wrote %s: changed %,d of %,d cells%s.",
            out,
            all.stream().mapToLong(Replacements::changedCells).sum(),
            all.stream().mapToLong(Replacements::cells).sum(),
            into.isEmpty() ? "" : newColumns));
    long formulas = all.stream().mapToLong(Replacements::formulasAvoided).sum();
    if (formulas > 0) {
      shell.say(
          String.format(
              Locale.ROOT,
              "Left %,d unchanged, as a spreadsheet would take the canonical value for a formula.",
              formulas));
    }
  }
}
