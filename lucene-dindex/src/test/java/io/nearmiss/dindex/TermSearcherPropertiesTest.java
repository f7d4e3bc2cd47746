package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.Term;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Search and join against a plain scan, over random terms, distances and states of the index. */
class TermSearcherPropertiesTest {
  /** Count, shortest and longest. */
  private static final int[][] SHAPES = {{900, 0, 6}, {900, 6, 9}, {300, 12, 40}, {60, 60, 140}};

  private final long budget = SidecarCache.budget();

  static IntStream seeds() {
    return IntStream.range(0, 64);
  }

  @AfterEach
  void restoreBudget() {
    SidecarCache.setBudget(budget);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void rangeAndNearestEqualThePlainScan(int seed) throws IOException {
    Random random = RandomText.seeded(seed);
    RandomText texts = new RandomText(random);
    int[] shape = SHAPES[seed % SHAPES.length];
    List<String> values = texts.family(shape[0], shape[1], shape[2]);
    // With no room, a segment that has no side-car is searched through its dictionary.
    SidecarCache.setBudget(random.nextBoolean() ? 0 : budget);
    try (TestIndex index = TestIndex.random(random, values)) {
      TermSearcher searcher = index.searcher();
      for (int round = 0; round < 10; round++) {
        String query = texts.edit(texts.pick(values), random.nextInt(5));
        PlainDistance plain = distance(random, texts);
        boolean asPrefix = !plain.words() && random.nextInt(8) == 0;
        List<Neighbor> all =
            index.scan(t -> asPrefix ? plain.toNearestPrefix(query, t) : plain.between(query, t));
        for (int trial = 0; trial < 6; trial++) {
          Bound bound = bound(random, plain, asPrefix, trial);
          List<Neighbor> expected = all.stream().filter(bound.admits(query)).toList();
          String where = query + "~" + bound.tolerance();
          assertEquals(expected, searcher.within(query, bound.tolerance()), where);
          Predicate<String> matcher = bound.tolerance().matcher(query);
          assertEquals(expected, all.stream().filter(n -> matcher.test(n.term())).toList(), where);
          int k = 1 + random.nextInt(12);
          assertEquals(
              expected.subList(0, Math.min(k, expected.size())),
              searcher.nearest(query, k, bound.tolerance()),
              where);
          List<Neighbor> streamed = new ArrayList<>();
          searcher.forEachWithin(query, bound.tolerance(), streamed::add);
          Collections.sort(streamed);
          assertEquals(expected, streamed, where);
        }
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void prefixesAreFoundThroughBitmapsAsByThePlainScan(int seed) throws IOException {
    Random random = RandomText.seeded(seed);
    RandomText texts = new RandomText(random);
    List<String> values = texts.family(2000, 9, 12);
    try (TestIndex index = TestIndex.of(values.toArray(String[]::new))) {
      SearchStats stats = new SearchStats();
      TermSearcher searcher = index.searcher().withStats(stats);
      for (int round = 0; round < 12; round++) {
        String word = texts.edit(texts.pick(values), random.nextInt(3));
        String query =
            word.substring(
                0,
                word.offsetByCodePoints(0, Math.min(round + 1, EditUnit.CODE_POINT.count(word))));
        PlainDistance plain = PlainDistance.unit(random.nextBoolean(), false);
        List<Neighbor> all = index.scan(term -> plain.toNearestPrefix(query, term));
        for (int radius = 1; radius <= 3; radius++) {
          Bound bound = new Bound(plain, radius, -1, 0, true);
          assertEquals(
              all.stream().filter(bound.admits(query)).toList(),
              searcher.within(query, bound.tolerance()),
              query + "~" + bound.tolerance());
        }
      }
      assertTrue(stats.bytesRead() > 0, "the dictionary was walked instead");
    }
  }

  /** Short terms tie by the thousand, and most of them are never looked at. */
  @ParameterizedTest
  @ValueSource(ints = {12, 40, 300})
  void tiesAmongManyShortTermsGoToTheCommonest(int letters) throws IOException {
    Random random = RandomText.seeded(letters);
    RandomText texts = new RandomText(random, IntStream.range(0x4E00, 0x4E00 + letters).toArray());
    String[] values = Stream.generate(() -> texts.text(2, 3)).limit(50_000).toArray(String[]::new);
    try (TestIndex index = TestIndex.of(values)) {
      for (int round = 0; round < 16; round++) {
        String query = texts.edit(texts.text(2, 3), 1) + "§".repeat(round % 3);
        PlainDistance plain =
            round % 4 == 3
                ? new PlainDistance(round > 8, false, 1, 2, 1, 1, Map.of())
                : PlainDistance.unit(round > 8, false);
        boolean asPrefix = round % 4 == 2;
        Bound bound = new Bound(plain, asPrefix ? 2 : 9, round % 4 == 1 ? 20 : -1, 0, asPrefix);
        List<Neighbor> all =
            index.scan(t -> asPrefix ? plain.toNearestPrefix(query, t) : plain.between(query, t));
        for (int k : new int[] {1, 6, 700, all.size()}) {
          assertEquals(
              all.stream().filter(bound.admits(query)).limit(k).toList(),
              index.searcher().nearest(query, k, bound.tolerance()),
              query + "~" + bound.tolerance() + ", " + k);
        }
      }
    }
  }

  /** Over four letters, a term has to be hit by several pieces before it is verified. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void readsAreFoundByFewDistancesAtEveryRadius(boolean swaps) throws IOException {
    Random random = RandomText.seeded(5);
    RandomText texts = new RandomText(random, "ACGT".codePoints().toArray());
    // The four bases are equally common, unlike RandomText's symbols.
    Supplier<String> reads =
        () -> new String(random.ints(100, 0, 4).map("ACGT"::charAt).toArray(), 0, 100);
    List<String> values = Stream.generate(reads).limit(6000).toList();
    PlainDistance plain = PlainDistance.unit(swaps, false);
    try (TestIndex index = TestIndex.of(values.toArray(String[]::new))) {
      SearchStats stats = new SearchStats();
      TermSearcher searcher = index.searcher().withStats(stats);
      for (int round = 0; round < 600; round++) {
        String read = texts.pick(values);
        String query = texts.edit(read, round % 15);
        int radius = plain.between(query, read);
        assertEquals(
            List.of(new Neighbor(read, radius, 1)),
            searcher.within(query, Tolerance.radius(radius).measuredBy(plain.product())));
      }
      long ofAScan = values.size() * stats.queries();
      assertTrue(stats.distances() < ofAScan / 20, "distances " + stats.distances());
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void joinsEqualThePlainScan(int seed) throws IOException {
    Random random = RandomText.seeded(seed);
    RandomText texts = new RandomText(random);
    List<String> values = texts.family(110, 2, 10);
    PlainDistance plain = distance(random, texts);
    Bound bound = bound(random, plain, !plain.words() && seed % 8 == 0, random.nextInt(5));
    try (TestIndex left = TestIndex.random(random, values.subList(0, 80));
        TestIndex right = TestIndex.random(random, values.subList(60, 110))) {
      assertEquals(
          plainPairs(left, right, bound),
          pairs(Join.between(left.searcher(), right.searcher(), bound.tolerance()), random));
      Comparator<Join.Pair> preferred =
          Comparator.comparingInt(Join.Pair::distance)
              .thenComparingInt(pair -> plain.symbols(pair.left()).length)
              .thenComparing(pair -> new Term("", pair.left()));
      List<Join.Pair> both = plainPairs(left, left, bound);
      List<Join.Pair> once =
          both.stream()
              .filter(pair -> !pair.left().equals(pair.right()))
              .filter(
                  pair ->
                      both.stream()
                          .filter(
                              o -> o.left().equals(pair.right()) && o.right().equals(pair.left()))
                          .allMatch(back -> preferred.compare(pair, back) < 0))
              .toList();
      assertEquals(once, pairs(Join.within(left.searcher(), bound.tolerance()), random));
    }
  }

  private static List<Join.Pair> plainPairs(TestIndex left, TestIndex right, Bound bound) {
    List<Join.Pair> pairs = new ArrayList<>();
    for (String term : left.live.stream().distinct().toList()) {
      right
          .scan(
              other ->
                  bound.asPrefix()
                      ? bound.plain().toNearestPrefix(term, other)
                      : bound.plain().between(term, other))
          .stream()
          .filter(bound.admits(term))
          .forEach(near -> pairs.add(new Join.Pair(term, near.term(), near.distance())));
    }
    pairs.sort(
        Comparator.comparing((Join.Pair pair) -> new Term("", pair.left()))
            .thenComparingInt(Join.Pair::distance)
            .thenComparing(pair -> new Term("", pair.right())));
    return pairs;
  }

  private static List<Join.Pair> pairs(Join join, Random random) throws IOException {
    List<Join.Pair> pairs = new ArrayList<>();
    join.withThreads(1 + random.nextInt(4)).forEach(pairs::add);
    return pairs;
  }

  private static PlainDistance distance(Random random, RandomText texts) {
    boolean swaps = random.nextBoolean();
    boolean words = random.nextInt(6) == 0;
    if (random.nextInt(4) > 0) {
      return PlainDistance.unit(swaps, words);
    }
    Map<List<String>, Integer> pairs = new HashMap<>();
    for (int i = 0; i < 4 && !words; i++) {
      String from = Character.toString(texts.symbol());
      String to = Character.toString(texts.symbol());
      if (!from.equals(to)) {
        pairs.put(List.of(from, to), 1 + random.nextInt(6));
      }
    }
    int[] costs = random.ints(4, 1, 5).toArray();
    return new PlainDistance(swaps, words, costs[0], costs[1], costs[2], costs[3], pairs);
  }

  private static Bound bound(Random random, PlainDistance plain, boolean asPrefix, int trial) {
    int radius =
        trial < 4 ? trial : random.nextInt(4) == 0 ? Integer.MAX_VALUE : random.nextInt(40);
    int percent = !asPrefix && random.nextInt(5) == 0 ? random.nextInt(21) * 5 : -1;
    return new Bound(plain, radius, percent, random.nextInt(8) == 0 ? 2 : 0, asPrefix);
  }

  private record Bound(PlainDistance plain, int radius, int percent, int prefix, boolean asPrefix) {
    Tolerance tolerance() {
      Tolerance bare =
          percent < 0
              ? Tolerance.radius(radius)
              : Tolerance.similarity(BigDecimal.valueOf(percent));
      Tolerance measured = bare.measuredBy(plain.product()).withRequiredPrefix(prefix);
      return asPrefix ? measured.asPrefix() : measured;
    }

    Predicate<Neighbor> admits(String query) {
      int[] start = query.codePoints().limit(prefix).toArray();
      int queryLength = plain.symbols(query).length;
      return near -> {
        if (!near.term().startsWith(new String(start, 0, start.length))) {
          return false;
        }
        if (percent < 0) {
          return near.distance() <= radius;
        }
        int longer = Math.max(queryLength, plain.symbols(near.term()).length);
        return 100 * (longer - near.distance()) >= percent * longer;
      };
    }
  }
}
