package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.LengthGroup;
import io.nearmiss.dindex.internal.format.PrefixTree;
import io.nearmiss.dindex.internal.format.Records;
import io.nearmiss.dindex.internal.kernel.Verifier;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.Pool;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Searches a block. Only terms whose length is within the radius of the query's can match. Each
 * such length is served by the cheapest of three <em>ways</em> to candidates: key tables ({@link
 * Probes}), position bitmaps ({@link BitmapAutomaton}), or the D-index's buckets ({@link
 * BucketScan}).
 *
 * <p>An instance holds only buffers. They cost more to make than a small search takes, so instances
 * are pooled.
 *
 * @lucene.internal
 */
public final class BlockSearcher {
  /** The largest distance that {@link #nearest} can sort by. */
  public static final int MAX_RANKED_DISTANCE = RankedNeighbors.MAX_DISTANCE;

  /** The most edits in a search by prefix. */
  public static final int MAX_PREFIX_EDITS =
      Math.min(BitmapAutomaton.MAX_EDITS, PrefixWalk.MAX_EDITS);

  private static final Pool<BlockSearcher> IDLE = new Pool<>();

  // Buffers that have grown beyond these are not kept.
  private static final int LONGEST_POOLED_QUERY = 1024;
  private static final long MAX_POOLED_BYTES = 2 << 20;

  /** After so many terms a nearest search's limit may have fallen, so the way is chosen again. */
  private static final int SHORT_SPAN = 1024;

  private final EncodedQuery query = new EncodedQuery();
  private final Verifier verifier = new Verifier();
  private final Probes probes = new Probes();
  private final Planner planner = new Planner(query, probes);
  private final BucketScan buckets = new BucketScan(query, verifier);
  private final CandidateQueue candidates = new CandidateQueue(query, verifier, false);
  private final Records records = new Records();
  private final RankedNeighbors ranked = new RankedNeighbors();
  private @Nullable BitmapAutomaton automaton;
  private @Nullable PrefixWalk prefixes;

  private BlockSearcher() {}

  /**
   * Passes a block's matches to a sink.
   *
   * @param trustsStoredDocs false if the reader may hide terms or renumber documents
   */
  public static void search(
      Block block,
      SearchTarget target,
      MatchSink sink,
      boolean trustsStoredDocs,
      Deadline deadline,
      @Nullable WorkCounter counter)
      throws IOException {
    BlockSearcher searcher = take();
    SearchState search =
        new SearchState(block, target, sink, trustsStoredDocs, deadline, searcher.records);
    searcher.run(search, counter);
    searcher.finish(search, counter);
  }

  /**
   * The k nearest terms within a radius, by distance, then the block's own counts, then term. No
   * term that matches may be further than {@link #MAX_RANKED_DISTANCE}.
   */
  public static <T> List<T> nearest(
      Block block,
      SearchTarget target,
      int k,
      int radius,
      Deadline deadline,
      @Nullable WorkCounter counter,
      ResultFactory<T> results)
      throws IOException {
    BlockSearcher searcher = take();
    searcher.ranked.reset(block, k, radius);
    SearchState search =
        new SearchState(block, target, searcher.ranked, true, deadline, searcher.records);
    searcher.run(search, counter);
    List<T> found = searcher.ranked.sorted(search, results);
    searcher.finish(search, counter);
    return found;
  }

  /** Whether a search by prefix can be done here, and beats walking the terms dictionary. */
  public static boolean suitsPrefixSearch(Block block, int edits) {
    return edits <= MAX_PREFIX_EDITS && block.prefixTree != null;
  }

  private static BlockSearcher take() {
    BlockSearcher idle = IDLE.take();
    return idle != null ? idle : new BlockSearcher();
  }

  private void run(SearchState search, @Nullable WorkCounter counter) throws IOException {
    if (counter != null) {
      search.in.startCounting();
    }
    searchAllLengths(search);
  }

  /** After an exception this is not called, so nothing in an unknown state is used again. */
  private void finish(SearchState search, @Nullable WorkCounter counter) {
    assert candidates.isEmpty() && buckets.isEmpty() : "candidates would leak into the next search";
    if (counter != null) {
      counter.add(
          search.distances, search.entries, search.in.bytesRead(), search.in.stopCounting());
    }
    search.block.giveBack(search.in);
    long grown =
        ranked.bytesHeld()
            + candidates.bytesHeld()
            + buckets.bytesHeld()
            + probes.bytesHeld()
            + (prefixes == null ? 0 : prefixes.bytesHeld());
    if (search.target.length() <= LONGEST_POOLED_QUERY && grown <= MAX_POOLED_BYTES) {
      IDLE.give(this);
    }
  }

