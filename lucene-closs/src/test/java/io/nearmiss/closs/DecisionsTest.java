package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class DecisionsTest {
  private static Clustering cluster(Decisions.Builder decisions, String... entries)
      throws IOException {
    return new Clusterer().withDecisions(decisions.build()).cluster(Vocabularies.of(entries));
  }

  @Test
  void partedValuesStayApartWithAllTheirSpellingsAndAreNotSuggested() throws IOException {
    Clustering found =
        cluster(
            Decisions.builder().apart("lmeon", "Lemon"), "lemon=500", "Lemon", "lmeon", "Lmeon");
    assertEquals(
        Set.of(Set.of("lemon", "Lemon"), Set.of("lmeon", "Lmeon")),
        ClossTest.members(found.clusters()));
    assertEquals(List.of(), found.suggestions());
    assertTrue(
        found.explain("lemon").neighbors().stream()
            .anyMatch(verdict -> verdict.why().equals("a decision keeps them apart")));
  }

  @Test
  void valuesThatDecisionsNameInVainAreListed() throws IOException {
    Decisions.Builder decisions =
        Decisions.builder()
            .together("lemmon", "lemon")
            .apart("lemon", "melon")
            .canonical("lime")
            .together("NYC", "New York")
            .canonical("New York")
            .apart("plum ", "plum");
    assertEquals(
        List.of("lemmon", "melon", "lime"),
        cluster(decisions, "lemon=500", "lmeon", "NYC", "plum ", " plum").absentDecidedValues());
  }

  @Test
  void aPlacedValueLeavesItsOldClusterBehind() throws IOException {
    Clustering found =
        cluster(Decisions.builder().together("lmeon", "melon"), "lemon=500", "melon=2", "lmeon");
    assertEquals(
        List.of(new Cluster("melon", 2, List.of(new Variant("lmeon", 1, 2, Kind.DECISION)))),
        found.clusters().list());
  }

  @Test
  void aCanonicalValueNamesItsClusterEvenIfItIsRareOrAbsent() throws IOException {
    Clusters rare =
        cluster(Decisions.builder().canonical("lmeon"), "lemon=500", "lmeon").clusters();
    assertEquals("lmeon", rare.canonical("lemon"));
    Decisions.Builder absent =
        Decisions.builder().together("NYC", "New York").canonical("New York");
    assertEquals("New York", cluster(absent, "NYC", "nyc=4").clusters().canonical("nyc"));
    Decisions.Builder both = Decisions.builder().canonical("US").canonical("us");
    assertEquals(List.of(), cluster(both, "US", "us").clusters().list());
  }

  @Test
  void decisionsAboutAbsentValuesAddNothing() throws IOException {
    Decisions.Builder decisions = Decisions.builder().together("a", "b").together("x", "y");
    assertEquals(List.of(), cluster(decisions, "y").clusters().list());
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void everyMethodHonoursRandomDecisions(Method method) throws IOException {
    Random random = new Random(3);
    Vocabulary words = Vocabulary.of(Vocabularies.withTypos(random, 400));
    Clusterer clusterer = new Clusterer().withMethod(method);
    List<Cluster> before = clusterer.cluster(words).accepting(Kind.SUGGESTED).clusters().list();
    Decisions.Builder decisions = Decisions.builder();
    for (int i = 0; i < 20; i += 2) {
      List<String> terms = before.get(i).terms();
      decisions.apart(terms.get(0), terms.get(1)).canonical(terms.get(1));
      decisions.together(terms.get(1), before.get(i + 1).terms().get(1));
    }
    Clusters after =
        clusterer
            .withDecisions(decisions.build())
            .cluster(words)
            .accepting(Kind.SUGGESTED)
            .clusters();
    for (int i = 0; i < 20; i += 2) {
      List<String> terms = before.get(i).terms();
      assertNotEquals(terms.get(1), after.canonical(terms.get(0)));
      assertEquals(terms.get(1), after.canonical(before.get(i + 1).terms().get(1)));
    }
  }
}
