package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.LengthGroup;
import io.nearmiss.dindex.internal.format.Measures;
import io.nearmiss.dindex.internal.format.Sketcher;
import io.nearmiss.dindex.internal.kernel.Verifier;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.io.IOException;
import java.util.Arrays;

/**
 * Proposes the terms in the D-index's buckets whose summaries allow a match. It is reused from
 * search to search.
 */
final class BucketScan {
  private static final int SUMMARIES_PER_READ = 256;

  private final EncodedQuery query;

  // A batch mixes lengths, and costs more the more they differ. So terms that are shorter than
  // the query are queued apart from the others.
  private final CandidateQueue shorterTerms;
  private final CandidateQueue longerTerms;

  private final int[] values = new int[Measures.MAX_FUNCTIONS];
  private final long[] summary = new long[Measures.MAX_SUMMARY_LONGS];
  private final long[] summaries = new long[SUMMARIES_PER_READ * summary.length];
  private final int[] survivors = new int[SUMMARIES_PER_READ];
  private final byte[] sketchSpace = new byte[Sketcher.MAX_BITS];
  private boolean queryIsMeasured;

  BucketScan(EncodedQuery query, Verifier verifier) {
    this.query = query;
    shorterTerms = new CandidateQueue(query, verifier, true);
    longerTerms = new CandidateQueue(query, verifier, true);
  }

  /** Says that the query has changed. */
  void reset() {
    queryIsMeasured = false;
  }

  /** Scans the buckets of a group that are within reach. */
  void scan(SearchState search, LengthGroup group) throws IOException {
    measureQuery(search);
    group.levels.visit(
        values,
        search.block.measures.reach(search.edits(), query.swaps),
        (from, to) -> scan(search, group, from, to, Integer.MAX_VALUE));
  }

  /** Scans a range of a group's terms, for no more edits than these or the search's own. */
  void scan(SearchState search, LengthGroup group, int from, int to, int maxEdits)
      throws IOException {
    measureQuery(search);
    Measures measures = search.block.measures;
    CandidateQueue side = group.length < query.length ? shorterTerms : longerTerms;
    int longs = measures.summaryLongs();
    int gap = query.gapTo(group.length);
    int usefulEdits = Math.min(maxEdits, Math.max(query.length, group.length));
    for (int at = from; at < to; at += SUMMARIES_PER_READ) {
      int count = Math.min(SUMMARIES_PER_READ, to - at);

      search.entries += count;
      search.spend(count);
      if (group.hasSummaries()) {
        search.in.readLongs(
            group.summaries + (long) at * longs * Long.BYTES, summaries, 0, count * longs);
        int edits = Math.min(usefulEdits, search.edits());
        int found = measures.filter(summaries, count, summary, edits, gap, query.swaps, survivors);
        for (int i = 0; i < found; i++) {
          side.add(group.address(at + survivors[i]), gap);
        }
      } else {
        for (int i = 0; i < count; i++) {
          side.add(group.address(at + i), gap);
        }
      }
      side.flushFullBatches(search);
    }
  }

  /** Verifies the terms that still wait for their batch to fill. */
  void flush(SearchState search) throws IOException {
    shorterTerms.flush(search, false);
    longerTerms.flush(search, false);
  }

  boolean isEmpty() {
    return shorterTerms.isEmpty() && longerTerms.isEmpty();
  }

  long bytesHeld() {
    return shorterTerms.bytesHeld() + longerTerms.bytesHeld();
  }

  private void measureQuery(SearchState search) {
    if (!queryIsMeasured) {
      Arrays.fill(summary, 0);
      search.block.measures.describe(query, values, summary, sketchSpace);
      search.distances += search.block.measures.distancesPerString();
      queryIsMeasured = true;
    }
  }
}
