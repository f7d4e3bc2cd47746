package io.nearmiss.benchmarks.cache;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.SideBySide.Engine;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempFolder;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;

/**
 * The slowest query after each reopening of a growing stock index with no warmer, beside {@code
 * FuzzyQuery}'s. Usage: {@code AfterReopening DATA}.
 */
public final class AfterReopening {
  private static final int REOPENINGS = 12;
  private static final int QUERIES_EACH = 40;

  private AfterReopening() {}

  /** Prints a row for each radius and each size of the new segments. */
  public static void main(String[] args) throws IOException {
    List<String> names = DataSets.fromArguments(args).names(REOPENINGS * 50_000, 1);
    List<String> queries = DataSets.misspelled(names, REOPENINGS * QUERIES_EACH, 2);
    // Not reported: these let the JVM compile both sides.
    slowest(names, 10_000, queries, reader -> CachedSearches.fuzzyTopTen(reader, 2));
    slowest(names, 10_000, queries, reader -> CachedSearches.topTen(reader, 2));

    Table.start(
        "New names, radius",
        "FuzzyQuery's slowest, ms",
        "nearmiss's, ms",
        "Ratio",
        "The same in the median reopening");
    for (int added : new int[] {1000, 5000, 50_000}) {
      for (int radius : new int[] {1, 2}) {
        double[] fuzzy =
            slowest(names, added, queries, reader -> CachedSearches.fuzzyTopTen(reader, radius));
        double[] ours =
            slowest(names, added, queries, reader -> CachedSearches.topTen(reader, radius));
        Table.row(
            1,
            "%,d, radius %d".formatted(added, radius),
            max(fuzzy),
            max(ours),
            max(ours) / max(fuzzy),
            SideBySide.median(ours) / SideBySide.median(fuzzy));
      }
    }
  }

  private static double max(double[] values) {
    return Arrays.stream(values).max().orElseThrow();
  }

  /** For each reopening, the milliseconds of the slowest query after it. */
  private static double[] slowest(
      List<String> names, int added, List<String> queries, Function<IndexReader, Engine> engines)
      throws IOException {
    double[] slowest = new double[REOPENINGS];
    IndexWriterConfig config =
        new IndexWriterConfig().setMergeScheduler(new SerialMergeScheduler());
    try (TempFolder folder = new TempFolder();
        Directory directory = FSDirectory.open(folder.path());
        IndexWriter writer = new IndexWriter(directory, config);
        SearcherManager searchers = new SearcherManager(DirectoryReader.open(writer), null)) {
      for (int round = 0; round < REOPENINGS; round++) {
        CachedSearches.add(writer, names.subList(round * added, (round + 1) * added));
        searchers.maybeRefreshBlocking();
        IndexSearcher searcher = searchers.acquire();
        Engine engine = engines.apply(searcher.getIndexReader());
        for (String query : queries.subList(round * QUERIES_EACH, (round + 1) * QUERIES_EACH)) {
          long start = System.nanoTime();
          engine.search(query);
          slowest[round] = Math.max(slowest[round], (System.nanoTime() - start) / 1e6);
        }
        searchers.release(searcher);
      }
    }
    return slowest;
  }
}
