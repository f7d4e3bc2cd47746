package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.lucene.index.DirectoryReader;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TypoModelTest {
  @Test
  void pairsEqualAComparisonOfAllWords() throws IOException {
    assertPlainSurroundings(Words.withTypos(new Random(5), 300));
  }

  /** Over few letters, random edits often amount to moves, swaps and doublings. */
  @ParameterizedTest
  @ValueSource(strings = {"ab", "abcd", "aé𐐨1-"})
  void pairsOfEveryFormAreFoundAtEveryLength(String alphabet) throws IOException {
    Random random = new Random(6);
    int[] letters = alphabet.codePoints().toArray();
    Map<String, Long> counts = new HashMap<>();
    for (int length : new int[] {3, 4, 5, 6, 7, 8, 9, 10, 12, 63, 64, 65}) {
      List<String> centre =
          random
              .ints(length, 0, letters.length)
              .mapToObj(i -> Character.toString(letters[i]))
              .toList();
      for (int i = 0; i < (length < 20 ? 90 : 20); i++) {
        List<String> typo = new ArrayList<>(centre);
        for (int edits = 1 + random.nextInt(2); edits > 0; edits--) {
          int at = random.nextInt(typo.size() - 1);
          String letter = centre.get(random.nextInt(length));
          switch (random.nextInt(4)) {
            case 0 -> typo.add(at + random.nextInt(3), letter);
            case 1 -> typo.set(at + random.nextInt(2), letter);
            case 2 -> typo.remove(at + random.nextInt(2));
            default -> Collections.swap(typo, at, at + 1);
          }
        }
        counts.put(String.join("", typo), 1L << random.nextInt(10));
      }
      counts.put(String.join("", centre), 1_000_000L);
    }
    assertPlainSurroundings(counts);
  }

  private static void assertPlainSurroundings(Map<String, Long> counts) throws IOException {
    Vocabulary words = Vocabulary.of(counts);
    try (Workers workers = new Workers(2, Progress.NONE)) {
      WordPairs pairs = new WordPairs(words, workers);
      TypoModel model = TypoModel.learn(words, pairs, workers);
      for (int place = 0; place < words.size(); place++) {
        String word = words.term(place);
        long count = words.count(place);
        Surroundings expected = plainSurroundings(words, place);
        Surroundings found = pairs.around(place, 0);
        assertEquals(expected.crowd(), found.crowd(), word);
        assertEquals(
            expected.commoner().stream().filter(near -> hasAForm(word, near)).sorted().toList(),
            found.commoner().stream().filter(near -> hasAForm(word, near)).sorted().toList(),
            word);
        for (Evidence evidence : model.centres(word, count, expected, Double.NEGATIVE_INFINITY)) {
          long needed =
              model.leastCentreCount(pairs.length(place), count, found.crowd(), evidence.total());
          assertTrue(needed <= evidence.centre().count(), evidence::toString);
        }
      }
    }
  }

  private static Surroundings plainSurroundings(Vocabulary words, int place) {
    String word = words.term(place);
    List<Neighbor> all = new ArrayList<>();
    for (int i = 0; i < words.size() && WordPairs.isJudged(word); i++) {
      String other = words.term(i);
      all.add(new Neighbor(other, WordPairs.EDITS.between(word, other), words.count(i)));
    }
    return Surroundings.of(word, words.count(place), all);
  }

  private static boolean hasAForm(String word, Neighbor centre) {
    Slip slip = Slip.between(word, centre.term());
    return centre.distance() == 1 || (slip != null && slip.ofTwoEdits() != null);
  }

  @Test
  void oneWordsGroupFromAnIndexIsItsClusterInTheWholeVocabulary() throws IOException {
    for (int seed = 0; seed < 3; seed++) {
      Random random = new Random(seed);
      Map<String, Long> counts = Words.withTypos(random, 400);
      double threshold = Clusterer.DEFAULT_THRESHOLD - 3 * seed;
      Clusters clusters =
          new Clusterer().withThreshold(threshold).cluster(Vocabulary.of(counts)).clusters();
      assertTrue(clusters.list().size() > 20);
      try (DirectoryReader reader = Words.index(counts, 1 + seed, random)) {
        TermSearcher field = new TermSearcher(reader, "word").withWeights("count");
        TypoModel model = TypoModel.learn(field).withThreshold(threshold);
        for (String word : counts.keySet()) {
          assertEquals(clusters.find(word), model.groupOf(field, word), word);
        }
      }
    }
  }

  @Test
  void anUnseenWordFindsItsGroupWithAModelOfAnEarlierReader() throws IOException {
    TypoModel model = TypoModel.learn(Words.of("lemon=500"));
    Map<String, Long> later = Map.of("lemon", 500L, "receive", 900L, "recieve", 2L);
    try (DirectoryReader reader = Words.index(later, 2, new Random(0))) {
      TermSearcher field = new TermSearcher(reader, "word").withWeights("count");
      assertEquals(
          List.of("receive", "recieve", "receeive"),
          model.groupOf(field, "receeive").orElseThrow().terms());
      assertEquals(Optional.empty(), model.groupOf(field, "demon"));
      assertEquals(Optional.empty(), model.groupOf(field, ""));
    }
  }
}
