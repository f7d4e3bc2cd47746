package io.nearmiss.benchmarks.cache;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.SideBySide.Engine;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempFolder;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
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
 * The slowest query on a stock index that grows and is reopened, with no warmer, beside {@code
 * FuzzyQuery}'s. Usage: {@code AfterReopening DATA}.
 */
public final class AfterReopening {
  private static final int REOPENINGS = 12;
  private static final int QUERIES_EACH = 40;
  private static final int MOST_ADDED = 50_000;
  private static final int WARM_RUNS = 3;

  private enum Side {
    FUZZY,
    NEARMISS
  }

  private AfterReopening() {}

  /** Prints a row for each radius and size of the new segments, or times one side of one row. */
  public static void main(String[] args) throws IOException, InterruptedException {
    List<String> names = DataSets.fromArguments(args).names(REOPENINGS * MOST_ADDED, 1);
    if (args.length > 1) {
      System.out.println(
          slowest(names, MOST_ADDED, Side.valueOf(args[1]), Integer.parseInt(args[2])));
      return;
    }
    Table.start(
        "JVM, names added each time, radius",
        "FuzzyQuery's slowest, ms",
        "nearmiss's, ms",
        "Ratio");
    for (int radius = 1; radius <= 2; radius++) {
      print(
          "Fresh",
          MOST_ADDED,
          radius,
          inFreshJvm(args[0], Side.FUZZY, radius),
          inFreshJvm(args[0], Side.NEARMISS, radius));
    }
    for (int radius = 1; radius <= 2; radius++) {
      // Not reported: these let the JVM compile both sides.
      slowest(names, 20_000, Side.FUZZY, radius);
      slowest(names, 20_000, Side.NEARMISS, radius);
    }
    for (int added : new int[] {1000, MOST_ADDED}) {
      for (int radius = 1; radius <= 2; radius++) {
        double[] fuzzy = new double[WARM_RUNS];
        double[] ours = new double[WARM_RUNS];
        for (int run = 0; run < WARM_RUNS; run++) {
          fuzzy[run] = slowest(names, added, Side.FUZZY, radius);
          ours[run] = slowest(names, added, Side.NEARMISS, radius);
        }
        print("Warm", added, radius, SideBySide.median(fuzzy), SideBySide.median(ours));
      }
    }
  }

  private static void print(String jvm, int added, int radius, double fuzzy, double ours) {
    String label = String.format(Locale.ROOT, "%s, %,d, radius %d", jvm, added, radius);
    Table.row(1, label, fuzzy, ours, ours / fuzzy);
  }

  private static double inFreshJvm(String data, Side side, int radius)
      throws IOException, InterruptedException {
    Process jvm =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + Runtime.getRuntime().maxMemory(),
                "-cp",
                System.getProperty("java.class.path"),
                AfterReopening.class.getName(),
                data,
                side.name(),
                String.valueOf(radius))
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    String printed = new String(jvm.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    jvm.waitFor();
    return Double.parseDouble(printed);
  }

  /** The milliseconds of the slowest query of one run. */
  private static double slowest(List<String> names, int added, Side side, int radius)
      throws IOException {
    List<String> queries = DataSets.misspelled(names, REOPENINGS * QUERIES_EACH, 2);
    double slowest = 0;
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
        IndexReader reader = searcher.getIndexReader();
        Engine engine =
            side == Side.FUZZY
                ? CachedSearches.fuzzyTopTen(reader, radius)
                : CachedSearches.topTen(reader, radius);
        for (String query : queries.subList(round * QUERIES_EACH, (round + 1) * QUERIES_EACH)) {
          long start = System.nanoTime();
          engine.search(query);
          slowest = Math.max(slowest, (System.nanoTime() - start) / 1e6);
        }
        searchers.release(searcher);
      }
    }
    return slowest;
  }
}
