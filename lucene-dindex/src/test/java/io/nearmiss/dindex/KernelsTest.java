package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Random;
import org.junit.jupiter.api.Test;

class KernelsTest {
  @Test
  void thePapersExamplesHold() {
    assertEquals(2, EditDistance.LEVENSHTEIN.between("lenght", "length"));
    assertEquals(1, EditDistance.LEVENSHTEIN.between("sting", "string"));
    assertEquals(6, EditDistance.LEVENSHTEIN.between("application", "applet"));
  }

  @Test
  void transpositionsAreCountedAsLuceneCountsThem() {
    EditDistance distance = EditDistance.LEVENSHTEIN.withTranspositions();
    assertEquals(1, distance.between("no", "on"));
    assertEquals(3, distance.between("no", "own"));
  }

  @Test
  void everyKernelEqualsThePlainTableUpToItsLimit() {
    Diagonals diagonals = new Diagonals();
    BitParallel bitParallel = new BitParallel();
    for (int seed = 0; seed < 6000; seed++) {
      Random random = RandomText.seeded(seed);
      RandomText texts = new RandomText(random);
      String query = texts.text(1, new int[] {4, 20, 70, 140, 270}[seed % 5]);
      String term =
          random.nextInt(4) == 0
              ? texts.text(1, 2 * query.length())
              : texts.edit(query, random.nextInt(2 + query.length() / 2));
      boolean swaps = random.nextBoolean();
      PlainDistance plain = PlainDistance.unit(swaps, false);
      int exact = plain.between(query, term);
      int m = Unit.CODE_POINT.count(query);
      int n = Unit.CODE_POINT.count(term);
      int[] frequencies = new int[term.codePoints().max().orElse(0) + 1];
      term.codePoints().forEach(c -> frequencies[c]++);
      for (int c = 0; seed % 7 == 0 && c < frequencies.length; c++) {
        frequencies[c]++;
      }
      Alphabet alphabet = Alphabet.of(frequencies);
      byte[] q = encode(alphabet, query);
      byte[] t = encode(alphabet, term);
      bitParallel.aim(q, 0, m, alphabet.size(), alphabet.shift, swaps);
      for (int limit : new int[] {exact - 1, exact, exact + 1, random.nextInt(300)}) {
        if (limit < Math.abs(m - n) || n == 0) {
          continue;
        }
        int expected = Math.min(exact, limit + 1);
        String where = "seed " + seed + ", limit " + limit;
        assertEquals(expected, Math.min(limit + 1, bitParallel.distance(t, 0, n, limit)), where);
        assertEquals(
            expected, diagonals.distance(q, 0, m, t, 0, n, alphabet.shift, swaps, limit), where);
        int byTable = new DistanceTable(query, plain.product()).distanceTo(term, limit);
        assertEquals(expected, Math.min(limit + 1, byTable), where);
      }
    }
  }

  private static byte[] encode(Alphabet alphabet, String text) {
    int[] codes = text.codePoints().toArray();
    byte[] symbols = new byte[(codes.length << alphabet.shift) + Symbols.PADDING];
    alphabet.encode(codes, codes.length, symbols, 0);
    return symbols;
  }
}
