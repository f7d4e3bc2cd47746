package io.nearmiss.cli;

import io.nearmiss.cli.Queries.Query;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.RowFile;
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
import io.nearmiss.cli.sources.ValueSearcher;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.SearchStats;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = {
      "Find the values that are near each query.",
      "Prints query, distance, match and count: nearest first, then most frequent. With none of --radius, --similarity and --nearest, the radius is 2."
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  nearmiss search words.txt recieve --transpositions",
      "  nearmiss search customers.csv --column name --queries wanted.txt --similarity 85 --documents",
      "  nearmiss search my-index --field title --nearest 6 -- '-a query with a dash'"
    })
final class SearchCommand implements Subcommand {
  private static final int DEFAULT_RADIUS = 2;

  /** Up to this many queries are answered sooner by scanning than by building a D-index first. */
  private static final int FEW_QUERIES = 8;

  @Parameters(index = "0", paramLabel = "SOURCE", description = SourceOptions.DESCRIPTION)
  String path = "";

  @Parameters(index = "1..*", paramLabel = "QUERY", description = "The text to look for.")
  List<String> arguments = new ArrayList<>();

  @Option(names = "--queries", paramLabel = "FILE", description = "A file of further queries.")
  @Nullable String queryFile;

  @Option(
      names = "--query-column",
      paramLabel = "COLUMN",
      description = "The queries' column in that file, if it is not --column.")
  @Nullable String queryColumn;

  @Option(names = "--nearest", paramLabel = "K", description = "Only the K nearest values.")
  @Nullable Integer nearest;

  @Mixin DistanceOptions distance = new DistanceOptions();

  @Option(
      names = "--documents",
      description = "Print each matching row's stored fields in place of the count.")
  boolean documents;

  @Option(names = "--stats", description = "Print the search's costs on standard error.")
  boolean printsStats;

  @Mixin FormatOption format = new FormatOption();
  @Mixin SourceOptions sources = new SourceOptions();
  @Mixin SecondFileOptions.Query queryOptions = new SecondFileOptions.Query();

  private long answered;

  @Override
  public void run(Shell shell) throws IOException {
    checkCall();
    Tolerance fallback = nearest == null ? Tolerance.radius(DEFAULT_RADIUS) : Tolerance.ANY;
    Tolerance tolerance = distance.tolerance(fallback, shell);
    boolean few = queryFile == null && arguments.size() <= FEW_QUERIES && !printsStats;
    List<Section<?>> sections = few ? List.of() : distance.sections();
    ValueRules rules = sources.files.rules();
    Predicate<String> wanted = few ? nearAnyArgument(rules, tolerance) : term -> true;
    FileIndexer indexer = new FileIndexer(rules, sections, documents, wanted);
    boolean sharesColumn =
        queryFile != null && queryColumn == null && queryOptions.isTable(queryFile, sources.files);
    String column = sources.columnOf(path, null, sharesColumn);
    try (RowFile file =
            queryFile == null
                ? null
                : queryOptions.open(queryFile, queryColumn, path, sources.files, shell);
        Source source = sources.open(path, column, indexer, shell)) {
      OutdatedSidecars.note(path, source.reader(), source.field()).ifPresent(shell::say);
      if (few) {
        SidecarCache.setBudget(0);
      }
      Queries queries = new Queries(arguments, file, source.rules());
      SearchStats stats = new SearchStats();
      ValueSearcher searcher = new ValueSearcher(source, printsStats ? stats : null);
      long start = System.nanoTime();
      if (documents) {
        DocumentTable table = new DocumentTable(source);
        search(queries, searcher, tolerance, table::add, shell);
        table.print(format, shell);
      } else {
        Table table = format.table(shell, List.of("query", "distance", "match", "count"));
        search(
            queries,
            searcher,
            tolerance,
            (query, hit) -> table.row(query, hit.distance(), hit.term(), hit.count()),
            shell);
      }
      if (printsStats) {
        shell.out().flush();
        print(stats, System.nanoTime() - start, shell);
      }
    }
  }

  /** Lets a file of any size be searched in one pass, with only its matches in the heap. */
  private Predicate<String> nearAnyArgument(ValueRules rules, Tolerance tolerance)
      throws IOException {
    if (nearest != null && !distance.isBounded()) {
      return term -> true;
    }
    Predicate<String> near = term -> false;
    Queries queries = new Queries(arguments, null, rules);
    for (Query query = queries.next(); query != null; query = queries.next()) {
      near = near.or(tolerance.matcher(rules.term(query.value())));
    }
    return near;
  }

  private void checkCall() {
    if (arguments.isEmpty() && queryFile == null) {
      throw new IllegalArgumentException("nothing to search for; give a QUERY, or --queries FILE");
    }
    Input.checkNoPipeIsShared(path, queryFile, distance.costs);
    if (nearest != null && nearest < 1) {
      throw new IllegalArgumentException("--nearest must be at least 1, not " + nearest);
    }
  }

  private void search(
      Queries queries,
      ValueSearcher searcher,
      Tolerance tolerance,
      BiConsumer<String, Neighbor> results,
      Shell shell)
      throws IOException {
    try (ProgressLine progress = shell.progressBesideResults("Searching")) {
      for (Query query = queries.next(); query != null; query = queries.next()) {
        Deadline.INTERRUPTS.check();
        List<Neighbor> hits =
            nearest == null
                ? searcher.within(query.value(), tolerance)
                : searcher.nearest(query.value(), nearest, tolerance);
        for (Neighbor hit : hits) {
          results.accept(query.shown(), hit);
        }
        progress.update(++answered, 0);
      }
    }
  }

  private void print(SearchStats stats, long nanos, Shell shell) {
    double queries = Math.max(1, answered);
    shell.say("queries: " + answered);
    shell.say(perQuery("distances", stats.distances() / queries));
    shell.say(perQuery("entries", stats.entries() / queries));
    shell.say(perQuery("bytes read", stats.bytesRead() / queries));
    shell.say(perQuery("pages", stats.pages() / queries));
    shell.say(perQuery("milliseconds", nanos / 1e6 / queries));
  }

  private static String perQuery(String cost, double mean) {
    return String.format(Locale.ROOT, "%s per query: %.2f", cost, mean);
  }
}
