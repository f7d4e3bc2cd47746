package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SuggestionsTest {
  private static final String COMPANIES =
      "AMR Corporation|ACC Corporation|BDM Corporation|USG Corporation|GATX Corporation"
          + "|Chiron Corporation|Merrill Corporation|MERRILL CORP|Vanstar Corporation"
          + "|Seagate Technology Inc|Seagate Technology|Scopus Technology Inc|Varian Associates Inc"
          + "|Associates Varian Inc|Rockwell International|Rockwel Intl";

  private static Clustering cluster(String entries) throws IOException {
    return new Clusterer().cluster(Vocabularies.of(entries.split("\\|", -1)));
  }

  @Test
  void aListWithoutCountsIsPairedByItsRareWordsAndNotByASharedSuffix() throws IOException {
    assertEquals(
        Set.of(
            Set.of("Merrill Corporation", "MERRILL CORP"),
            Set.of("Seagate Technology Inc", "Seagate Technology"),
            Set.of("Varian Associates Inc", "Associates Varian Inc"),
            Set.of("Rockwell International", "Rockwel Intl")),
        ClossTest.members(cluster(COMPANIES).accepting(Kind.SUGGESTED).clusters()));
  }

  @Test
  void valuesThatDifferByRealWordsAreNotSuggested() throws IOException {
    String regions =
        "North Carolina=9|South Carolina=7|North Dakota=3|South Dakota=2|North Texas=2|South Jersey=2|Northern California=11|Southern California=20|Northern Virginia=8|Southern Ontario=4|Northern Ireland=3|Southern Maine=1";
    assertEquals(List.of(), cluster(regions).suggestions());
  }

  @Test
  void aKnownValueDrawsWhatIsLikeItWhetherItOccursOrNot() throws IOException {
    Clusterer knowing =
        new Clusterer().withKnownValues(List.of("Seagate Technology", "MERRILL CORP"));
    for (String absent : List.of("", "MERRILL CORP")) {
      Vocabulary.Builder names = Vocabulary.builder();
      Stream.of(COMPANIES.split("[|]", -1))
          .filter(name -> !name.equals(absent))
          .forEach(name -> names.add(name, 1));
      Clusters clusters = knowing.cluster(names.build()).accepting(Kind.SUGGESTED).clusters();
      assertEquals("Seagate Technology", clusters.canonical("Seagate Technology Inc"));
      assertEquals("MERRILL CORP", clusters.canonical("Merrill Corporation"));
    }
  }

  @Test
  void theBoldestRateStillKeepsWhatNoTypingExplains() throws IOException {
    Vocabulary cities =
        Vocabulary.builder()
            .add("Washington, DC", 90)
            .add("Washington, PA", 1)
            .add("Boston, MA", 50)
            .build();
    assertEquals(List.of(), new Clusterer().withErrorRate(0.5).cluster(cities).clusters().list());
  }

  @Test
  void onATieASlipOfTheShiftKeyIsNotTheName() throws IOException {
    assertEquals(
        "Winnipeg, MB", cluster("WInnipeg, MB|Winnipeg, MB").clusters().canonical("WInnipeg, MB"));
  }

  @Test
  void aShorteningNamesTheWordsThatItLacks() throws IOException {
    List<Suggestion> found = cluster(COMPANIES).suggestions(Set.of(Kind.SHORTENED));
    assertEquals(List.of("Seagate Technology"), found.stream().map(Suggestion::variant).toList());
    assertTrue(found.get(0).why().endsWith("only the second has \"inc\""), found.get(0).why());
  }

  @Test
  void aValueWithoutANumberDoesNotJoinTwoThatHaveDifferentOnes() throws IOException {
    Clusters clusters =
        cluster(COMPANIES + "|Orbit Office Suite|Orbit Office Suite 10|Orbit Office Suite 11")
            .accepting(Kind.SUGGESTED)
            .clusters();
    assertEquals(2, clusters.find("Orbit Office Suite").orElseThrow().terms().size());
  }

  @Test
  void loneWordsArePairedOnlyWhereCountsCannotJudgeThem() throws IOException {
    assertEquals(1, cluster("malcolm|malkolm|whitney").suggestions().size());
    assertEquals(List.of(), cluster("malcolm=90|malkolm=80|whitney").suggestions());
  }

  @Test
  void aHigherLeastConfidenceKeepsTheSurestSuggestionsUnchanged() throws IOException {
    Random random = new Random(4);
    String[] words = COMPANIES.split("[ |]", -1);
    Vocabulary.Builder names = Vocabulary.builder();
    for (int i = 0; i < 300; i++) {
      List<String> name =
          random.ints(2 + random.nextInt(3), 0, words.length).mapToObj(at -> words[at]).toList();
      names.add(String.join(" ", name), 1);
    }
    Set<Kind> kinds = Set.of(Kind.SIMILAR, Kind.SHORTENED);
    List<Suggestion> all =
        new Clusterer().withMinConfidence(0.1).cluster(names.build()).suggestions(kinds);
    assertEquals(
        all.stream().sorted(Comparator.comparingDouble(next -> -next.confidence())).toList(), all);
    List<Suggestion> surest =
        new Clusterer().withMinConfidence(0.6).cluster(names.build()).suggestions(kinds);
    assertEquals(all.stream().filter(next -> next.confidence() >= 0.6).toList(), surest);
    assertTrue(!surest.isEmpty() && surest.size() < all.size());
    assertThrows(IllegalArgumentException.class, () -> new Clusterer().withMinConfidence(1.5));
  }
}
