package io.nearmiss.dindex;

import java.io.IOException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Searches a block. Each length within reach is served by the cheapest of three ways to candidates:
 * key tables, position bitmaps, or the D-index's buckets. An instance is its buffers, which cost
 * more to make than a small search takes, so instances are pooled.
 */
final class BlockSearcher {
  private static final Pool<BlockSearcher> IDLE = new Pool<>();

  /** Buffers that have grown to hold a longer query are not kept. */
  private static final int LONGEST_POOLED_QUERY = 1024;

  private static final int SUMMARIES_PER_READ = 256;

  private final EncodedQuery query = new EncodedQuery();
  private final Probes probes = new Probes();
  private final Verifier verifier = new Verifier();

  // A batch costs more the more its lengths differ, so each side of the query's has its own.
  private final Candidates shorterTerms = new Candidates(query, verifier);
  private final Candidates longerTerms = new Candidates(query, verifier);

  private final int[] values = new int[Measures.MOST_FUNCTIONS];
  private final long[] summary = new long[Measures.MOST_SUMMARY_LONGS];
  private final long[] summaries = new long[SUMMARIES_PER_READ * summary.length];
  private final int[] survivors = new int[SUMMARIES_PER_READ];
  private @Nullable BitmapAutomaton automaton;
  private boolean[] probed = new boolean[0];
  private boolean described;

  private BlockSearcher() {}

  static void run(Search search, @Nullable SearchStats stats) throws IOException {
    BlockSearcher idle = IDLE.take();
    BlockSearcher searcher = idle != null ? idle : new BlockSearcher();
    if (stats != null) {
      search.in.startCounting();
    }
    searcher.searchAllLengths(search);
    if (stats != null) {
      search.in.stopCounting(stats);
      stats.addWork(search.distances, search.entries);
    }
    // After an exception nothing is given back, since its state is unknown.
    search.block.giveBack(search.in);
    if (search.target.length <= LONGEST_POOLED_QUERY) {
      IDLE.give(searcher);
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
      if (!probeTables(search, from, to)) {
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
        searchBitmaps(search, group, longerTerms);
      } else {
        search.entries += group.count;
        for (int i = 0; i < group.count; i++) {
          longerTerms.add(search, group, i, 0);
        }
      }
    }
    longerTerms.flush(search);
  }

  /** Serves and marks the groups whose key tables can, and says whether that was all of them. */
  private boolean probeTables(Search search, int from, int end) throws IOException {
    Block block = search.block;
    int edits = search.edits();
    boolean all = true;
    for (int g = from, next; g < end; g = next) {
      Pieces pieces = block.pieces[g];
      next = pieces == null ? g + 1 : Math.min(end, block.firstGroup(pieces.longest + 1));
      if (pieces == null || !probePieces(block, pieces, g, next, edits)) {
        for (int i = g; i < next; i++) {
          probed[i] = probeQuarters(block.groups[i], edits);
          all &= probed[i];
        }
      }
    }
    int found = probes.run(search, query, edits);
    for (int i = 0, g = from; i < found; i++) {
      int term = probes.candidates[i];
      while (term < block.groups[g].first) {
        g--;
      }
      while (term >= block.groups[g].end()) {
        g++;
      }
      longerTerms.add(search, block.groups[g], term - block.groups[g].first, Candidates.UNVERIFIED);
    }
    longerTerms.flush(search);
    return all;
  }

  private boolean probePieces(Block block, Pieces pieces, int from, int end, int edits) {
    long otherwise = 0;
    int gap = Integer.MAX_VALUE;
    for (int g = from; g < end; g++) {
      LengthGroup group = block.groups[g];
      gap = Math.min(gap, gap(group));
      otherwise += Math.min(Costs.ofQuarters(group, edits), costWithoutTables(group, edits));
    }
    if (gap > edits || pieces.cost(edits) >= otherwise) {
      return false;
    }
    probes.startScope(block.groups[from].first, block.groups[end - 1].end(), gap);
    pieces.probe(query, edits, block.groups[from].length, block.groups[end - 1].length, probes);
    Arrays.fill(probed, from, end, true);
    return true;
  }

  private boolean probeQuarters(LengthGroup group, int edits) {
    if (group.quarters == null
        || gap(group) > edits
        || Costs.ofQuarters(group, edits) > costWithoutTables(group, edits)) {
      return false;
    }
    probes.startScope(group.first, group.end(), gap(group));
    group.quarters.probe(query, edits, probes);
    return true;
  }

  private long costWithoutTables(LengthGroup group, int edits) {
    return Math.min(Costs.ofBitmaps(group, gap(group), edits), Costs.ofBuckets(group, edits));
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
      Candidates candidates = takeShorter ? shorterTerms : longerTerms;
      if (!probed[g] && bitmapsAreCheaper(groups[g], search.edits())) {
        searchBitmaps(search, groups[g], candidates);
        candidates.flush(search);
      } else if (!probed[g]) {
        searchBuckets(search, groups[g], candidates);
      }
    }
    shorterTerms.flush(search);
    longerTerms.flush(search);
  }

  private int gap(LengthGroup group) {
    return Math.abs(query.length - group.length);
  }

  private boolean bitmapsAreCheaper(LengthGroup group, int edits) {
    return Costs.ofBitmaps(group, gap(group), edits) < Costs.ofBuckets(group, edits);
  }

  private void searchBitmaps(Search search, LengthGroup group, Candidates candidates)
      throws IOException {
    if (automaton == null) {
      automaton = new BitmapAutomaton();
    }
    // A prefix is never verified here: its edits are a lower bound, and the target has the last
    // word.
    boolean exact = search.target.tolerance.asPrefix || search.block.bitmaps.isExactFor(query);
    search.entries += group.count;
    search.spend(group.count);
    automaton.search(
        search,
        group,
        query,
        search.edits(),
        (index, edits) -> {
          if (edits <= search.edits()) {
            candidates.add(search, group, index, exact ? edits : Candidates.UNVERIFIED);
          }
        });
  }

  private void searchBuckets(Search search, LengthGroup group, Candidates candidates)
      throws IOException {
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
            filter(search, group, at, Math.min(SUMMARIES_PER_READ, to - at), candidates);
          }
        });
  }

  private void filter(Search search, LengthGroup group, int from, int count, Candidates candidates)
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
      candidates.add(search, group, from + survivors[i], Candidates.UNVERIFIED);
    }
  }
}
