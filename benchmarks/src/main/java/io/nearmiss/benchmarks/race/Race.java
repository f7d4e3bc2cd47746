package io.nearmiss.benchmarks.race;

import static io.nearmiss.benchmarks.TempIndex.FIELD;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.SideBySide.Engine;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.FuzzyQuery;
import org.apache.lucene.search.IndexSearcher;

/**
 * Times each cell beside the fastest rival for it, after checking that both find the same terms. A
 * cell is {@code r2} for radius 2, or {@code n6} for the 6 nearest.
 */
public final class Race {
  private static final int QUERIES = 20_000;
  private static final int CHECKED_QUERIES = 20;

  /** How far from its source a query for the nearest terms may be. */
  private static final int NEAREST_EDITS = 9;

  private interface Search {
    List<Neighbor> of(String query) throws IOException;
  }

  private final Map<String, List<Double>> ratios = new LinkedHashMap<>();

  private Race() {}

  /**
   * Takes the folder of data sets, and then perhaps {@code shapes} for made-up values, or {@code
   * lists} and files with a word on each line.
   */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    Race race = new Race();
    Table.start("Search", "Rival", "Rival, µs", "nearmiss, µs", "Ratio");
    if (List.of(args).contains("shapes")) {
      race.run("Chinese words", MadeUpValues.chinese(200_000, 2, 6), List.of(), "r1 r2 n6");
      race.run("Chinese sentences", MadeUpValues.chinese(100_000, 10, 60), List.of(), "r8 n6");
    } else if (args.length > 1 && args[1].equals("lists")) {
      for (String list : List.of(args).subList(2, args.length)) {
        Path file = Path.of(list);
        race.run(
            String.valueOf(file.getFileName()), Files.readAllLines(file), List.of(), "r1 r2 n6");
      }
    } else {
      race.run("Words", data.words(), misspellings(data), "r1 r2 r3 r4 n6");
      race.run("Titles", data.values("sentences/dblp-acm-titles.tsv"), List.of(), "r2 r8 n6");
      race.run("Sentences", data.sentences(), List.of(), "r1 r2 r4 r8 r16 r32 n1 n6");
    }
    race.ratios.forEach(
        (kind, all) -> {
          double mean = Math.exp(all.stream().mapToDouble(Math::log).sum() / all.size());
          System.out.printf(
              Locale.ROOT, "| **%s: geometric mean** | | | | **%.1f** |%n", kind, mean);
        });
  }

  private static List<String> misspellings(DataSets data) throws IOException {
    List<String> all = new ArrayList<>();
    for (String list : List.of("aspell", "birkbeck", "holbrook", "wikipedia")) {
      data.values("misspellings/" + list + ".tsv")
          .forEach(typo -> all.add(typo.toLowerCase(Locale.ROOT).replace('_', ' ')));
    }
    Collections.shuffle(all, new Random(1));
    return all.stream().distinct().limit(QUERIES).toList();
  }

  /** Without real queries, they are values after random edits. */
  private void run(String name, List<String> values, List<String> realQueries, String cells)
      throws IOException {
    List<String> distinct = values.stream().filter(value -> !value.isEmpty()).distinct().toList();
    PackedTerms terms = new PackedTerms(distinct);
    try (TempIndex index = TempIndex.of(distinct, DIndexSection.FASTEST)) {
      TermSearcher ours = index.searcher();
      for (String cell : cells.split(" ", -1)) {
        int n = Integer.parseInt(cell.substring(1));
        boolean isRange = cell.startsWith("r");
        List<String> queries =
            realQueries.isEmpty()
                ? DataSets.misspelled(distinct, QUERIES, isRange ? n + 1 : NEAREST_EDITS)
                : realQueries;
        if (isRange) {
          duel(
              "Range",
              name + ", radius " + n,
              queries,
              rangeRivals(terms, n),
              query -> ours.within(query, n));
          if (n <= FuzzyQuery.defaultMaxEdits) {
            topDocuments(name + ", radius " + n + ", top 10 documents", queries, index, n);
          }
        } else {
          duel(
              "Nearest",
              name + ", " + n + " nearest",
              queries,
              List.of(new NearestScan(terms, n)),
              query -> ours.nearest(query, n));
        }
      }
    }
  }

  private static List<Rival> rangeRivals(PackedTerms terms, int radius) {
    List<Rival> rivals = new ArrayList<>(List.of(new PassJoin(terms, radius)));
    // Elsewhere a scan is hopeless, and timing it would take most of the run.
    if (radius >= 4) {
      rivals.add(new Scan(terms, radius));
    }
    if (radius <= 3 && terms.symbols.length < 20L * terms.text.length) {
      rivals.add(new SymSpell(terms, radius, 7));
      rivals.add(new SymSpell(terms, radius, radius == 1 ? 16 : 10));
    }
    return rivals;
  }

  private void duel(String kind, String name, List<String> queries, List<Rival> rivals, Search ours)
      throws IOException {
    Rival fastest = rivals.get(0);
    if (rivals.size() > 1) {
      double[] micros =
          SideBySide.micros(queries, rivals.stream().map(Race::engineOf).toArray(Engine[]::new));
      int best = 0;
      for (int i = 1; i < micros.length; i++) {
        best = micros[i] < micros[best] ? i : best;
      }
      fastest = rivals.get(best);
    }
    for (String query : queries.subList(0, CHECKED_QUERIES)) {
      // Ties make the nearest terms ambiguous, so distances are compared.
      List<Integer> expected = fastest.search(query).stream().map(Rival.Hit::distance).toList();
      if (!expected.equals(ours.of(query).stream().map(Neighbor::distance).toList())) {
        throw new IllegalStateException(name + ": the results differ for " + query);
      }
    }
    Engine nearmiss =
        query -> {
          long letters = 0;
          for (Neighbor neighbor : ours.of(query)) {
            letters += neighbor.term().length();
          }
          return letters;
        };
    print(
        kind,
        name,
        fastest.getClass().getSimpleName(),
        SideBySide.micros(queries, engineOf(fastest), nearmiss));
  }

  private static Engine engineOf(Rival rival) {
    return query -> {
      long letters = 0;
      for (Rival.Hit hit : rival.search(query)) {
        letters += hit.term().length();
      }
      return letters;
    };
  }

  private void topDocuments(String name, List<String> queries, TempIndex index, int radius)
      throws IOException {
    IndexSearcher searcher = new IndexSearcher(index.reader());
    searcher.setQueryCache(null);
    double[] micros =
        SideBySide.micros(
            queries,
            query ->
                searcher.search(
                        new FuzzyQuery(
                            new Term(FIELD, query),
                            radius,
                            0,
                            FuzzyQuery.defaultMaxExpansions,
                            false),
                        10)
                    .scoreDocs
                    .length,
            query ->
                searcher.search(DIndexQuery.within(FIELD, query, radius), 10).scoreDocs.length);
    print("Top 10 documents", name, "FuzzyQuery", micros);
  }

  private void print(String kind, String name, String rival, double[] micros) {
    double ratio = micros[0] / micros[1];
    ratios.computeIfAbsent(kind, absent -> new ArrayList<>()).add(ratio);
    System.out.printf(
        Locale.ROOT,
        "| %s | %s | %,.1f | %,.1f | %,.2f |%n",
        name,
        rival,
        micros[0],
        micros[1],
        ratio);
  }
}
