package io.nearmiss.dindex.internal.kernel;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.PlainDistance;
import io.nearmiss.dindex.RandomText;
import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KernelsTest {
  @Test
  void everyKernelEqualsThePlainTableUpToItsLimit() {
    Diagonals diagonals = new Diagonals();
    BitSlices slices = new BitSlices();
    for (int seed = 0; seed < 600; seed++) {
      Random random = RandomText.seeded(seed);
      RandomText texts = new RandomText(random);
      int longest = new int[] {3, 8, 20, 70, 200}[seed % 5];
      String text = texts.text(0, longest);
      List<String> terms = new ArrayList<>();
      for (int count = 1 + random.nextInt(longest > 20 ? 16 : TermBatch.CAPACITY);
          count > 0;
          count--) {
        terms.add(
            random.nextInt(4) == 0
                ? texts.text(0, 2 * longest)
                : texts.edit(text, random.nextInt(2 + longest / 4)));
      }
      PlainDistance plain = PlainDistance.unit(random.nextBoolean(), false);
      int[] exact = terms.stream().mapToInt(term -> plain.between(text, term)).toArray();
      Alphabet alphabet = alphabetOf(String.join("", terms), seed % 7 == 0);
      EncodedQuery query = queryOf(text, plain, alphabet);
      TermBatch batch = batchOf(terms, alphabet);
      slices.setQuery(query);
      for (int limit : new int[] {0, Math.max(0, exact[0] - 1), exact[0], random.nextInt(300)}) {
        slices.measure(batch, limit);
        for (int i = 0; i < exact.length; i++) {
          int expected = Math.min(exact[i], limit + 1);
          String where = "seed " + seed + ", limit " + limit + ", term " + i;
          assertEquals(expected, batch.edits[i], where);
          assertEquals(
              expected,
              diagonals.distance(query, batch.bytes, batch.starts[i], batch.lengths[i], limit),
              where);
          int byTable = plain.product().between(text, terms.get(i), limit);
          assertEquals(expected, Math.min(limit + 1, byTable), where);
        }
      }
    }
  }

  @Test
  void aNarrowingBandLosesNoTermAtItsLimit() {
    BitSlices slices = new BitSlices();
    for (int seed = 0; seed < 400; seed++) {
      Random random = RandomText.seeded(seed);
      RandomText texts = new RandomText(random);
      String text = texts.text(20, 90);
      // Strangers and shifted copies, whose best paths stray far from the main diagonal.
      List<String> terms = new ArrayList<>();
      for (int count = 1 + random.nextInt(12); count > 0; count--) {
        int cut = text.offsetByCodePoints(0, random.nextInt(20));
        terms.add(
            switch (random.nextInt(3)) {
              case 0 -> texts.text(0, 100);
              case 1 -> texts.edit(text.substring(cut) + texts.text(0, 25), random.nextInt(9));
              default ->
                  texts.edit(
                      texts.text(0, 25)
                          + text.substring(
                              0, text.offsetByCodePoints(text.length(), -random.nextInt(20))),
                      random.nextInt(9));
            });
      }
      PlainDistance plain = PlainDistance.unit(random.nextBoolean(), false);
      int[] exact = terms.stream().mapToInt(term -> plain.between(text, term)).toArray();
      Alphabet alphabet = alphabetOf(String.join("", terms), false);
      TermBatch batch = batchOf(terms, alphabet);
      slices.setQuery(queryOf(text, plain, alphabet));
      for (int limit : exact) {
        slices.measure(batch, limit);
        assertArrayEquals(
            Arrays.stream(exact).map(distance -> Math.min(distance, limit + 1)).toArray(),
            Arrays.copyOf(batch.edits, exact.length),
            "seed " + seed + ", limit " + limit);
      }
    }
  }

  private static EncodedQuery queryOf(String text, PlainDistance plain, Alphabet alphabet) {
    EncodedQuery query = new EncodedQuery();
    query.set(text, text.codePointCount(0, text.length()), plain.swaps(), alphabet);
    return query;
  }

  private static TermBatch batchOf(List<String> terms, Alphabet alphabet) {
    TermBatch batch = new TermBatch();
    for (String term : terms) {
      int[] codes = term.codePoints().toArray();
      int start = batch.add(codes.length, alphabet.shift);
      alphabet.encode(codes, codes.length, batch.bytes, start);
    }
    return batch;
  }

  /** The text's code points, and on request all below them, for wider symbols. */
  private static Alphabet alphabetOf(String text, boolean padded) {
    int[] frequencies = new int[text.codePoints().max().orElse(0) + 1];
    Arrays.fill(frequencies, padded ? 1 : 0);
    text.codePoints().forEach(c -> frequencies[c]++);
    return Alphabet.of(frequencies);
  }
}
