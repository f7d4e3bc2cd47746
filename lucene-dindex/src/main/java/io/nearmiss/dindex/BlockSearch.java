package io.nearmiss.dindex;

import io.nearmiss.sidecar.Checkpoint;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * One search of one block. Each length within reach is served by the cheapest of three ways to
 * candidates: key tables, position bitmaps, or the D-index's buckets.
 */
final class BlockSearch {
  private static final Pool<Scratch> SCRATCH = new Pool<>();

  /** Scratch that has grown to hold a longer query is not kept. */
  private static final int LONGEST_POOLED_QUERY = 1024;

  private static final int SUMMARIES_PER_READ = 256;
  private static final int WORK_PER_CHECKPOINT = 1 << 20;

  /** The buffers that a search needs, which cost more to make than a small search takes. */
  private static final class Scratch {
    final EncodedQuery query = new EncodedQuery();
    final Verifier verifier = new Verifier();
    final Probes probes = new Probes();
    final int[] values = new int[16];
    final long[] summary = new long[4];
    final long[] summaries = new long[SUMMARIES_PER_READ * summary.length];
    final int[] survivors = new int[SUMMARIES_PER_READ];
    @Nullable BitmapAutomaton automaton;
    boolean[] probed = new boolean[0];
    int[] groupOfCandidate = new int[0];
    byte[] record = new byte[0];
    char[] chars = new char[0];
  }

  private final Block block;
  private final Target target;
  private final MatchSink sink;
  private final boolean trustStoredDocs;
  private final Checkpoint checkpoint;
  private final BlockInput in;
  private final Scratch scratch;
  private final EncodedQuery query;
  private final int symbolsOffset;
  private boolean measured;
  private long distances;
  private long entries;
  private long work;

  private BlockSearch(
      Block block, Target target, MatchSink sink, boolean trustStoredDocs, Checkpoint checkpoint)
      throws IOException {
    this.block = block;
    this.target = target;
    this.sink = sink;
    this.trustStoredDocs = trustStoredDocs;
    this.checkpoint = checkpoint;
    in = block.takeInput();
    Scratch idle = SCRATCH.take();
    scratch = idle != null ? idle : new Scratch();
    query = scratch.query;
    symbolsOffset = LengthGroup.symbolsOffset(block.unit);
  }

  static void run(
      Block block,
      Target target,
      MatchSink sink,
      boolean trustStoredDocs,
      Checkpoint checkpoint,
      @Nullable SearchStats stats)
      throws IOException {
    BlockSearch search = new BlockSearch(block, target, sink, trustStoredDocs, checkpoint);
    if (stats != null) {
      search.in.startCounting();
    }
    search.searchAllLengths();
    if (stats != null) {
      search.in.stopCounting(stats);
      stats.addWork(search.distances, search.entries);
    }
    // After an exception nothing is given back, since its state is unknown.
    block.giveBack(search.in);
    if (target.length <= LONGEST_POOLED_QUERY) {
      SCRATCH.give(search.scratch);
    }
  }

  private void searchAllLengths() throws IOException {
    query.set(target, block.alphabet);
    scratch.verifier.aim(query.symbols, 0, query.length, block.alphabet, query.swaps);
    int widest = target.editsWithin(sink.limit());
    int from = block.firstGroup(Math.max(target.shortest, query.length - widest));
    int end = block.firstGroup(query.length + widest + 1);
    if (from >= end) {
      return;
    }
    LengthGroup longest = block.groups[end - 1];
    scratch.record = ArrayUtil.grow(scratch.record, longest.recordBytes + Symbols.PADDING);
    scratch.chars = ArrayUtil.grow(scratch.chars, 2 * longest.length);
    if (scratch.probed.length < end) {
      scratch.probed = new boolean[2 * end];
    }
    // Under a similarity the radius grows with the term's length, so lengths are taken in runs.
    while (from < end) {
      int radius = target.radiusAt(block.groups[from].length);
      int to = target.tolerance.isRadius() ? end : from + 1;
      while (to < end && target.radiusAt(block.groups[to].length) == radius) {
        to++;
      }
      probeTables(from, to, radius);
      searchOutwards(from, to, radius);
      from = to;
    }
  }

  /** The edits that are still worth looking for. */
  private int edits(int radius) {
    return target.editsWithin(Math.min(radius, sink.limit()));
  }

  /** Serves the groups whose key tables can, and marks them as probed. */
  private void probeTables(int from, int end, int radius) throws IOException {
    int edits = edits(radius);
    Probes probes = scratch.probes;
    for (int g = from, next; g < end; g = next) {
      LengthGroup group = block.groups[g];
      Pieces pieces = block.pieces[g];
      next = pieces == null ? g + 1 : Math.min(end, block.firstGroup(pieces.longest + 1));
      LengthGroup last = block.groups[next - 1];
      int gap = Math.max(0, Math.max(group.length - query.length, query.length - last.length));
      boolean probed = gap > edits;
      if (!probed && group.quarters != null && edits <= Quarters.MAX_EDITS) {
        probes.startScope(group.first, group.end(), gap);
        group.quarters.probe(query, edits, probes);
        probed = true;
      } else if (!probed
          && pieces != null
          && pieces.isCheaperThan(2L * (last.end() - group.first) + 2L * query.length, edits)) {
        probes.startScope(group.first, last.end(), gap);
        pieces.probe(query, edits, group.length, last.length, probes);
        probed = true;
      }
      Arrays.fill(scratch.probed, g, next, probed);
    }
    int found = probes.run(block, in, query, edits);
    entries += probes.entriesSeen;
    probes.entriesSeen = 0;
    verifyCandidates(probes.candidates, found, from, radius);
  }

