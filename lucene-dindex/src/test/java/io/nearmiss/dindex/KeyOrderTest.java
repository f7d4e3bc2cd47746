package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeyOrderTest {
  @Test
  void placesAreThoseOfThePlainSort() {
    KeyOrder order = new KeyOrder();
    for (int seed = 0; seed < 200; seed++) {
      Random random = RandomText.seeded(seed);
      long bound = 1L << random.nextInt(1, KeyOrder.KEY_BITS + 1);
      long[] keys = random.longs(random.nextInt(1 << (seed % 12)), 0, bound).distinct().toArray();
      long[] sorted = Arrays.stream(keys).sorted().toArray();
      int[] places = order.places(keys, keys.length);
      for (int i = 0; i < keys.length; i++) {
        assertEquals(keys[i], sorted[places[i]], "seed " + seed);
      }
    }
  }
}
