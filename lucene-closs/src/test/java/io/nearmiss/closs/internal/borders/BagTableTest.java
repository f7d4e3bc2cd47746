package io.nearmiss.closs.internal.borders;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.closs.gram.PlainBags;
import io.nearmiss.closs.gram.QGramBag;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BagTableTest {
  @Test
  void overlapsAreThoseOfThePaper() {
    assertEquals(6, new QGramBag("annie", 2).size());
    assertEquals(4, overlap("annie", "anne"));
    assertEquals(2, overlap("annie", "diane"));
    assertEquals(2, overlap("any", "annie"));
    assertEquals(2, overlap("any", "amy"));
  }

  @Test
  void repeatedGramsOverlapRepeatedlyAndPaddingIsNoText() {
    assertEquals(4, overlap("aaa", "aaaaa"));
    assertEquals(0, overlap("c#a$5", "a"));
  }

  @Test
  void graphsAndNeighborhoodsEqualTheDefinitions() throws IOException {
    for (int seed = 0; seed < 12; seed++) {
      Random random = new Random(seed);
      int q = 1 + seed % 4;
      int longest = seed % 3 == 0 ? 50 : 9;
      List<String> terms =
          Stream.generate(() -> PlainBags.word(random, longest))
              .limit(1 + random.nextInt(900))
              .toList();
      BagTable.Overlaps overlaps = new BagTable(terms, q, Deadline.INTERRUPTS).newOverlaps();
      for (int i = 0; i < 8; i++) {
        String centre =
            i % 2 == 0 ? terms.get(random.nextInt(terms.size())) : PlainBags.word(random, longest);
        assertEquals(PlainBags.graph(centre, terms, q), overlaps.countFor(centre).graph());
        int[] plain = terms.stream().mapToInt(t -> PlainBags.overlap(centre, t, q)).toArray();
        for (int overlap = 1; overlap < longest + 6; overlap++) {
          int least = overlap;
          assertArrayEquals(
              IntStream.range(0, plain.length).filter(t -> plain[t] >= least).toArray(),
              overlaps.atLeast(least));
        }
      }
    }
  }

  private static int overlap(String a, String b) {
    return new QGramBag(a, 2).overlap(new QGramBag(b, 2));
  }
}
