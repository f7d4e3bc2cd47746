package io.nearmiss.dindex.internal.search;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.PlainDistance;
import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.BlockInput;
import io.nearmiss.dindex.internal.format.CostModel;
import io.nearmiss.dindex.internal.format.LengthGroup;
import io.nearmiss.dindex.internal.format.Measures;
import io.nearmiss.dindex.internal.format.Pieces;
import io.nearmiss.dindex.internal.format.Records;
import io.nearmiss.dindex.internal.format.Sketcher;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;

/** A way to candidates, forced on every group that has it, whatever the costs would have chosen. */
public enum Way {
  QUARTERS,
  PIECES,
  BITMAPS,
  BUCKETS;

  private record Case(SearchState state, EncodedQuery query, int edits) {
    Block block() {
      return state.block;
    }

    BlockInput in() {
      return state.in;
    }
  }

  /**
   * Asserts that this way misses no term of a block, and that bitmaps propose no other unless words
   * share codes. Returns the number of matches that were tried.
   */
  public int check(Block block, String text, int edits, PlainDistance plain) throws IOException {
    SearchTarget target = plain.target(text);
    EncodedQuery query = new EncodedQuery();
    target.encode(block.alphabet, query);
    boolean exact = this == BITMAPS && !plain.words();
    SearchState state =
        new SearchState(
            block, target, new RankedNeighbors(), true, Deadline.INTERRUPTS, new Records());
    int matches = 0;
    for (int g = 0; g < block.groups.length; g++) {
      LengthGroup group = block.groups[g];
      Set<Integer> found =
          query.gapTo(group.length) > edits ? null : candidates(new Case(state, query, edits), g);
      for (int i = 0; found != null && i < group.count; i++) {
        String term = state.text(group.address(i));
        boolean match = plain.between(text, term) <= edits;
        if (match || exact) {
          assertEquals(match, found.contains(i), this + ": " + text + " ~" + edits + " " + term);
        }
        matches += match ? 1 : 0;
      }
    }
    return matches;
  }

  /** The group's candidates, counted from its first term, or null if the way does not apply. */
  private Set<Integer> candidates(Case search, int g) throws IOException {
    return switch (this) {
      case QUARTERS -> quarters(search, g);
      case PIECES -> pieces(search, g);
      case BITMAPS -> bitmaps(search, g);
      case BUCKETS -> buckets(search, g);
    };
  }

  private static Set<Integer> quarters(Case search, int g) throws IOException {
    LengthGroup group = search.block().groups[g];
    if (group.quarters == null
        || group.quarters.costAt(search.edits(), 0) == CostModel.IMPOSSIBLE) {
      return null;
    }
    Probes probes = new Probes();
    group.quarters.probe(search.query(), search.edits(), probes);
    return found(search, g, probes, 1);
  }

  private static Set<Integer> pieces(Case search, int g) throws IOException {
    LengthGroup group = search.block().groups[g];
    Pieces pieces = search.block().pieces(g, search.edits());
    if (pieces == null || pieces.cost(search.edits()) == CostModel.IMPOSSIBLE) {
      return null;
    }
    Probes probes = new Probes();
    pieces.probe(search.query(), search.edits(), group.length, group.length, probes);
    return found(search, g, probes, pieces.hitsNeeded(search.edits()));
  }

  private static Set<Integer> bitmaps(Case search, int g) throws IOException {
    LengthGroup group = search.block().groups[g];
    if (group.bitmaps == LengthGroup.NO_BITMAPS || search.edits() > BitmapAutomaton.MAX_EDITS) {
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
  }

  private static Set<Integer> buckets(Case search, int g) throws IOException {
    LengthGroup group = search.block().groups[g];
    Measures measures = search.block().measures;
    EncodedQuery query = search.query();
    int[] values = new int[measures.functions()];
    long[] summary = new long[measures.summaryLongs()];
    measures.describe(query, values, summary, new byte[Sketcher.MAX_BITS]);
    long[] all = new long[group.count * summary.length];
    if (!group.hasSummaries()) {
      return null;
    }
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

  private static CandidateSink into(Set<Integer> found, LengthGroup group) {
    long step = group.address(1) - group.address(0);
    return (address, edits) -> assertTrue(found.add((int) ((address - group.address(0)) / step)));
  }
}
