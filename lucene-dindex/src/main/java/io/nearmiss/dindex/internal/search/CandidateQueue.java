package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Records;
import io.nearmiss.dindex.internal.kernel.TermBatch;
import io.nearmiss.dindex.internal.kernel.Verifier;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;

/**
 * Queues candidates, verifies them and passes the matches to the search's sink. Each step is taken
 * for a batch of terms, so that their cache misses overlap. It is reused from search to search.
 */
final class CandidateQueue implements CandidateSink {
  private static final long WORK_PER_TERM = 50;

  private final EncodedQuery query;
  private final Verifier verifier;
  private final boolean inFileOrder;
  private final TermBatch batch = new TermBatch();

  /** The proposed terms, and their edits, which verifying overwrites. */
  private long[] addresses = new long[4 * TermBatch.CAPACITY];

  private int[] edits = new int[addresses.length];
  private int size;

  private final long[] headers = new long[TermBatch.CAPACITY];

  /** A queue for terms that come in the file's order, as a scan's do, or else in any order. */
  CandidateQueue(EncodedQuery query, Verifier verifier, boolean inFileOrder) {
    this.inFileOrder = inFileOrder;
    this.query = query;
    this.verifier = verifier;
  }

  @Override
  public void add(long address, int minEdits) {
    if (size == addresses.length) {
      addresses = ArrayUtil.growExact(addresses, 2 * size);
      edits = ArrayUtil.growExact(edits, 2 * size);
    }
    addresses[size] = address;
    edits[size++] = minEdits;
  }

  int size() {
    return size;
  }

  boolean isEmpty() {
    return size == 0;
  }

  /** The size of the buffers that grow with the terms' number and length. */
  long bytesHeld() {
    return (long) addresses.length * (Long.BYTES + Integer.BYTES) + batch.bytes.length;
  }

  /**
   * Processes all terms proposed so far.
   *
   * @param verified whether their edits are known already
   */
  void flush(SearchState search, boolean verified) throws IOException {
    for (int from = 0; from < size; from += TermBatch.CAPACITY) {
      process(search, from, Math.min(TermBatch.CAPACITY, size - from), verified);
    }
    size = 0;
  }

  /** Processes only full batches, since a batch costs much the same however full it is. */
  void flushFullBatches(SearchState search) throws IOException {
    while (size >= TermBatch.CAPACITY) {
      size -= TermBatch.CAPACITY;
      process(search, size, TermBatch.CAPACITY, false);
    }
  }

  private void process(SearchState search, int from, int count, boolean verified)
      throws IOException {
    search.spend(count * WORK_PER_TERM);
    int end = verified ? from + count : verify(search, from, from + count);
    for (int i = from; i < end; i++) {
      headers[i - from] = Records.header(search.in, addresses[i]);
    }
    if (end > from) {
      offer(search, from, end);
    }
  }

  /** Moves the terms of a range that are within the edits to its front, and returns their end. */
  private int verify(SearchState search, int from, int end) throws IOException {
    int limit = search.edits();
    Records.load(search.in, addresses, from, end, query.shift, inFileOrder, batch);
    verifier.measure(query, batch, limit);
    search.distances += batch.size;
    search.spend((long) batch.longest * (batch.size + Math.min(limit, query.length)));
    int kept = from;
    for (int i = 0; i < batch.size; i++) {
      addresses[kept] = addresses[from + i];
      edits[kept] = batch.edits[i];
      // Keeps the term if its edits <= limit, without a branch.
      kept += (batch.edits[i] - limit - 1) >>> 31;
    }
    return kept;
  }

  private void offer(SearchState search, int from, int end) throws IOException {
    boolean confirmed = !search.target.needsConfirming();
    int limit = search.edits();
    int lastRank = search.lastRank();
    TermMatch match = new TermMatch(search);
    for (int i = from; i < end; i++) {
      match.moveTo(addresses[i], headers[i - from], edits[i], search.trustsStoredDocs);
      boolean wanted = match.distance <= SearchState.editsAt(match.rank, limit, lastRank);
      if (wanted && (confirmed || confirm(search, match))) {
        search.sink.accept(match);
      }
    }
  }

  private static boolean confirm(SearchState search, TermMatch match) throws IOException {
    int length = Records.length(match.address);
    int limit = search.sink.limit();
    match.distance = search.target.confirm(match.term(), length, match.distance, limit);
    search.spend((long) length * Math.min(search.target.length(), limit));
    return match.distance != SearchTarget.NO_MATCH;
  }
}
