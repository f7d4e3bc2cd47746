package io.nearmiss.benchmarks.quality;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.retrieval.Retrieval;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Prints how right each clustering method is on labelled data, how the threshold moves the default,
 * the experiments of the CLOSS paper, and what expansion does for retrieval.
 *
 * <p>Arguments: the data folder, then optionally some of {@code guarded suggestions closs gpc fuzzy
 * openrefine thresholds paper retrieval}.
 */
public final class QualityTable {
  private final Labelled linux;
  private final Labelled patents;
  private final Vocabulary surnames;

  private QualityTable(DataSets data) throws IOException {
    linux = Labelled.ofTypos(data.rows("vocabulary/linux-comments.tsv.gz"));
    patents = Labelled.ofClasses(data.rows("dirty/patent-applicants.tsv"));
    surnames = Labelled.counted(data.rows("names/us-surnames-2000.tsv.gz"), 1);
  }

  /** Runs the benchmark. */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    List<String> parts = Arrays.asList(args).subList(1, args.length);
    QualityTable table = new QualityTable(data);
    System.out.println(
        "| Method | Linux comments: P / R / F1 | Its held-out half | Patent applicants: P / R / F1"
            + " | Clean surnames in a cluster |");
    System.out.println("| --- | --- | --- | --- | ---: |");
    for (Contender contender : Contender.values()) {
      if (parts.isEmpty() || parts.contains(contender.name().toLowerCase(Locale.ROOT))) {
        table.printRow(contender);
      }
    }
    if (parts.isEmpty() || parts.contains("thresholds")) {
      table.printThresholds();
    }
    if (parts.isEmpty() || parts.contains("paper")) {
      System.out.println();
      PaperExperiments.print(data);
    }
    if (parts.isEmpty() || parts.contains("retrieval")) {
      System.out.println();
      Retrieval.print(data);
    }
  }

  private void printRow(Contender contender) throws IOException {
    Set<List<String>> pairs = linux.pairs(contender.group(linux.terms()));
    Grouping ofSurnames = contender.group(surnames);
    int merged = 0;
    for (int i = 0; i < surnames.size(); i++) {
      merged += ofSurnames.merges(surnames.term(i)) ? 1 : 0;
    }
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %s | %s | %,d |%n",
        contender.title,
        linux.score(pairs, name -> true),
        linux.score(pairs, Labelled::isHeldOut),
        patents.score(contender.group(patents.terms())),
        merged);
  }

  private void printThresholds() throws IOException {
    System.out.printf("%n| Threshold | Linux comments: P / R / F1 |%n| ---: | --- |%n");
    for (double step : Stream.of(-2.0, -1.0, -0.25, 0.0, 0.25, 1.0, 2.0).toList()) {
      double threshold = Clusterer.DEFAULT_THRESHOLD + step;
      Grouping grouping =
          Contender.of(new Clusterer().withThreshold(threshold).cluster(linux.terms()));
      System.out.println("| " + threshold + " | " + linux.score(grouping) + " |");
    }
  }
}
