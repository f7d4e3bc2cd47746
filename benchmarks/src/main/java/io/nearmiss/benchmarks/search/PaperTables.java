package io.nearmiss.benchmarks.search;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.SearchStats;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/**
 * The D-index paper's tables: distances computed and 4 KB pages read per query, by radius and by
 * number of sentences. Usage: {@code PaperTables DATA paper|without-pieces|fastest}.
 */
public final class PaperTables {
  private static final int QUERIES = 1000;
  private static final int STEP = 50_000;

  private PaperTables() {}

  /** Prints one layout's table. */
  public static void main(String[] args) throws IOException {
    List<String> sentences = DataSets.fromArguments(args).sentences();
    DIndexSection layout =
        switch (args.length > 1 ? args[1] : "") {
          case "paper" -> DIndexSection.PAPER;
          case "without-pieces" -> DIndexSection.WITHOUT_PIECES;
          case "fastest" -> DIndexSection.FASTEST;
          default ->
              throw new IllegalArgumentException("name a layout: paper, without-pieces or fastest");
        };
    List<String> present = sentences.subList(0, QUERIES);
    List<String> absent =
        DataSets.fromArguments(args).values("sentences/czech-modern.txt").subList(0, QUERIES);
    Table.start(
        "Sentences", "Exact, found", "Exact, not found", "r = 1", "r = 2", "r = 3", "r = 4");
    for (int size = STEP; size <= sentences.size(); size += STEP) {
      try (TempIndex index = TempIndex.of(sentences.subList(0, size), layout)) {
        TermSearcher searcher = index.searcher();
        StringBuilder row = new StringBuilder(String.format(Locale.ROOT, "| %,d |", size));
        row.append(cost(searcher, present, 0)).append(cost(searcher, absent, 0));
        for (int radius = 1; radius <= 4; radius++) {
          row.append(cost(searcher, present, radius));
        }
        System.out.println(row);
      }
    }
  }

  /** Distances, then pages. */
  private static String cost(TermSearcher searcher, List<String> queries, int radius)
      throws IOException {
    SearchStats stats = new SearchStats();
    TermSearcher counting = searcher.withStats(stats);
    for (String query : queries) {
      counting.within(query, radius);
    }
    double count = queries.size();
    return String.format(
        Locale.ROOT, " %.1f / %.1f |", stats.distances() / count, stats.pages() / count);
  }
}
