package io.nearmiss.benchmarks.quality;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Method;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Times clustering. Arguments: the data folder, then any of {@code linux} and {@code surnames} (the
 * guarded method on real terms), a number (the same on so many made-up terms) and {@code closs}
 * (CLOSS on the surnames, beside plain counting).
 */
public final class ClusteringSpeed {
  private static final List<String> ALL =
      List.of("linux", "surnames", "150000", "1500000", "closs");
  static final String LINUX = "vocabulary/linux-comments.tsv.gz";
  static final String SURNAMES = "names/us-surnames-2000.tsv.gz";

  private ClusteringSpeed() {}

  /** Runs the benchmark. */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    for (String part : args.length > 1 ? Arrays.asList(args).subList(1, args.length) : ALL) {
      switch (part) {
        case "closs" -> closs(Labelled.counted(data.rows(SURNAMES), 1));
        case "linux" -> guarded("Linux comments", Labelled.counted(data.rows(LINUX), 1));
        case "surnames" -> guarded("surnames", Labelled.counted(data.rows(SURNAMES), 1));
        default ->
            guarded(
                "made-up", MadeUpWords.likeLinuxComments(data).vocabulary(Integer.parseInt(part)));
      }
    }
  }

  private static void guarded(String name, Vocabulary terms) throws IOException {
    double[] seconds = new double[terms.size() < 500_000 ? 7 : terms.size() < 2_000_000 ? 3 : 1];
    int clusters = 0;
    for (int round = 0; round < seconds.length; round++) {
      long start = System.nanoTime();
      clusters = new Clusterer().cluster(terms).clusters().list().size();
      seconds[round] = secondsSince(start);
    }
    System.out.printf(
        Locale.ROOT,
        "guarded, %,d terms (%s): %.2f s as the median of %d, %.2f s the first time; %,d clusters%n",
        terms.size(),
        name,
        SideBySide.median(seconds),
        seconds.length,
        seconds[0],
        clusters);
  }

  private static void closs(Vocabulary terms) throws IOException {
    long start = System.nanoTime();
    Set<Set<String>> expected = PlainCloss.cluster(terms);
    double plain = secondsSince(start);
    System.out.printf(Locale.ROOT, "plain counting, %,d terms: %.2f s%n", terms.size(), plain);
    for (int threads : List.of(1, Runtime.getRuntime().availableProcessors())) {
      Clusterer closs = new Clusterer().withMethod(Method.CLOSS).withThreads(threads);
      start = System.nanoTime();
      Clusters found = closs.cluster(terms).clusters();
      double ours = secondsSince(start);
      if (!expected.equals(
          found.list().stream().map(c -> Set.copyOf(c.terms())).collect(Collectors.toSet()))) {
        throw new IllegalStateException("CLOSS and plain counting found different clusters");
      }
      System.out.printf(
          Locale.ROOT,
          "CLOSS on %d thread(s): %.2f s, %.1f times as fast, the same clusters%n",
          threads,
          ours,
          plain / ours);
    }
  }

  private static double secondsSince(long start) {
    return (System.nanoTime() - start) / 1e9;
  }
}
