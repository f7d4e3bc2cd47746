package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.lucene.index.DirectoryReader;
import org.junit.jupiter.api.Test;

class TypoModelTest {
  @Test
  void oneWordsGroupFromAnIndexIsItsClusterInTheWholeVocabulary() throws IOException {
    for (int seed = 0; seed < 3; seed++) {
      Random random = new Random(seed);
      Map<String, Long> counts = Vocabularies.withTypos(random, 400);
      double threshold = Clusterer.DEFAULT_THRESHOLD - 3 * seed;
      Clusters clusters =
          new Clusterer().withThreshold(threshold).cluster(Vocabulary.of(counts)).clusters();
      assertTrue(clusters.list().size() > 20);
      try (DirectoryReader reader = Vocabularies.index(counts, 1 + seed, random)) {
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
    TypoModel model = TypoModel.learn(Vocabularies.of("lemon=500"));
    Map<String, Long> later = Map.of("lemon", 500L, "receive", 900L, "recieve", 2L);
    try (DirectoryReader reader = Vocabularies.index(later, 2, new Random(0))) {
      TermSearcher field = new TermSearcher(reader, "word").withWeights("count");
      assertEquals(
          List.of("receive", "recieve", "receeive"),
          model.groupOf(field, "receeive").orElseThrow().terms());
      assertEquals(Optional.empty(), model.groupOf(field, "demon"));
      assertEquals(Optional.empty(), model.groupOf(field, ""));
    }
  }
}
