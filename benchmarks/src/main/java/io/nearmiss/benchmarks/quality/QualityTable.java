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

/**
 * Prints how right each clustering method is on labelled data, how the error rate moves the
 * default, the experiments of the CLOSS paper, and what expansion does for retrieval.
 *
 * <p>Arguments: the data folder, then optionally some of {@code guarded suggestions closs gpc fuzzy
 * openrefine rates paper retrieval}.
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
    if (parts.isEmpty() || parts.contains("rates")) {
      table.printErrorRates();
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

  private void printErrorRates() throws IOException {
    System.out.printf("%n| Error rate | Linux comments: P / R / F1 |%n| ---: | --- |%n");
    for (double rate : List.of(0.02, 0.05, Clusterer.DEFAULT_ERROR_RATE, 0.15, 0.25)) {
      Grouping grouping = Contender.of(new Clusterer().withErrorRate(rate).cluster(linux.terms()));
      System.out.println("| " + rate + " | " + linux.score(grouping) + " |");
    }
  }
}
