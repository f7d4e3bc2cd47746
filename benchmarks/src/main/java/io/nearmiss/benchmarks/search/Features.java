package io.nearmiss.benchmarks.search;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.SideBySide.Engine;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.EditCosts;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Join;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.LongAdder;
import org.apache.lucene.codecs.Codec;

/**
 * What each kind of search and join costs. Usage: {@code Features DATA
 * small|words|names|sentences|joins}.
 */
public final class Features {
  private static final long WARM_UP_NANOS = 4_000_000_000L;
  private static final EditDistance SWAPS = EditDistance.LEVENSHTEIN.withTranspositions();
  private static final EditDistance OCR =
      EditDistance.LEVENSHTEIN.withCosts(
          EditCosts.builder()
              .insert(2)
              .delete(2)
              .substitute(2)
              .pair('l', 'i', 1)
              .pair('e', 'c', 1)
              .build());
  private static final Codec CODEC =
      new SidecarCodec()
          .with(TempIndex.FIELD, DIndexSection.FASTEST)
          .with(TempIndex.FIELD, DIndexSection.WORDS);

  private Features() {}

  /** Prints a row for each feature. */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    switch (args.length > 1 ? args[1] : "") {
      case "small" -> searches(data.names(1000, 1));
      case "words" -> searches(data.words());
      case "names" -> searches(data.names(1_000_000, 1));
      case "sentences" -> searches(data.sentences());
      case "joins" -> joins(data);
      default ->
          throw new IllegalArgumentException(
              "name a part: small, words, names, sentences or joins");
    }
  }

  private static void searches(List<String> values) throws IOException {
    List<String> queries = DataSets.misspelled(values, 20_000, 2);
    try (TempIndex index = TempIndex.of(values, CODEC)) {
      TermSearcher searcher = index.searcher();
      Map<String, Engine> features = new LinkedHashMap<>();
      for (int radius = 1; radius <= 3; radius++) {
        features.put("Radius " + radius, range(searcher, Tolerance.radius(radius)));
        features.put(
            "Radius " + radius + ", transpositions",
            range(searcher, Tolerance.radius(radius).measuredBy(SWAPS)));
      }
      features.put("Similarity 85%", range(searcher, Tolerance.similarity(BigDecimal.valueOf(85))));
      features.put(
          "Costs of 2 and 1, radius 2", range(searcher, Tolerance.radius(2).measuredBy(OCR)));
      features.put("As a prefix, radius 1", range(searcher, Tolerance.radius(1).asPrefix()));
      if (values.get(0).contains(" ")) {
        features.put(
            "Whole words, radius 1",
            range(searcher, Tolerance.radius(1).measuredBy(EditDistance.LEVENSHTEIN.overWords())));
      }
      features.put("The nearest", query -> searcher.nearest(query, 1).size());
      double[] micros = SideBySide.micros(queries, features.values().toArray(Engine[]::new));
      Table.start("Search", "Time");
      int row = 0;
      for (String feature : features.keySet()) {
        System.out.printf(Locale.ROOT, "| %s | %,.1f µs |%n", feature, micros[row++]);
      }
    }
  }

  static Engine range(TermSearcher searcher, Tolerance tolerance) {
    return query -> searcher.within(query, tolerance).size();
  }

  private static void joins(DataSets data) throws IOException {
    List<String> words = data.words();
    Table.start("Join", "Pairs or hits", "Time");
    try (TempIndex index = TempIndex.of(words, DIndexSection.FASTEST)) {
      TermSearcher searcher = index.searcher();
      for (int radius = 1; radius <= 2; radius++) {
        int edits = radius;
        Join join = Join.within(searcher, Tolerance.radius(radius));
        time("Words with themselves, radius " + radius + ", all cores", join);
        time("The same on one thread", join.withThreads(1));
        time(
            "A search for each word, on one thread",
            pairs -> {
              for (String word : words) {
                pairs.add(searcher.within(word, edits).size());
              }
            });
      }
    }
    try (TempIndex few = TempIndex.of(data.names(50_000, 2), DIndexSection.FASTEST);
        TempIndex many = TempIndex.of(data.names(1_000_000, 1), DIndexSection.FASTEST)) {
      for (Tolerance tolerance :
          List.of(Tolerance.radius(2), Tolerance.similarity(BigDecimal.valueOf(85)))) {
        time(
            "50,000 names with a million, within " + tolerance,
            Join.between(few.searcher(), many.searcher(), tolerance));
      }
    }
  }

  private interface Job {
    void run(LongAdder pairs) throws IOException;
  }

  private static void time(String name, Join join) throws IOException {
    time(name, pairs -> join.forEach(pair -> pairs.increment()));
  }

  private static void time(String name, Job job) throws IOException {
    long warm = System.nanoTime() + WARM_UP_NANOS;
    while (System.nanoTime() < warm) {
      job.run(new LongAdder());
    }
    LongAdder pairs = new LongAdder();
    long start = System.nanoTime();
    job.run(pairs);
    System.out.printf(
        Locale.ROOT,
        "| %s | %,d | %.2f s |%n",
        name,
        pairs.sum(),
        (System.nanoTime() - start) / 1e9);
  }
}
