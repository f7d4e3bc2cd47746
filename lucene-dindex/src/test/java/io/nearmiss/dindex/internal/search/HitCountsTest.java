package io.nearmiss.dindex.internal.search;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.RandomText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class HitCountsTest {
  @Test
  void aTermIsKeptOnceWhenItHasEnoughHitsWhateverCameBefore() {
    HitCounts counts = new HitCounts();
    Random random = RandomText.seeded(1);
    for (int round = 0; round < 2000; round++) {
      int first = random.nextInt(1000);
      int size = 1 + random.nextInt(round % 7 == 0 ? 300 : 20);
      int needed = 1 + random.nextInt(4);
      int[] hits = random.ints(random.nextInt(400), first, first + size).toArray();
      Map<Integer, Integer> plain = new HashMap<>();
      List<Integer> expected = new ArrayList<>();
      for (int term : hits) {
        if (plain.merge(term, 1, Integer::sum) == needed) {
          expected.add(term);
        }
      }
      counts.start(size, needed);
      int kept = counts.keepCompleted(hits, 0, hits.length);
      assertEquals(expected, Arrays.stream(hits, 0, kept).boxed().toList(), "round " + round);
    }
  }
}
