package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import org.apache.lucene.index.DirectoryReader;
import org.junit.jupiter.api.Test;

class TypoModelTest {
  @Test
  void pairsEqualAComparisonOfAllWords() throws IOException {
    Vocabulary words = Vocabulary.of(Words.withTypos(new Random(5), 300));
    try (Workers workers = new Workers(2, Progress.NONE)) {
      WordPairs pairs = new WordPairs(words, workers);
      for (int i = 0; i < words.size(); i++) {
        assertPlainSurroundings(words, i, pairs);
      }
    }
  }

  @Test
  void pairsAreFoundAcrossBandsOfLengths() throws IOException {
    Vocabulary words = Vocabulary.of(Words.withTypos(new Random(6), 20_000));
    assertTrue(words.size() > 25_000);
    try (Workers workers = new Workers(2, Progress.NONE)) {
      WordPairs pairs = new WordPairs(words, workers);
      for (int i = 0; i < words.size(); i += 997) {
        assertPlainSurroundings(words, i, pairs);
      }
    }
  }

  private static void assertPlainSurroundings(Vocabulary words, int place, WordPairs pairs) {
    String word = words.term(place);
    List<Neighbor> all = new ArrayList<>();
    for (int i = 0; i < words.size() && WordPairs.isJudged(word); i++) {
      String other = words.term(i);
      all.add(new Neighbor(other, WordPairs.EDITS.between(word, other), words.count(i)));
    }
    Surroundings expected = Surroundings.of(word, words.count(place), all);
    assertEquals(expected.crowd(), pairs.around(place).crowd());
    assertEquals(Set.copyOf(expected.commoner()), Set.copyOf(pairs.around(place).commoner()));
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