  private void searchAllLengths(SearchState search) throws IOException {
    Block block = search.block;
    SearchTarget target = search.target;
    int widest = target.editsWithin(search.sink.limit());
    int from = block.firstGroup(Math.max(target.minTermLength(), target.length() - widest));
    boolean asPrefix = target.isPrefix();
    int end = asPrefix ? block.groups.length : block.firstGroup(target.length() + widest + 1);
    if (from >= end) {
      return;
    }
    target.encode(block.alphabet, query);
    verifier.reset();
    if (asPrefix) {
      searchPrefixes(search, from);
      return;
    }
    buckets.reset();
    planner.reset(end);
    // Under a similarity the radius grows with the term's length, so lengths are taken in runs.
    while (from < end) {
      search.radius = target.radiusAt(block.groups[from].length);
      int to = target.hasFixedRadius() ? end : from + 1;
      while (to < end && target.radiusAt(block.groups[to].length) == search.radius) {
        to++;
      }
      boolean tablesServeAll = planner.addProbes(block, from, to, search.edits());
      probes.run(search, query, search.edits(), candidates);
      candidates.flush(search, false);
      if (!tablesServeAll) {
        searchOutwards(search, from, to);
      }
      from = to;
    }
  }

  /** Searches the prefix tree, or else the bitmaps and all the terms that have none. */
  private void searchPrefixes(SearchState search, int from) throws IOException {
    search.radius = search.target.radiusAt(query.length);
    PrefixTree tree = Objects.requireNonNull(search.block.prefixTree);
    if (GroupCosts.treeBeatsBitmaps(search.block, tree, from, search.edits())) {
      if (prefixes == null) {
        prefixes = new PrefixWalk(query, verifier);
      }
      prefixes.run(search, tree, search.edits());
      return;
    }
    for (int g = from; g < search.block.groups.length; g++) {
      LengthGroup group = search.block.groups[g];
      if (query.length - group.length > search.edits()) {
        continue;
      }
      if (group.bitmaps != LengthGroup.NO_BITMAPS) {
        searchSpans(search, group);
      } else {
        search.entries += group.count;
        for (int i = 0; i < group.count; i++) {
          candidates.add(group.address(i), 0);
        }
        candidates.flush(search, false);
      }
    }
  }

  /**
   * Searches the groups that key tables have not served, from the query's length outwards. Near
   * terms are then found early, which lowers the limit of a nearest search.
   */
  private void searchOutwards(SearchState search, int from, int end) throws IOException {
    LengthGroup[] groups = search.block.groups;
    int longer = Math.max(from, Math.min(end, search.block.firstGroup(query.length)));
    int shorter = longer - 1;
    while (shorter >= from || longer < end) {
      boolean takeShorter =
          longer == end
              || (shorter >= from
                  && query.gapTo(groups[shorter].length) <= query.gapTo(groups[longer].length));
      int g = takeShorter ? shorter-- : longer++;
      if (query.gapTo(groups[g].length) > search.edits()) {
        break;
      }
      if (planner.hasProbed(g)) {
        continue;
      }
      if (groups[g].bitmaps == LengthGroup.NO_BITMAPS) {
        buckets.scan(search, groups[g]);
      } else {
        searchSpans(search, groups[g]);
      }
    }
    buckets.flush(search);
  }

  /**
   * Searches a group with bitmaps, one range of terms, or span, at a time. Its terms lie in order
   * of rank, so later spans lose ties, and may be searched with one edit less.
   */
  private void searchSpans(SearchState search, LengthGroup group) throws IOException {
    boolean asPrefix = search.target.isPrefix();
    for (int from = 0, to; from < group.count; from = to) {
      int edits = search.editsFrom(group.address(from));
      if (edits < (asPrefix ? 0 : query.gapTo(group.length))) {
        return;
      }
      boolean byBitmaps = asPrefix || planner.bitmapsBeatBuckets(search.block, group, edits);
      boolean allMatch = edits >= Math.max(query.length, group.length);
      to =
          Math.min(
              group.count,
              from + (byBitmaps && !allMatch ? BitmapAutomaton.LONGEST_SPAN : SHORT_SPAN));
      if (byBitmaps) {
        search.entries += to - from;
        search.spend(to - from);
        automaton().run(search, group, from, to - from, query, edits, candidates);
        candidates.flush(search, true);
      } else {
        buckets.scan(search, group, from, to, edits);
      }
    }
  }

  private BitmapAutomaton automaton() {
    if (automaton == null) {
      automaton = new BitmapAutomaton();
    }
    return automaton;
  }
}
