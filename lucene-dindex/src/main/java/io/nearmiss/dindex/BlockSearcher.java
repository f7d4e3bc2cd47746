package io.nearmiss.dindex;

import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Searches a block. Each length within reach is served by the cheapest of three ways to candidates:
 * key tables, position bitmaps, or the D-index's buckets. An instance is its buffers, which cost
 * more to make than a small search takes, so instances are pooled.
 */
final class BlockSearcher {
  private static final Pool<BlockSearcher> IDLE = new Pool<>();

  // Buffers that have grown beyond these are not kept.
  private static final int LONGEST_POOLED_QUERY = 1024;
  private static final int MOST_POOLED_MATCHES = 1 << 16;

  private static final int SUMMARIES_PER_READ = 256;
  private static final int SHORT_RUN = 1024;

  private final EncodedQuery query = new EncodedQuery();
  private final Probes probes = new Probes();
  private final Verifier verifier = new Verifier();
  private final Candidates candidates = new Candidates(query, verifier, false);
  private final Records records = new Records();
  private final RankedNeighbors ranked = new RankedNeighbors();

  // Buckets fill a batch from several lengths. It costs more the more those differ, so each side of
  // the query's has its own.
  private final Candidates shorterTerms = new Candidates(query, verifier, true);
  private final Candidates longerTerms = new Candidates(query, verifier, true);

  private final int[] values = new int[Measures.MOST_FUNCTIONS];
  private final long[] summary = new long[Measures.MOST_SUMMARY_LONGS];
  private final long[] summaries = new long[SUMMARIES_PER_READ * summary.length];
  private final int[] survivors = new int[SUMMARIES_PER_READ];
  private @Nullable BitmapAutomaton automaton;
  private boolean[] probed = new boolean[0];
  private boolean described;
  private boolean bitmapsAreExact;

  private BlockSearcher() {}

  /** Passes a block's matches to a sink. */
  static void search(
      Segment segment, Block block, Target target, MatchSink sink, @Nullable SearchStats stats)
      throws IOException {
    BlockSearcher searcher = take();
    searcher.finish(searcher.run(segment, block, target, sink, stats), stats);
  }

  /** The k nearest terms within a radius, by the block's own counts. */
  static List<Neighbor> nearest(
      Segment segment, Block block, Target target, int k, int radius, @Nullable SearchStats stats)
      throws IOException {
    BlockSearcher searcher = take();
    searcher.ranked.reset(block, k, radius);
    Search search = searcher.run(segment, block, target, searcher.ranked, stats);
    List<Neighbor> found = searcher.ranked.sorted(search);
    searcher.finish(search, stats);
    return found;
  }

  private static BlockSearcher take() {
    BlockSearcher idle = IDLE.take();
    return idle != null ? idle : new BlockSearcher();
  }

  private Search run(
      Segment segment, Block block, Target target, MatchSink sink, @Nullable SearchStats stats)
      throws IOException {
    Search search = new Search(block, target, sink, segment.direct, segment.checkpoint, records);
    if (stats != null) {
      search.in.startCounting();
    }
    searchAllLengths(search);
    return search;
  }

  /** After an exception this is not called, so nothing in an unknown state is used again. */
  private void finish(Search search, @Nullable SearchStats stats) {
    if (stats != null) {
      search.in.stopCounting(stats);
      stats.addWork(search.distances, search.entries);
    }
    search.block.giveBack(search.in);
    if (search.target.length <= LONGEST_POOLED_QUERY
        && Math.max(ranked.capacity(), candidates.capacity()) <= MOST_POOLED_MATCHES) {
      IDLE.give(this);
    }
  }

