package io.nearmiss.dindex.internal.search;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.RandomText;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeySorterTest {
  @Test
  void placesAreThoseOfThePlainSort() {
    KeySorter order = new KeySorter();
    for (int seed = 0; seed < 200; seed++) {
      Random random = RandomText.seeded(seed);
      long bound = 1L << random.nextInt(1, KeySorter.KEY_BITS + 1);
      long[] keys = random.longs(random.nextInt(1 << (seed % 12)), 0, bound).distinct().toArray();
      long[] sorted = Arrays.stream(keys).sorted().toArray();
      int[] places = order.places(keys, keys.length);
      for (int i = 0; i < keys.length; i++) {
        assertEquals(keys[i], sorted[places[i]], "seed " + seed);
      }
    }
  }
}
