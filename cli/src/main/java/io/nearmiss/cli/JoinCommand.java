package io.nearmiss.cli;

import io.nearmiss.cli.JoinSide.Entry;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.options.CarryOptions;
import io.nearmiss.cli.options.DistanceOptions;
import io.nearmiss.cli.options.FormatOption;
import io.nearmiss.cli.options.SecondFileOptions;
import io.nearmiss.cli.options.SourceOptions;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import io.nearmiss.cli.sources.FileIndexer;
import io.nearmiss.cli.sources.OutdatedSidecars;
import io.nearmiss.cli.sources.Source;
import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.dindex.Join;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.Section;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Find all pairs of values that are near each other.",
      "Prints left, right and distance. Within one source, each pair of distinct values comes once. With carried columns the pairs are of rows, so rows with equal values pair up too."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  nearmiss join titles.txt --radius 3",
      "  nearmiss join staff.csv watchlist.csv --left-column name --right-column alias \\",
      "      --similarity 85 --left-carry id --ignore-case"
    })
final class JoinCommand implements Subcommand {

  @Parameters(index = "0", paramLabel = "SOURCE", description = SourceOptions.DESCRIPTION)
  String leftPath = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "OTHER",
      description = "A second source, for the right side.")
  @Nullable String rightPath;

  @Mixin DistanceOptions distance = new DistanceOptions();

  @Option(
      names = {"--left-column", "--left-field"},
      paramLabel = "NAME",
      description = "The column or field of SOURCE alone.")
  @Nullable String leftColumn;

  @Option(
      names = {"--right-column", "--right-field"},
      paramLabel = "NAME",
      description = "The column or field of OTHER alone.")
  @Nullable String rightColumn;

  @Mixin CarryOptions carry = new CarryOptions();

  @Option(names = "--threads", paramLabel = "N", description = "Default: one for each core.")
  int threads = Runtime.getRuntime().availableProcessors();

  @Mixin FormatOption format = new FormatOption();
  @Mixin SourceOptions sources = new SourceOptions();
  @Mixin SecondFileOptions.Right rightOptions = new SecondFileOptions.Right();

  @Override
  public void run(Shell shell) throws IOException {
    checkCall();
    Tolerance tolerance = distance.tolerance(Tolerance.ANY, shell);
    Source left = null;
    Source right = null;
    try {
      // An index comes first, since a file has to be read by that index's rules.
      boolean rightIsTable =
          rightPath != null
              && rightColumn == null
              && rightOptions.isTable(rightPath, sources.files);
      left = openIfIndex(leftPath, leftColumn, rightIsTable);
      right = openIfIndex(rightPath, rightColumn, left == null && leftColumn == null);
      if (left == null) {
        left =
            readLeft(
                sources.columnOf(leftPath, leftColumn, rightIsTable), rulesBeside(right), shell);
      }
      if (rightPath == null) {
        print(Join.within(left.searcher(), tolerance), left, left, shell);
      } else {
        right = right != null ? right : readRight(rightPath, rulesBeside(left), shell);
        checkSameRules(left, right);
        print(Join.between(left.searcher(), right.searcher(), tolerance), left, right, shell);
      }
    } finally {
      IOUtils.close(left, right);
    }
  }

  private void checkCall() {
    if (!distance.isBounded()) {
      throw new IllegalArgumentException(
          "say how near a pair must be, with --radius N or --similarity PERCENT");
    }
    Input.checkNoPipeIsShared(leftPath, rightPath, distance.costs);
    if (rightPath == null
        && (rightColumn != null || !carry.leftAlone.isEmpty() || !carry.rightAlone.isEmpty())) {
      throw new IllegalArgumentException(
          "within one source the sides are alike; use --column and --carry, or name the source twice");
    }
    if (threads < 1) {
      throw new IllegalArgumentException("--threads must be at least 1, not " + threads);
    }
  }

  private ValueRules rulesBeside(@Nullable Source other) {
    return other != null && other.fromFile() ? other.rules() : sources.files.rules();
  }

  private static void checkSameRules(Source left, Source right) {
    if (left.fromFile()
        && right.fromFile()
        && !left.rules().options().equals(right.rules().options())) {
      throw new IllegalArgumentException(
          "%s was indexed with %s and %s with %s; index both with the same options"
              .formatted(
                  left.name(), left.rules().options(), right.name(), right.rules().options()));
    }
    if (left.fromFile() && right.fromFile() && !left.rules().equals(right.rules())) {
      Source older = left.rules().firstFolding() ? left : right;
      throw new IllegalArgumentException(
          older.name()
              + " was indexed by an older release, under other rules for "
              + String.join(" ", older.rules().options())
              + "; make it again with nearmiss index");
    }
  }

  private Source readLeft(@Nullable String column, ValueRules rules, Shell shell)
      throws IOException {
    List<Section<?>> sections = rightPath == null ? distance.sections() : List.of();
    return sources.open(
        leftPath, column, new FileIndexer(rules, sections, !carry.left().isEmpty()), shell);
  }

  private @Nullable Source openIfIndex(
      @Nullable String path, @Nullable String own, boolean besideTable) throws IOException {
    return path != null && SourceOptions.isIndex(path)
        ? sources.openIndex(path, sources.columnOf(path, own, besideTable))
        : null;
  }

  private Source readRight(String path, ValueRules rules, Shell shell) throws IOException {
    try (RowFile file = rightOptions.open(path, rightColumn, leftPath, sources.files, shell)) {
      return SourceOptions.read(
          file, new FileIndexer(rules, distance.sections(), !carry.right().isEmpty()), shell);
    }
  }

  private void print(Join join, Source leftSource, Source rightSource, Shell shell)
      throws IOException {
    for (Source side : new LinkedHashSet<>(List.of(leftSource, rightSource))) {
      OutdatedSidecars.note(side.name(), side.reader(), side.field()).ifPresent(shell::say);
    }
    JoinSide left = new JoinSide(leftSource, carry.left());
    JoinSide right = new JoinSide(rightSource, carry.right());
    List<String> columns = new ArrayList<>(List.of("left", "right", "distance"));
    columns.addAll(left.columns("left"));
    columns.addAll(right.columns("right"));
    Table table = format.table(shell, columns);
    try (ProgressLine progress = shell.progressBesideResults("Joining values")) {
      if (rightPath == null && left.expands()) {
        leftSource.searcher().forEachTerm((term, count) -> printPairsOfOneTerm(term, left, table));
      }
      join.withThreads(threads)
          .forEach(
              pair -> {
                for (Entry one : left.entries(pair.left())) {
                  right
                      .entries(pair.right())
                      .forEach(other -> printPair(one, other, pair.distance(), table));
                }
              },
              done -> progress.update(done, 0));
    }
  }

  private void printPairsOfOneTerm(String term, JoinSide side, Table table) {
    List<Entry> entries = side.hasSeveralEntries(term) ? side.entries(term) : List.of();
    for (int i = 0; i < entries.size(); i++) {
      for (int j = i + 1; j < entries.size(); j++) {
        printPair(entries.get(i), entries.get(j), 0, table);
      }
    }
  }

  private void printPair(Entry left, Entry right, int distance, Table table) {
    List<@Nullable Object> cells = new ArrayList<>(List.of(left.value(), right.value(), distance));
    cells.addAll(left.carried());
    cells.addAll(right.carried());
    table.add(cells);
  }
}