  private void searchAllLengths(Search search) throws IOException {
    Block block = search.block;
    Target target = search.target;
    int widest = target.editsWithin(search.sink.limit());
    int from = block.firstGroup(Math.max(target.shortest, target.length - widest));
    boolean asPrefix = target.tolerance.asPrefix;
    int end = asPrefix ? block.groups.length : block.firstGroup(target.length + widest + 1);
    if (from >= end) {
      return;
    }
    query.set(target, block.alphabet);
    // A prefix is never verified here: its edits are a lower bound, and the target has the last
    // word.
    bitmapsAreExact =
        asPrefix
            || (block.groups[from].length <= PositionBitmaps.MAX_LENGTH
                && block.bitmaps.isExactFor(query));
    if (asPrefix) {
      searchPrefixes(search, from);
      return;
    }
    verifier.reset();
    described = false;
    if (probed.length < end) {
      probed = new boolean[2 * end];
    }
    // Under a similarity the radius grows with the term's length, so lengths are taken in runs.
    while (from < end) {
      search.radius = target.radiusAt(block.groups[from].length);
      int to = target.tolerance.isRadius() ? end : from + 1;
      while (to < end && target.radiusAt(block.groups[to].length) == search.radius) {
        to++;
      }
      boolean tablesServeAll = planProbes(block, from, to, search.edits());
      probes.run(search, query, search.edits(), candidates);
      candidates.flush(search, false);
      if (!tablesServeAll) {
        searchOutwards(search, from, to);
      }
      from = to;
    }
  }

  /** Only bitmaps can filter by prefix, so the few terms that have none are all candidates. */
  private void searchPrefixes(Search search, int from) throws IOException {
    search.radius = search.target.radius;
    for (int g = from; g < search.block.groups.length; g++) {
      LengthGroup group = search.block.groups[g];
      if (query.length - group.length > search.edits()) {
        continue;
      }
      if (group.bitmaps != LengthGroup.NO_BITMAPS) {
        searchBitmaps(search, group);
      } else {
        search.entries += group.count;
        for (int i = 0; i < group.count; i++) {
          candidates.add(group.address(i), 0);
        }
        candidates.flush(search, true);
      }
    }
  }

  /** Probes and marks the groups whose key tables serve, and says whether that was all of them. */
  private boolean planProbes(Block block, int from, int end, int edits) {
    boolean all = true;
    for (int g = from, next; g < end; g = next) {
      Pieces pieces = block.pieces(g, edits);
      next = pieces == null ? g + 1 : Math.min(end, block.firstGroup(pieces.cut.longest() + 1));
      if (pieces == null || !probePieces(block, pieces, g, next, edits)) {
        for (int i = g; i < next; i++) {
          probed[i] = probeQuarters(block, i, edits);
          all &= probed[i];
        }
      }
    }
    return all;
  }

  private boolean probePieces(Block block, Pieces pieces, int from, int end, int edits) {
    int shortest = block.groups[from].length;
    int longest = block.groups[end - 1].length;
    int gap = Math.max(0, Math.max(shortest - query.length, query.length - longest));
    long cost = pieces.cost(edits);
    if (gap > edits || cost == Costs.IMPOSSIBLE) {
      return false;
    }
    long otherwise = 0;
    for (int g = from; g < end && otherwise <= cost; g++) {
      LengthGroup group = block.groups[g];
      otherwise +=
          Math.min(
              Costs.ofQuarters(group, gap(group), edits), costWithoutTables(block, group, edits));
    }
    if (otherwise <= cost) {
      return false;
    }
    pieces.probe(query, edits, shortest, longest, probes);
    probes.endScope(from, end, gap, pieces.hitsNeeded(edits));
    Arrays.fill(probed, from, end, true);
    return true;
  }

  private boolean probeQuarters(Block block, int g, int edits) {
    LengthGroup group = block.groups[g];
    if (group.quarters == null
        || gap(group) > edits
        || Costs.ofQuarters(group, gap(group), edits) > costWithoutTables(block, group, edits)) {
      return false;
    }
    group.quarters.probe(query, edits, probes);
    probes.endScope(g, g + 1, gap(group), 1);
    return true;
  }

