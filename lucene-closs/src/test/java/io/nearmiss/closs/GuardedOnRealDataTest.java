package io.nearmiss.closs;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("real-data")
class GuardedOnRealDataTest {
  @Test
  void typosInTheLinuxCommentsAreFoundPrecisely() throws IOException {
    List<String[]> rows = RealData.rows("vocabulary/linux-comments.tsv.gz");
    Vocabulary words = RealData.counted(rows, 1);
    Map<String, String> classes = new HashMap<>();
    rows.stream()
        .filter(row -> !row[2].equals("?"))
        .forEach(row -> classes.put(row[0], row[2].equals("=") ? row[0] : row[2]));
    Set.copyOf(classes.values()).stream()
        .filter(correction -> words.count(correction) > 0)
        .forEach(correction -> classes.put(correction, correction));
    assertScore(new Clusterer().cluster(words).clusters(), classes, 0.93, 0.80);
  }

  @Test
  void atMostAHundredCleanSurnamesMerge() throws IOException {
    Vocabulary surnames = RealData.counted(RealData.rows("names/us-surnames-2000.tsv.gz"), 1);
    List<Cluster> clusters = new Clusterer().cluster(surnames).clusters().list();
    int merged = clusters.stream().mapToInt(cluster -> cluster.variants().size()).sum();
    assertTrue(merged <= 100, merged + " merged");
  }

  @Test
  void patentApplicantsMergeSafelyAndSuggestionsFindMostOfTheRest() throws IOException {
    List<String[]> rows = RealData.rows("dirty/patent-applicants.tsv");
    Map<String, String> classes = new HashMap<>();
    rows.forEach(row -> classes.put(row[0], row[1]));
    Clustering found = new Clusterer().cluster(RealData.counted(rows, 2));
    assertScore(found.clusters(), classes, 0.98, 0.05);
    assertScore(found.accepting(Kind.SUGGESTED).clusters(), classes, 0.98, 0.75);
  }

  @Test
  void surveyCitiesThatLookAlikeStayApart() throws IOException {
    Vocabulary cities = RealData.counted(RealData.rows("dirty/survey-cities.tsv"), 1);
    Clusters clusters = new Clusterer().cluster(cities).clusters();
    assertEquals("Philadelphia", clusters.canonical("Philladelphia "));
    Map.of(
            "Pittsburg", "Pittsburgh",
            "Greeneville ", "Greenville",
            "New Castle ", "Newcastle",
            "Westchester", "West Chester",
            "Easthampton", "East Hampton",
            "Bolton", "Boston")
        .forEach(
            (one, other) -> {
              assertTrue(cities.count(one) > 0 && cities.count(other) > 0, one);
              assertNotEquals(clusters.canonical(one), clusters.canonical(other));
            });
  }

  private static void assertScore(
      Clusters clusters, Map<String, String> classes, double leastPrecision, double leastF1) {
    Set<String> terms = classes.keySet();
    double right = pairs(terms, term -> List.of(clusters.canonical(term), classes.get(term)));
    double found = pairs(terms, clusters::canonical);
    double f1 = 2 * right / (found + pairs(terms, classes::get));
    assertTrue(right / found >= leastPrecision, "precision " + right / found);
    assertTrue(f1 >= leastF1, "F1 " + f1);
  }

  private static long pairs(Set<String> terms, Function<String, Object> group) {
    return terms.stream().collect(groupingBy(group, counting())).values().stream()
        .mapToLong(size -> size * (size - 1) / 2)
        .sum();
  }
}
