package io.nearmiss.benchmarks.match;

import static io.nearmiss.benchmarks.TempIndex.FIELD;
import static io.nearmiss.benchmarks.shell.ShellRuns.NEARMISS;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempFolder;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.benchmarks.shell.ShellRuns;
import io.nearmiss.closs.match.MatchQuery;
import io.nearmiss.closs.match.MatchSearcher;
import io.nearmiss.closs.match.MatchSection;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.search.IndexSearcher;

/**
 * Times matching. Usage, from the checkout: {@code MatchSpeed DATA} and one of
 *
 * <ul>
 *   <li>{@code java names} or {@code java titles}: one search, as the index grows.
 *   <li>{@code shell names} or {@code shell titles}: the command, on smaller files.
 *   <li>{@code rivals PYTHON}: the command beside {@code join}, and beside RapidFuzz in that
 *       Python.
 *   <li>{@code million names} or {@code million titles}: the command on a million values against a
 *       million.
 * </ul>
 */
public final class MatchSpeed {
  private static final int ROUNDS = 3;
  private static final int RAPIDFUZZ_SAMPLE = 2000;

  private final DataSets data;
  private final ShellRuns runs;

  private MatchSpeed(DataSets data, ShellRuns runs) {
    this.data = data;
    this.runs = runs;
  }

  /** Prints one table. */
  public static void main(String[] args) throws IOException {
    try (TempFolder folder = new TempFolder()) {
      MatchSpeed speed = new MatchSpeed(DataSets.fromArguments(args), new ShellRuns(folder.path()));
      String argument = args[args.length - 1];
      switch (args.length < 2 ? "" : args[1]) {
        case "java" -> speed.inJava(MadeUpRows.valueOf(argument.toUpperCase(Locale.ROOT)));
        case "shell" -> speed.fromShell(MadeUpRows.valueOf(argument.toUpperCase(Locale.ROOT)));
        case "rivals" -> speed.besideRivals(argument);
        case "million" -> speed.million(MadeUpRows.valueOf(argument.toUpperCase(Locale.ROOT)));
        default -> throw new IllegalArgumentException("name java, shell, rivals or million");
      }
    }
  }

  private void inJava(MadeUpRows kind) throws IOException {
    Table.start("Values, with side-cars", "`best`, µs", "`MatchQuery`, µs");
    for (int size : new int[] {1000, 100_000, 1_000_000}) {
      SidecarCodec codec = new SidecarCodec().with(FIELD, MatchSection.INSTANCE);
      try (TempIndex index = TempIndex.of(kind.values(data, size), codec)) {
        MatchSearcher matches = new MatchSearcher(index.reader(), FIELD);
        IndexSearcher searcher = new IndexSearcher(index.reader());
        List<String> queries = kind.queries(data, 5000, size);
        SideBySide.Engine[] engines = {
          query -> matches.best(query, 1).size(),
          query -> searcher.search(new MatchQuery(FIELD, query, 1), 10).scoreDocs.length
        };
        // A larger index takes new branches, and compiling them outlasts the usual warm-up.
        SideBySide.micros(queries, engines);
        Table.row(0, String.format(Locale.ROOT, "%,d", size), SideBySide.micros(queries, engines));
      }
    }
  }

  private void fromShell(MadeUpRows kind) throws IOException {
    Table.start("Left × right rows", "`match`, s");
    match(kind, 1000, 1000);
    match(kind, 1000, 1_000_000);
    match(kind, 10_000, 10_000);
    match(kind, 100_000, 100_000);
  }

  private void million(MadeUpRows kind) throws IOException {
    Table.start("Left × right rows", "`match`, s");
    match(kind, 100_000, 100_000);
    match(kind, 1_000_000, 1_000_000);
  }

  private void match(MadeUpRows kind, int leftRows, int rightRows) throws IOException {
    String left = runs.write("left", kind.queries(data, leftRows, rightRows));
    String right = runs.write("right", kind.values(data, rightRows));
    Table.row(
        1,
        String.format(Locale.ROOT, "%,d × %,d", leftRows, rightRows),
        runs.seconds(NEARMISS, "match", left, right));
  }

  private void besideRivals(String python) throws IOException {
    List<String> queries = MadeUpRows.NAMES.queries(data, 50_000, 200_000);
    String left = runs.write("left", queries);
    String right = runs.write("right", MadeUpRows.NAMES.values(data, 200_000));
    double[] match = new double[ROUNDS];
    double[] join = new double[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
      match[round] = runs.seconds(NEARMISS, "match", left, right);
      join[round] = runs.seconds(NEARMISS, "join", left, right, "--similarity", "85");
    }
    String script = "benchmarks/rapidfuzz_cdist.py";
    String sample = runs.write("sample", queries.subList(0, RAPIDFUZZ_SAMPLE));
    double ofSample = runs.seconds(python, script, sample, right);
    double startUp = runs.seconds(python, script, runs.write("none", List.of()), right);
    double rapidFuzz = startUp + (ofSample - startUp) * queries.size() / RAPIDFUZZ_SAMPLE;
    Table.start("50,000 names against 200,000", "Seconds");
    Table.row(1, "`match`", SideBySide.median(match));
    Table.row(1, "`join --similarity 85`", SideBySide.median(join));
    Table.row(1, "RapidFuzz's `cdist` with `ratio`, scaled up from 2,000 names", rapidFuzz);
  }
}
