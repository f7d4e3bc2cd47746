package io.nearmiss.closs.internal.likeness;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.EditDistance;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WordSimilarityTest {
  private static final EditDistance PLAIN = EditDistance.LEVENSHTEIN.withTranspositions();

  private static float similarity(String one, String other) {
    return WordSimilarity.of(RowWord.of(one, 0, false, ' '), RowWord.of(other, 0, false, ' '));
  }

  @Test
  void theShortcutsGiveWhatThePlainTableDoes() {
    Random random = new Random(1);
    for (int i = 0; i < 20_000; i++) {
      int length = 1 + random.nextInt(i % 20 == 0 ? 63 : 9);
      String shorter = "p" + word(random, length - 1 - random.nextInt(Math.min(3, length)));
      String longer = "q" + word(random, length);
      int edits = PLAIN.between(shorter, longer);
      assertEquals(edits, WordSimilarity.edits(shorter, longer), shorter + " " + longer);
      int kept = longer.length() - edits;
      float expected = kept < 0.6f * longer.length() ? 0 : kept / (float) longer.length();
      assertEquals(expected, similarity(longer, shorter), shorter + " " + longer);
    }
  }

  private static String word(Random random, int length) {
    return random
        .ints(length, 'a', 'd')
        .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
        .toString();
  }

  @Test
  void shortFormsKeepTheFirstLetterAndTheOrder() {
    assertEquals(0.8f, similarity("corp", "corporation"));
    assertEquals(0.6f, similarity("blvd", "boulevard"));
    assertEquals(0.6f, similarity("joseph", "j"));
    assertEquals(0, similarity("bdvl", "boulevard"));
    assertEquals(0, similarity("lvd", "boulevard"));
  }

  @Test
  void unequalNumbersAreNotSimilar() {
    assertEquals(0, similarity("2012", "2013"));
    assertEquals(0, similarity("xvii", "xviii"));
  }
}
