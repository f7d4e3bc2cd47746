package io.nearmiss.closs.internal.typos;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.Vocabularies;
import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.pairs.Surroundings;
import io.nearmiss.closs.internal.pairs.WordPairs;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PairsAndBoundsTest {
  @Test
  void pairsEqualAComparisonOfAllWords() throws IOException {
    assertPlainSurroundings(Vocabularies.withTypos(new Random(5), 300));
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
    TermTable.Builder builder = new TermTable.Builder();
    counts.forEach(builder::add);
    TermTable words = builder.build();
    Workers workers = new Workers(Workers.NEW_THREADS, 2, (stage, done, total) -> {});
    WordPairs pairs = new WordPairs(words, workers);
    TypoRule rule = TypoRule.learn(words, pairs, workers);
    for (int ord = 0; ord < words.size(); ord++) {
      String word = words.term(ord);
      long count = words.count(ord);
      Surroundings expected = plainSurroundings(words, ord);
      Surroundings found = pairs.around(ord, 0);
      assertEquals(expected.crowd(), found.crowd(), word);
      assertEquals(
          expected.commoner().stream().filter(near -> hasAForm(word, near)).sorted().toList(),
          found.commoner().stream().filter(near -> hasAForm(word, near)).sorted().toList(),
          word);
      for (Evidence evidence : rule.centres(word, count, expected, Double.NEGATIVE_INFINITY)) {
        long needed =
            rule.leastCentreCount(pairs.length(ord), count, found.crowd(), evidence.total());
        assertTrue(needed <= evidence.centre().count(), evidence::toString);
      }
    }
  }

  private static Surroundings plainSurroundings(TermTable words, int ord) {
    String word = words.term(ord);
    List<Neighbor> all = new ArrayList<>();
    for (int i = 0; i < words.size() && PairLimits.mayBeTypo(word); i++) {
      String other = words.term(i);
      all.add(new Neighbor(other, PairLimits.EDITS.between(word, other), words.count(i)));
    }
    return Surroundings.of(word, words.count(ord), all);
  }

  private static boolean hasAForm(String word, Neighbor centre) {
    Slip slip = Slip.between(word, centre.term());
    return centre.distance() == 1 || (slip != null && slip.ofTwoEdits() != null);
  }
}