  private void verifyCandidates(int[] terms, int count, int firstGroup, int radius)
      throws IOException {
    int[] groupOf = ArrayUtil.grow(scratch.groupOfCandidate, count);
    scratch.groupOfCandidate = groupOf;
    LengthGroup[] groups = block.groups;
    for (int i = 0, g = firstGroup; i < count; i++) {
      while (terms[i] < groups[g].first) {
        g--;
      }
      while (terms[i] >= groups[g].end()) {
        g++;
      }
      groupOf[i] = g;
      in.prefetch(groups[g].record(terms[i] - groups[g].first));
    }
    for (int i = 0; i < count; i++) {
      LengthGroup group = groups[groupOf[i]];
      verify(group, terms[i] - group.first, radius);
    }
  }

  /** Takes the other groups from the query's length outwards, where a limit shrinks soonest. */
  private void searchOutwards(int from, int end, int radius) throws IOException {
    int longer = Math.max(from, Math.min(end, block.firstGroup(query.length)));
    int shorter = longer - 1;
    while (shorter >= from || longer < end) {
      boolean takeShorter =
          longer == end
              || (shorter >= from && gap(block.groups[shorter]) <= gap(block.groups[longer]));
      int g = takeShorter ? shorter-- : longer++;
      LengthGroup group = block.groups[g];
      if (gap(group) > edits(radius)) {
        return;
      }
      if (!scratch.probed[g]) {
        if (bitmapsAreCheaper(group, edits(radius))) {
          searchBitmaps(group, radius);
        } else {
          searchBuckets(group, radius);
        }
      }
    }
  }

  private int gap(LengthGroup group) {
    return Math.abs(query.length - group.length);
  }

  private boolean bitmapsAreCheaper(LengthGroup group, int edits) {
    if (group.bitmaps == LengthGroup.NO_BITMAPS || edits > BitmapAutomaton.MAX_EDITS) {
      return false;
    }
    // Sketches stop telling terms apart as the radius nears a third of their length.
    long nanosPerTerm = 2L + (3 * edits > group.length ? 20 : 5 * edits > group.length ? 3 : 0);
    return BitmapAutomaton.cost(group.length, group.count, gap(group), edits)
        < nanosPerTerm * group.count;
  }

  private void searchBitmaps(LengthGroup group, int radius) throws IOException {
    if (scratch.automaton == null) {
      scratch.automaton = new BitmapAutomaton();
    }
    boolean shared = false;
    for (int i = 0; i < query.length; i++) {
      shared |= block.bitmaps.isShared(query.symbol(i));
    }
    boolean exact = !shared;
    entries += group.count;
    spend(group.count);
    scratch.automaton.search(
        block.bitmaps,
        group,
        in,
        query,
        edits(radius),
        (index, edits) -> {
          if (edits > edits(radius)) {
            return;
          }
          if (exact) {
            read(group, index);
            offer(group, edits);
          } else {
            verify(group, index, radius);
          }
        });
  }

  private void searchBuckets(LengthGroup group, int radius) throws IOException {
    Measures measures = block.measures;
    if (!measured) {
      measures.evaluate(query.symbols, 0, query.length, scratch.values, 0);
      Arrays.fill(scratch.summary, 0);
      measures.summarize(query.symbols, 0, query.length, scratch.values, 0, scratch.summary, 0);
      distances += measures.distancesPerString();
      measured = true;
    }
    group.levels.visit(
        scratch.values,
        measures.reach(edits(radius), query.swaps),
        (from, to) -> {
          for (int at = from; at < to; at += SUMMARIES_PER_READ) {
            filter(group, at, Math.min(SUMMARIES_PER_READ, to - at), radius);
          }
        });
  }

  private void filter(LengthGroup group, int from, int count, int radius) throws IOException {
    int longs = block.measures.summaryLongs();
    in.readLongs(
        group.summaries + (long) from * longs * Long.BYTES, scratch.summaries, count * longs);
    entries += count;
    spend(count);
    int[] survivors = scratch.survivors;
    int edits = Math.min(edits(radius), Math.max(query.length, group.length));
    int found =
        block.measures.filter(
            scratch.summaries, count, scratch.summary, edits, gap(group), query.swaps, survivors);
    for (int i = 0; i < found; i++) {
      in.prefetch(group.record(from + survivors[i]));
    }
    for (int i = 0; i < found; i++) {
      verify(group, from + survivors[i], radius);
    }
  }

  private void verify(LengthGroup group, int index, int radius) throws IOException {
    read(group, index);
    int limit = edits(radius);
    int edits = scratch.verifier.distance(scratch.record, symbolsOffset, group.length, limit);
    distances++;
    if (edits <= limit) {
      offer(group, edits);
    }
  }

  private void read(LengthGroup group, int index) throws IOException {
    spend((long) group.recordBytes * (1 + (query.length >> 6)));
    in.readBytes(group.record(index), scratch.record, group.recordBytes);
  }

  /** Passes on the term whose record has just been read. */
  private void offer(LengthGroup group, int edits) throws IOException {
    byte[] record = scratch.record;
    String term =
        block.unit == Unit.WORD
            ? in.readString(Symbols.intAt(record, LengthGroup.TEXT_OFFSET))
            : block.alphabet.decode(record, symbolsOffset, group.length, scratch.chars);
    int distance = target.confirm(term, group.length, edits, sink.limit());
    if (distance != Target.NO_MATCH) {
      int docs = trustStoredDocs ? Symbols.intAt(record, LengthGroup.DOCS) : StoredDocs.UNKNOWN;
      sink.accept(term, distance, docs, Symbols.intAt(record, LengthGroup.RANK));
    }
  }

  private void spend(long units) throws IOException {
    work += units;
    if (work > WORK_PER_CHECKPOINT) {
      work = 0;
      checkpoint.check();
    }
  }
}
