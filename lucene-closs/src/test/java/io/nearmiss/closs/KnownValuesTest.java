package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KnownValuesTest {
  private static Clustering cluster(List<String> known, String... entries) throws IOException {
    return new Clusterer().withKnownValues(known).cluster(Vocabularies.of(entries));
  }

  @Test
  void aKnownValueIsNoTypoAndNoSuggestionHoweverRare() throws IOException {
    String[] values = {"philadelphia=9000000", "philadelpia"};
    assertEquals(1, cluster(List.of(), values).clusters().list().size());
    Clustering found = cluster(List.of("philadelpia"), values);
    assertEquals(List.of(), found.accepting(Kind.SUGGESTED).clusters().list());
  }

  @Test
  void aKnownValueDrawsItsTyposEvenIfItIsAbsentAndKeepsItsTrueCount() throws IOException {
    assertEquals(
        List.of(
            new Cluster("Philadelphia", 0, List.of(new Variant("Philadelhpia", 1, 2, Kind.TYPO)))),
        cluster(List.of("Philadelphia", "Denver"), "Philadelhpia", "Boston").clusters().list());
  }

  @Test
  void aKnownSpellingNamesItsClusterThoughAnotherIsCommoner() throws IOException {
    Clusters found = cluster(List.of("New York"), "NEW YORK=5000", "new york").clusters();
    assertEquals(List.of("New York", "NEW YORK", "new york"), found.list().get(0).terms());
  }

  @Test
  void aKnownValueGivesItsAccentsToACommonerSpellingUnlessTwoCompete() throws IOException {
    Clusters found =
        cluster(List.of("Kraków", "Peña", "Péna"), "Krakow=5000", "KRAKOW", "Pena=5000").clusters();
    assertEquals(
        List.of(List.of("Kraków", "Krakow", "KRAKOW")),
        found.list().stream().map(Cluster::terms).toList());
  }

  @ParameterizedTest
  @EnumSource(Method.class)
  void noMethodMergesTwoKnownValuesButADecisionDoes(Method method) throws IOException {
    Vocabulary values = Vocabularies.of("philadelphia=9000", "philadelpia");
    Clusterer clusterer =
        new Clusterer().withMethod(method).withKnownValues(List.of("philadelphia", "philadelpia"));
    assertEquals(List.of(), clusterer.cluster(values).clusters().list());
    Decisions joined = Decisions.builder().together("philadelpia", "philadelphia").build();
    assertEquals(1, clusterer.withDecisions(joined).cluster(values).clusters().list().size());
  }
}
