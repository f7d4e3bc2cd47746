package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.PrefixTree;
import io.nearmiss.dindex.internal.search.BlockSearcher;
import io.nearmiss.dindex.internal.search.ForcedPrefixWalk;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds searches by prefix to the plain distance, on random blocks. */
class PrefixTreeTest {
  /** The longer shared starts put the forks at the tree's greatest depth, and below it. */
  @ParameterizedTest
  @CsvSource({"0, 9", "0, 40", "44, 9", "60, 9"})
  void theWalkFindsEachTermOnceAtItsDistance(int sharedLength, int longestRest) throws IOException {
    ForcedPrefixWalk walk = new ForcedPrefixWalk();
    int matches = 0;
    for (int seed = 0; seed < 12; seed++) {
      Random random = RandomText.seeded(seed);
      RandomText texts = new RandomText(random);
      String shared = texts.text(sharedLength, sharedLength);
      List<String> values = new ArrayList<>();
      for (String rest : texts.family(sharedLength == 0 ? 500 : 120, 0, longestRest)) {
        values.add(texts.edit(shared, random.nextInt(8) / 7) + rest);
      }
      try (TestIndex index = indexOf(values)) {
        for (int round = 0; round < 24; round++) {
          int edits = random.nextInt(round == 0 ? BlockSearcher.MAX_PREFIX_EDITS + 1 : 4);
          String text = texts.edit(startOf(texts.pick(values), random), random.nextInt(edits + 2));
          PlainDistance plain = PlainDistance.unit(random.nextBoolean(), false);
          Tolerance tolerance = Tolerance.radius(edits).measuredBy(plain.product()).asPrefix();
          Map<String, Integer> expected = scan(values, plain, text, edits);
          assertEquals(
              expected,
              walk.search(blockOf(index), new Target(text, tolerance), edits),
              text + " ~" + edits);
          matches += expected.size();
        }
      }
    }
    assertTrue(matches > 1000, "only " + matches + " matches were tried");
  }

  @Test
  void numbersBeyondTwoBytesAreKeptInTheTreeAndInKeyTables() throws IOException {
    Random random = RandomText.seeded(1);
    RandomText texts = new RandomText(random, "abcdefghijklmnopqrstuvwxyz".codePoints().toArray());
    List<String> values =
        IntStream.range(0, 70_000).mapToObj(i -> texts.text(7, 7)).distinct().toList();
    assertTrue(values.size() > 1 << Short.SIZE);
    try (TestIndex index = indexOf(values)) {
      TermSearcher searcher = new TermSearcher(index.reader, TestIndex.FIELD);
      List<String> sorted = values.stream().sorted().toList();
      for (int round = 0; round < 6; round++) {
        int edits = 1 + round % 2;
        String text = texts.edit(sorted.get(sorted.size() - 1 - random.nextInt(3000)), edits);
        Map<String, Integer> byPrefix = scan(values, PlainDistance.LEVENSHTEIN, text, edits);
        assertEquals(
            byPrefix, distances(searcher.within(text, Tolerance.radius(edits).asPrefix())));
        // A term that is near as a whole is near by its prefix.
        byPrefix.replaceAll((term, distance) -> PlainDistance.LEVENSHTEIN.between(text, term));
        byPrefix.values().removeIf(distance -> distance > edits);
        assertEquals(byPrefix, distances(searcher.within(text, edits)));
      }
    }
  }

  @Test
  void manyTermsThatForkBelowTheTreeAreLeftToTheDictionary() throws IOException {
    String folder = "a/".repeat(PrefixTree.MAX_DEPTH);
    List<String> values = IntStream.range(0, 5000).mapToObj(i -> folder + i).toList();
    try (TestIndex index = indexOf(values)) {
      assertNull(blockOf(index).prefixTree);
      List<Neighbor> found =
          new TermSearcher(index.reader, TestIndex.FIELD)
              .within(folder + "4321", Tolerance.radius(1).asPrefix());
      assertEquals(scan(values, PlainDistance.LEVENSHTEIN, folder + "4321", 1), distances(found));
    }
  }

  /** Mostly a long start, which reaches the forks. */
  private static String startOf(String value, Random random) {
    int length = value.codePointCount(0, value.length());
    int dropped = random.nextInt(1 + random.nextInt(length + 1));
    return value.substring(0, value.offsetByCodePoints(0, length - dropped));
  }

  private static Map<String, Integer> scan(
      List<String> values, PlainDistance plain, String text, int edits) {
    Map<String, Integer> found = new HashMap<>();
    values.forEach(value -> found.put(value, plain.toNearestPrefix(text, value)));
    found.values().removeIf(distance -> distance > edits);
    return found;
  }

  private static Map<String, Integer> distances(List<Neighbor> neighbors) {
    Map<String, Integer> distances = new HashMap<>();
    neighbors.forEach(neighbor -> distances.put(neighbor.term(), neighbor.distance()));
    return distances;
  }

  private static TestIndex indexOf(List<String> values) throws IOException {
    SidecarCodec codec = new SidecarCodec().with(TestIndex.FIELD, DIndexSection.FASTEST);
    return TestIndex.of(new ByteBuffersDirectory(), codec, values, 1);
  }

  private static Block blockOf(TestIndex index) throws IOException {
    SegmentTerms terms = SegmentTerms.of(index.reader.leaves().get(0).reader(), TestIndex.FIELD);
    return (Block) terms.await(DIndexSection.FASTEST, Deadline.INTERRUPTS).detach().get(0);
  }
}
