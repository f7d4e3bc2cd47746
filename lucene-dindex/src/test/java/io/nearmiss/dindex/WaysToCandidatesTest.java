package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.SegmentTerms;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way is forced on every group that has it, whatever the cost model would have chosen. */
class WaysToCandidatesTest {
  private record Case(Search state, EncodedQuery query, int edits) {
    Block block() {
      return state.block;
    }

    BlockInput in() {
      return state.in;
    }
  }

  private interface Way {
    /** The group's candidates, counted from its first term, or null if the way does not apply. */
    Set<Integer> candidates(Case search, int group) throws IOException;
  }

  @Test
  void quartersMissNothing() throws IOException {
    check(
        DIndexSection.FASTEST,
        0,
        9,
        2,
        false,
        (search, g) -> {
          LengthGroup group = search.block().groups[g];
          if (group.quarters == null) {
            return null;
          }
          Probes probes = new Probes();
          group.quarters.probe(search.query(), search.edits(), probes);
          return found(search, g, probes, 1);
        });
  }

  @ParameterizedTest
  @CsvSource({"8, 19, 4", "70, 80, 11", "100, 104, 23"})
  void piecesMissNothing(int shortest, int longest, int mostEdits) throws IOException {
    check(
        DIndexSection.FASTEST,
        shortest,
        longest,
        mostEdits,
        false,
        (search, g) -> {
          LengthGroup group = search.block().groups[g];
          Pieces pieces = search.block().pieces(g, search.edits());
          if (pieces == null || pieces.cost(search.edits()) == Costs.IMPOSSIBLE) {
            return null;
          }
          Probes probes = new Probes();
          pieces.probe(search.query(), search.edits(), group.length, group.length, probes);
          return found(search, g, probes, pieces.hitsNeeded(search.edits()));
        });
  }

  @Test
  void bitmapsAreExactUnlessSymbolsShareRows() throws IOException {
    check(
        DIndexSection.FASTEST,
        5,
        8,
        BitmapAutomaton.MAX_EDITS,
        true,
        (search, g) -> {
          LengthGroup group = search.block().groups[g];
          if (group.bitmaps == LengthGroup.NO_BITMAPS) {
            return null;
          }
          Set<Integer> found = new HashSet<>();
          new BitmapAutomaton()
              .run(
                  search.state(),
                  group,
                  0,
                  group.count,
                  search.query(),
                  search.edits(),
                  into(found, group));
          return found;
        });
  }

  @Test
  void countSplitsAndSketchesMissNothing() throws IOException {
    check(DIndexSection.WITHOUT_PIECES, 14, 16, 6, false, WaysToCandidatesTest::buckets);
  }

  @Test
  void ballSplitsAndPivotsMissNothing() throws IOException {
    check(DIndexSection.PAPER, 14, 16, 6, false, WaysToCandidatesTest::buckets);
  }

  private static Set<Integer> buckets(Case search, int g) throws IOException {
    LengthGroup group = search.block().groups[g];
    Measures measures = search.block().measures;
    EncodedQuery query = search.query();
    int[] values = new int[measures.functions()];
    long[] summary = new long[measures.summaryLongs()];
    measures.describe(query, values, summary);
    long[] all = new long[group.count * summary.length];
    search.in().readLongs(group.summaries, all, 0, all.length);
    int[] survivors = new int[group.count];
    int gap = Math.abs(query.length - group.length);
    int count =
        measures.filter(all, group.count, summary, search.edits(), gap, query.swaps, survivors);
    Set<Integer> found = new HashSet<>();
    group.levels.visit(
        values,
        measures.reach(search.edits(), query.swaps),
        (from, to) -> IntStream.range(from, to).forEach(i -> assertTrue(found.add(i))));
    found.retainAll(new HashSet<>(IntStream.of(survivors).limit(count).boxed().toList()));
    return found;
  }

  private static Set<Integer> found(Case search, int g, Probes probes, int hitsNeeded)
      throws IOException {
    LengthGroup group = search.block().groups[g];
    probes.endScope(g, g + 1, Math.abs(search.query().length - group.length), hitsNeeded);
    Set<Integer> found = new HashSet<>();
    probes.run(search.state(), search.query(), search.edits(), into(found, group));
    return found;
  }

  private static Proposals into(Set<Integer> found, LengthGroup group) {
    long step = group.address(1) - group.address(0);
    return (address, edits) -> assertTrue(found.add((int) ((address - group.address(0)) / step)));
  }

  private static void check(
      DIndexSection layout, int shortest, int longest, int mostEdits, boolean exact, Way way)
      throws IOException {
    int matches = 0;
    for (int seed = 0; seed < 16; seed++) {
      Random random = RandomText.seeded(seed);
      RandomText texts = new RandomText(random);
      List<String> values = texts.family(longest < 20 ? 900 : 200, shortest, longest);
      SidecarCodec codec = new SidecarCodec().with(TestIndex.FIELD, layout);
      try (TestIndex index = TestIndex.of(new ByteBuffersDirectory(), codec, values, 1)) {
        SegmentTerms terms =
            SegmentTerms.of(index.reader.leaves().get(0).reader(), TestIndex.FIELD);
        Block block = (Block) terms.open(layout, Deadline.INTERRUPTS).get(0);
        for (int round = 0; round < 32; round++) {
          int edits = random.nextInt(mostEdits + 1);
          String text = texts.edit(texts.pick(values), edits);
          PlainDistance plain = PlainDistance.unit(random.nextBoolean(), false);
          EncodedQuery query = new EncodedQuery();
          Target target = new Target(text, Tolerance.ANY.measuredBy(plain.product()));
          query.set(target, block.alphabet);
          boolean shared = !block.bitmaps.isExactFor(query);
          Search state =
              new Search(
                  block, target, new RankedNeighbors(), true, Deadline.INTERRUPTS, new Records());
          Case search = new Case(state, query, edits);
          for (int g = 0; g < block.groups.length; g++) {
            Set<Integer> found =
                Math.abs(block.groups[g].length - query.length) > edits
                    ? null
                    : way.candidates(search, g);
            List<String> group = found == null ? List.of() : termsOf(search, block.groups[g]);
            for (int i = 0; i < group.size(); i++) {
              boolean match = plain.between(text, group.get(i)) <= edits;
              if (match || (exact && !shared)) {
                assertEquals(
                    match,
                    found.contains(i),
                    "seed " + seed + ": " + text + " ~" + edits + " " + group.get(i));
              }
              matches += match ? 1 : 0;
            }
          }
        }
      }
    }
    assertTrue(matches > 300, "only " + matches + " matches were tried");
  }

  private static List<String> termsOf(Case search, LengthGroup group) throws IOException {
    List<String> terms = new ArrayList<>();
    for (int i = 0; i < group.count; i++) {
      terms.add(search.state().text(group.address(i)));
    }
    return terms;
  }
}