  private long costWithoutTables(Block block, LengthGroup group, int edits) {
    return Math.min(
        Costs.ofBitmaps(group, gap(group), edits, bitmapsAreExact),
        costOfBuckets(block, group, edits));
  }

  private long costOfBuckets(Block block, LengthGroup group, int edits) {
    int most = Math.min(edits, Math.max(query.length, group.length));
    return Costs.ofBuckets(group, block.tagger.mostFlips(most, gap(group), query.swaps), most);
  }

  /** Takes the other groups from the query's length outwards, where a limit shrinks soonest. */
  private void searchOutwards(Search search, int from, int end) throws IOException {
    LengthGroup[] groups = search.block.groups;
    int longer = Math.max(from, Math.min(end, search.block.firstGroup(query.length)));
    int shorter = longer - 1;
    while (shorter >= from || longer < end) {
      boolean takeShorter =
          longer == end || (shorter >= from && gap(groups[shorter]) <= gap(groups[longer]));
      int g = takeShorter ? shorter-- : longer++;
      if (gap(groups[g]) > search.edits()) {
        break;
      }
      if (!probed[g] && bitmapsAreCheaper(search.block, groups[g], search.edits())) {
        searchBitmaps(search, groups[g]);
      } else if (!probed[g]) {
        searchBuckets(search, groups[g], takeShorter ? shorterTerms : longerTerms);
      }
    }
    shorterTerms.flush(search, false);
    longerTerms.flush(search, false);
  }

  private int gap(LengthGroup group) {
    return Math.abs(query.length - group.length);
  }

  private boolean bitmapsAreCheaper(Block block, LengthGroup group, int edits) {
    long cost = Costs.ofBitmaps(group, gap(group), edits, bitmapsAreExact);
    return cost != Costs.IMPOSSIBLE && cost < costOfBuckets(block, group, edits);
  }

  private void searchBitmaps(Search search, LengthGroup group) throws IOException {
    if (automaton == null) {
      automaton = new BitmapAutomaton();
    }
    int least = search.target.tolerance.asPrefix ? 0 : gap(group);
    for (int from = 0, count; from < group.count; from += count) {
      int edits = search.editsFrom(group.address(from));
      if (edits < least) {
        return;
      }
      // Where every term matches, a short run is enough to bring a limit down.
      int most =
          edits >= Math.max(query.length, group.length) ? SHORT_RUN : BitmapAutomaton.LONGEST_RUN;
      count = Math.min(most, group.count - from);
      search.entries += count;
      search.spend(count);
      automaton.run(search, group, from, count, query, edits, candidates);
      candidates.flush(search, bitmapsAreExact);
    }
  }

  private void searchBuckets(Search search, LengthGroup group, Candidates side) throws IOException {
    Measures measures = search.block.measures;
    if (!described) {
      Arrays.fill(summary, 0);
      measures.describe(query, values, summary);
      search.distances += measures.distancesPerString();
      described = true;
    }
    group.levels.visit(
        values,
        measures.reach(search.edits(), query.swaps),
        (from, to) -> {
          for (int at = from; at < to; at += SUMMARIES_PER_READ) {
            filter(search, group, at, Math.min(SUMMARIES_PER_READ, to - at), side);
            side.flushFullBatches(search);
          }
        });
  }

  private void filter(Search search, LengthGroup group, int from, int count, Proposals side)
      throws IOException {
    Measures measures = search.block.measures;
    int longs = measures.summaryLongs();
    search.in.readLongs(
        group.summaries + (long) from * longs * Long.BYTES, summaries, count * longs);
    search.entries += count;
    search.spend(count);
    int edits = Math.min(search.edits(), Math.max(query.length, group.length));
    int found =
        measures.filter(summaries, count, summary, edits, gap(group), query.swaps, survivors);
    for (int i = 0; i < found; i++) {
      side.add(group.address(from + survivors[i]), gap(group));
    }
  }
}
