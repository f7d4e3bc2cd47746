package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.apache.lucene.index.DirectoryReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalibrationTest {
  private static final String CITIES =
      "birmingham|dothan|boaz|florence|opp|luverne|gadsden|sheffield|fort payne|oneonta|alabaster"
          + "|huntsville|ozark|montgomery|opelika|wedowee|elba|cullman|andalusia|anniston|centre"
          + "|sylacauga|valley|georgiana|hamilton|enterprise|jasper|decatur|clanton|thomasville"
          + "|mobile|winfield|fayette|prattville|guntersville|anchorage|soldotna|bethel|juneau|selma";

  /** Forty cities that occur 75 times each, and some more entries. */
  private static Vocabulary column(String entries) {
    return Vocabularies.of((CITIES.replace("|", "=75|") + "=75|" + entries).split("\\|", -1));
  }

  private static Clustering cluster(String entries) throws IOException {
    return new Clusterer().cluster(column(entries));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "birmingham|birminghxm",
        "Birmingham=90|Birminghxm",
        "fort payne|fortpayne=2",
        "fort payne|fort pxyne",
        "montgomery|montg0mery",
        "cullman regional medical center=24|cullmxn regionxl medicxl center",
        "4370 west main street=16|4370xwestxmainxstreet",
        "1010 lay dam road=24|1x10 lay dam road"
      })
  void anObviousTypoIsMergedWhereValuesAreNotAlikeByChance(String entries) throws IOException {
    String[] values = entries.replaceAll("=\\d+", "").split("\\|", -1);
    assertEquals(values[0], cluster(entries).clusters().canonical(values[1]));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "austin=75|tustin",
        "boston=75|bolton",
        "boston=75|houston",
        "london=75|lindon",
        "tampa=75|nampa",
        "annapolis=9|kannapolis",
        "gainesville=9|painesville"
      })
  void aRarePlaceBesideACommonOneIsLeftAlone(String entries) throws IOException {
    assertEquals(List.of(), cluster(entries).clusters().list());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "north carolina=900|south carolina",
        "australia=200|austria",
        "vitamin c chewable tablets=900|vitamin d chewable tablets",
        "springfield il=900|springfield in",
        "conference room 101=900|conference room 102",
        "conference room 101=900|conference room 10a",
        "conference room 12=900|conference room 12b",
        "conference room 1 2=900|conference room 12",
        "television kdl52vxa4100=900|television kdl52vxb4100",
        "super bowl xxxviii=900|super bowl xxxvii",
        "michael jackson=900|michael jackson jr",
        "programming in c=900|programming in c#",
        "https://shop.example/address=900|https://shop.example/addrxss",
        "joan baez=9|john robertson=900|joan robertson",
        "são paulo=900|sao paulo"
      })
  void whatCarriesMeaningStaysApartEvenInAColumnFullOfTypos(String entries) throws IOException {
    List<String> typos = new ArrayList<>();
    for (String city : CITIES.split("\\|", -1)) {
      typos.add(city.substring(0, 2) + 'x' + city.substring(3));
      typos.add('x' + city.substring(1, city.length() - 1) + 'x');
    }
    Clusters clusters = cluster(String.join("|", typos) + "|" + entries).clusters();
    assertEquals("dothan", clusters.canonical("doxhan"));
    String rare = entries.substring(entries.lastIndexOf('|') + 1);
    assertEquals(rare, clusters.canonical(rare));
  }

  @Test
  void theSameTypoIsLeftAloneWhereCommonValuesAreAsAlike() throws IOException {
    StringBuilder crowd = new StringBuilder("birminghxm");
    for (String city : CITIES.split("\\|", -1)) {
      String rest = city.substring(3);
      crowd.append('|').append(city, 0, 2).append('q').append(rest).append("=75");
      crowd.append("|newtown").append(city);
    }
    assertEquals(List.of(), cluster(crowd.toString()).clusters().list());
  }

  @Test
  void aLowerErrorRateOrAThresholdHoldsTheMethodBack() throws IOException {
    Vocabulary cities = column("birminghxm");
    assertEquals(List.of(), new Clusterer().withErrorRate(0.001).cluster(cities).clusters().list());
    assertEquals(List.of(), new Clusterer().withThreshold(14).cluster(cities).clusters().list());
    Clusterer both = new Clusterer().withThreshold(14).withErrorRate(Clusterer.DEFAULT_ERROR_RATE);
    assertEquals(1, both.cluster(cities).clusters().list().size());
    for (double rate : new double[] {0, -1, 0.6, Double.NaN}) {
      assertThrows(IllegalArgumentException.class, () -> new Clusterer().withErrorRate(rate));
    }
  }

  @Test
  void typosThatRepeatInALongTableAreNotTakenForRightValues() throws IOException {
    Vocabulary.Builder table = Vocabulary.builder();
    for (String city : CITIES.split("\\|", -1)) {
      table.add(city, 20_000).add(city.substring(0, 2) + 'x' + city.substring(3), 12);
    }
    assertEquals("dothan", new Clusterer().cluster(table.build()).clusters().canonical("doxhan"));
  }

  @Test
  void theReasonGivesTheRateOfChance() throws IOException {
    Clustering found = cluster("birminghxm|boston=75|bolton");
    String why = found.why("birminghxm");
    assertTrue(why.matches(".*one edit from \"birmingham\" .75.*about \\d of 100.*allows 20"), why);
    why = found.explain("bolton").neighbors().get(0).why();
    assertTrue(why.matches(".*as a whole.*about [2-9]\\d of 100.*"), why);
  }

  @Test
  void aLongValueThatAgreesBesidesOneWordNeedsLessEvidenceForThatWord() throws IOException {
    Vocabulary.Builder names = Vocabulary.builder();
    for (String city : CITIES.split("\\|", -1)) {
      names.add(city + " observatory", 1);
    }
    names.add("national radio astronomy observatory", 1);
    names.add("national radio astronomy observxtory", 1);
    Clustering found = new Clusterer().cluster(names.build());
    assertTrue(found.why("national radio astronomy observxtory").contains("value agrees"));
    assertEquals(
        List.of(), new Clusterer().withThreshold(14).cluster(names.build()).clusters().list());
  }

  @Test
  void groupsFromAnIndexAreTheCalibratedClusters() throws IOException {
    for (int seed = 0; seed < 3; seed++) {
      Random random = new Random(seed);
      Map<String, Long> counts = sparseWordsWithTypos(random, seed == 2 ? 14 : 7);
      double rate = Clusterer.DEFAULT_ERROR_RATE * (1 + seed);
      Vocabulary words = Vocabulary.of(counts);
      Clusters clusters = new Clusterer().withErrorRate(rate).cluster(words).clusters();
      Clusters fixed = new Clusterer().withThreshold(14).cluster(words).clusters();
      assertNotEquals(fixed.list(), clusters.list());
      try (DirectoryReader reader = Vocabularies.index(counts, 1 + seed, random)) {
        TermSearcher field = new TermSearcher(reader, "word").withWeights("count");
        TypoModel model = TypoModel.learn(field).withErrorRate(rate);
        for (String word : counts.keySet()) {
          assertEquals(clusters.find(word), model.groupOf(field, word), word);
        }
      }
    }
  }

  /** Each word has typos of up to three edits, and some of those have their own. */
  private static Map<String, Long> sparseWordsWithTypos(Random random, int countBits) {
    Map<String, Long> counts = new TreeMap<>();
    for (int i = 0; i < 150; i++) {
      StringBuilder word = new StringBuilder();
      random.ints(4 + random.nextInt(12), 'a', 'm').forEach(word::appendCodePoint);
      for (long count = 1L << random.nextInt(countBits);
          count > 0;
          count = count == 1 ? 0 : Math.max(1, count >> (2 + random.nextInt(14)))) {
        counts.merge(word.toString(), count, Long::sum);
        for (int edits = 1 + random.nextInt(1 + word.length() / 5); edits > 0; edits--) {
          int at = random.nextInt(word.length());
          String typed = random.nextInt(4) == 0 ? "" : Character.toString(random.nextInt('a', 'z'));
          word.replace(at, at + (word.length() > 3 ? random.nextInt(2) : 0), typed);
        }
      }
    }
    return counts;
  }
}
