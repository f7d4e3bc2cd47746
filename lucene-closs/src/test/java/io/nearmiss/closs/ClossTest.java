package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.gram.PlainBags;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;

class ClossTest {
  private static final Clusterer CLOSS = new Clusterer().withMethod(Method.CLOSS);

  @Test
  void clustersEqualThePapersAlgorithmOnAnyNumberOfThreads() throws IOException {
    for (int seed = 0; seed < 8; seed++) {
      Random random = new Random(seed);
      Vocabulary.Builder words = Vocabulary.builder();
      for (int i = 0; i < 350; i++) {
        words.add(PlainBags.word(random, 12), random.nextInt(4));
      }
      Vocabulary vocabulary = words.build();
      int q = 1 + seed % 3;
      Clusterer clusterer =
          CLOSS
              .withMethod(seed < 6 ? Method.CLOSS : Method.GPC)
              .withGramSize(q)
              .withMistakes(1 + seed % 2)
              .withSmoothing(seed / 3);
      Clusters alone = clusterer.withThreads(1).cluster(vocabulary).clusters();
      assertEquals(
          plainly(vocabulary.table.terms(), clusterer.cluster(vocabulary), q), members(alone));
      assertEquals(alone, clusterer.withThreads(2).cluster(vocabulary).clusters());
    }
  }

  @Test
  void theMostFrequentMemberNamesTheCluster() throws IOException {
    Clustering found =
        CLOSS.cluster(Vocabulary.of(Map.of("malcolm", 5L, "malcolmm", 1L, "zebra", 2L)));
    assertEquals(
        List.of(new Cluster("malcolm", 5, List.of(new Variant("malcolmm", 1, 1, Kind.OVERLAP)))),
        found.clusters().list());
    assertTrue(found.why("malcolmm").contains("shares 8 grams"), found.why("malcolmm"));
  }

  @Test
  void settingsOutOfRangeAreRefused() {
    assertThrows(IllegalArgumentException.class, () -> CLOSS.withGramSize(0));
    assertThrows(IllegalArgumentException.class, () -> CLOSS.withMistakes(0));
    assertThrows(IllegalArgumentException.class, () -> CLOSS.withSmoothing(-1));
    assertThrows(IllegalArgumentException.class, () -> CLOSS.withThreads(0));
    assertThrows(IllegalArgumentException.class, () -> CLOSS.withThreshold(Double.NaN));
    assertThrows(IllegalArgumentException.class, () -> Vocabulary.builder().add("a", -1));
  }

  static Set<Set<String>> members(Clusters clusters) {
    return clusters.list().stream().map(c -> Set.copyOf(c.terms())).collect(Collectors.toSet());
  }

  private static Set<Set<String>> plainly(List<String> terms, Clustering borders, int q) {
    List<String> left = new ArrayList<>(terms);
    left.sort(
        Comparator.comparingLong((String term) -> -term.codePoints().count())
            .thenComparing(term -> new BytesRef(term)));
    Set<Set<String>> clusters = new HashSet<>();
    while (!left.isEmpty()) {
      String centre = left.remove(0);
      int border = borders.border(PlainBags.graph(centre, terms, q)).overlap();
      Set<String> cluster = new HashSet<>(Set.of(centre));
      left.stream().filter(t -> PlainBags.overlap(centre, t, q) >= border).forEach(cluster::add);
      left.removeAll(cluster);
      if (cluster.size() > 1) {
        clusters.add(cluster);
      }
    }
    return clusters;
  }
}
