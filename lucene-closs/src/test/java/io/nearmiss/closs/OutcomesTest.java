package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class OutcomesTest {
  private static Clustering cluster(Decisions.Builder decisions, String... entries)
      throws IOException {
    return new Clusterer().withDecisions(decisions.build()).cluster(Vocabularies.of(entries));
  }

  @Test
  void aValueTakesItsVariantsAlongAChainToANameThatNeedNotOccur() throws IOException {
    Decisions.Builder chain =
        Decisions.builder().becomes("lemon", "lime").becomes("lime", "Citrus");
    Clustering found = cluster(chain, "lemon=500", "lmeon", "lime=3");
    assertEquals(
        List.of("Citrus", "lemon", "lime", "lmeon"), found.clusters().list().get(0).terms());
    assertEquals("a decision puts them together", found.why("lmeon"));
  }

  @Test
  void aKeptValueLeavesWithItsOtherSpellingsAndIsExplainedSo() throws IOException {
    Clustering found =
        cluster(Decisions.builder().keep("lmeon"), "lemon=900", "Lemon", "lmeon=2", "Lmeon");
    assertEquals(
        Set.of(Set.of("lemon", "Lemon"), Set.of("lmeon", "Lmeon")),
        ClossTest.members(found.clusters()));
    assertTrue(
        found.explain("lemon").neighbors().stream()
            .anyMatch(
                next -> !next.together() && next.why().equals("a decision keeps them apart")));
  }

  @Test
  void aKeptValueIsNotSuggestedAndKeepsItsVariantsWhenAllIsAccepted() throws IOException {
    String[] values = {"Kraków=500", "Krakow=40", "KRAKOW"};
    assertEquals(1, cluster(Decisions.builder(), values).suggestions().size());
    Clustering found = cluster(Decisions.builder().keep("Krakow"), values);
    assertEquals(List.of(), found.suggestions());
    assertEquals(
        Set.of(Set.of("Krakow", "KRAKOW")),
        ClossTest.members(found.accepting(Kind.SUGGESTED).clusters()));
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void randomOutcomesGiveWhatThePlainRuleGives(Method method) throws IOException {
    Random random = new Random(5);
    Map<String, Long> counts = Vocabularies.withTypos(random, 300);
    Vocabulary words = Vocabulary.of(counts);
    Clusterer clusterer = new Clusterer().withMethod(method);
    Clusters proposed = clusterer.cluster(words).clusters();
    Map<String, String> leaders = new HashMap<>();
    proposed.list().forEach(cluster -> leaders.putAll(Outcomes.leaders(cluster, List.of())));
    for (int round = 0; round < 5; round++) {
      List<String> order = new ArrayList<>(counts.keySet());
      order.addAll(List.of("absent", "Absent too"));
      Collections.shuffle(order, random);
      Map<String, String> lines = new HashMap<>();
      Decisions.Builder decisions = Decisions.builder();
      for (int i = 0; i < order.size(); i += 1 + random.nextInt(6)) {
        String target = order.get(random.nextInt(3) == 0 ? i : random.nextInt(i + 1));
        lines.put(order.get(i), target);
        decisions.becomes(order.get(i), target);
      }
      Clusters found = clusterer.withDecisions(decisions.build()).cluster(words).clusters();
      for (String value : counts.keySet()) {
        String at = value;
        while (!lines.containsKey(at) && !lines.containsValue(at) && leaders.containsKey(at)) {
          at = leaders.get(at);
        }
        while (!lines.getOrDefault(at, at).equals(at)) {
          at = lines.get(at);
        }
        assertEquals(at, found.canonical(value), value);
      }
      for (Cluster cluster : found.list()) {
        assertEquals(words.count(cluster.canonical()), cluster.count());
        cluster.variants().forEach(next -> assertEquals(counts.get(next.term()), next.count()));
      }
    }
  }
}
