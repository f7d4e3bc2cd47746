package io.nearmiss.benchmarks.quality;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clustering;
import io.nearmiss.closs.Method;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.closs.gram.QGramBag;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.function.UnaryOperator;

/** The two experiments of the CLOSS paper: cyclone names, and the Birkbeck misspellings. */
final class PaperExperiments {
  private static final List<String> PAPERS_WORDS =
      List.of(
          "goose",
          "pigeon",
          "mystery",
          "resource",
          "hydraulic",
          "accustomed",
          "magnificent",
          "acquiescence",
          "surreptitious",
          "recommendation",
          "congratulations",
          "transportability");

  private static final int CUT_TO = 5;
  private static final int TRIES = 100;

  private PaperExperiments() {}

  static void print(DataSets data) throws IOException {
    List<String> names = data.values("names/cyclones.txt");
    Random random = new Random(1);
    Set<Set<String>> edited = pairs(names, name -> edit(name, random));
    Set<Set<String>> cut =
        pairs(
            names, name -> name.length() > CUT_TO ? name.substring(0, CUT_TO) : edit(name, random));
    List<List<String>> birkbeck =
        data.rows("misspellings/birkbeck.tsv").stream()
            .map(row -> row.stream().map(cell -> cell.toLowerCase(Locale.ROOT)).toList())
            .toList();
    System.out.println(
        "| Method | Cyclones with one edit: exact pairs | Cut to five letters | Birkbeck: mean δ |");
    System.out.println("| --- | ---: | ---: | ---: |");
    for (Method method : List.of(Method.CLOSS, Method.GPC)) {
      Clusterer clusterer = new Clusterer().withMethod(method);
      System.out.printf(
          Locale.ROOT,
          "| %s | %.0f%% | %.0f%% | %.2f |%n",
          method,
          percentFound(clusterer, edited),
          percentFound(clusterer, cut),
          meanError(clusterer, birkbeck));
    }
  }

  /** Each name with a misspelling that no other pair has; a name that can have none is left out. */
  private static Set<Set<String>> pairs(List<String> names, UnaryOperator<String> misspell) {
    Set<String> taken = new HashSet<>(names);
    Set<Set<String>> pairs = new HashSet<>();
    for (String name : names) {
      for (int i = 0; i < TRIES; i++) {
        String misspelling = misspell.apply(name);
        if (taken.add(misspelling)) {
          pairs.add(Set.of(name, misspelling));
          break;
        }
      }
    }
    return pairs;
  }

  /** Inserts, deletes or replaces a letter. */
  static String edit(String name, Random random) {
    StringBuilder edited = new StringBuilder(name);
    char letter = (char) ('a' + random.nextInt(26));
    switch (random.nextInt(3)) {
      case 0 -> edited.insert(random.nextInt(name.length() + 1), letter);
      case 1 -> edited.deleteCharAt(random.nextInt(name.length()));
      default -> edited.setCharAt(random.nextInt(name.length()), letter);
    }
    return edited.toString();
  }

  private static double percentFound(Clusterer clusterer, Set<Set<String>> pairs)
      throws IOException {
    long found =
        clusterer.cluster(once(pairs)).clusters().list().stream()
            .filter(cluster -> pairs.contains(Set.copyOf(cluster.terms())))
            .count();
    return 100.0 * found / pairs.size();
  }

  /** The paper's δ: the share of a word's spellings that lie outside its border as a centre. */
  private static double meanError(Clusterer clusterer, List<List<String>> rows) throws IOException {
    Clustering clustering = clusterer.cluster(once(rows));
    double sum = 0;
    for (String word : PAPERS_WORDS) {
      Set<String> spellings = new HashSet<>();
      rows.stream().filter(row -> row.get(1).equals(word)).forEach(spellings::addAll);
      spellings.remove(word);
      QGramBag centre = new QGramBag(word, 2);
      int border = clustering.explain(word).border().overlap();
      long outside =
          spellings.stream().filter(text -> centre.overlap(new QGramBag(text, 2)) < border).count();
      sum += outside / (spellings.size() + 1.0);
    }
    return sum / PAPERS_WORDS.size();
  }

  private static Vocabulary once(Iterable<? extends Iterable<String>> rows) {
    Vocabulary.Builder terms = Vocabulary.builder();
    rows.forEach(row -> row.forEach(term -> terms.add(term, 1)));
    return terms.build();
  }
}
