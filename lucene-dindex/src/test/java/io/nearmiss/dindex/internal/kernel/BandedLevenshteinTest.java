package io.nearmiss.dindex.internal.kernel;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.PlainDistance;
import io.nearmiss.dindex.RandomText;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BandedLevenshteinTest {
  @Test
  void nearAndFarPairsHaveTheDistanceOfTheWholeTable() {
    for (int seed = 0; seed < 120; seed++) {
      Random random = RandomText.seeded(seed);
      RandomText texts = new RandomText(random);
      String first = texts.text(0, 600);
      String second =
          switch (seed % 3) {
            case 0 -> texts.edit(first, random.nextInt(200));
            case 1 -> texts.text(0, 150) + first.substring(0, first.length() * 3 / 4);
            default -> texts.text(0, 600);
          };
      int expected = PlainDistance.LEVENSHTEIN.between(first, second);
      assertEquals(expected, BandedLevenshtein.between(first, second), "seed " + seed);
      assertEquals(expected, EditDistance.LEVENSHTEIN.between(second, first), "seed " + seed);
      int limit = random.nextInt(2 * expected + 1);
      assertEquals(
          Math.min(expected, limit + 1),
          Math.min(EditDistance.LEVENSHTEIN.between(first, second, limit), limit + 1));
    }
  }

  @Test
  void stringsTooLongForAWholeTableAreMeasured() {
    String middle = new RandomText(new Random(1), new int[] {'a', 'b'}).text(500_000, 500_000);
    assertEquals(2, EditDistance.LEVENSHTEIN.between("x" + middle, middle + "y"));
  }
}
