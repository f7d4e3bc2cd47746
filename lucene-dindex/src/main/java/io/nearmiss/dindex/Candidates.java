package io.nearmiss.dindex;

import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;

/**
 * Takes proposed terms, verifies them and passes the matches on. Each step is taken for a batch of
 * terms, so that their cache misses overlap. It is reused from search to search.
 */
final class Candidates implements Proposals {
  private static final long WORK_PER_TERM = 50;

  private final EncodedQuery query;
  private final Verifier verifier;
  private final boolean inFileOrder;
  private final Batch batch = new Batch();

  /** The proposed terms, and their edits, which verifying overwrites. */
  private long[] addresses = new long[4 * Batch.CAPACITY];

  private int[] edits = new int[addresses.length];
  private int size;

  private final long[] headers = new long[Batch.CAPACITY];

  /** A collector for terms that come in the file's order, as a scan's do, or in any. */
  Candidates(EncodedQuery query, Verifier verifier, boolean inFileOrder) {
    this.inFileOrder = inFileOrder;
    this.query = query;
    this.verifier = verifier;
  }

  @Override
  public void add(long address, int leastEdits) {
    if (size == addresses.length) {
      addresses = ArrayUtil.growExact(addresses, 2 * size);
      edits = ArrayUtil.growExact(edits, 2 * size);
    }
    addresses[size] = address;
    edits[size++] = leastEdits;
  }

  /** The size of the buffers that grow with the terms' number and length. */
  long bytesHeld() {
    return (long) addresses.length * (Long.BYTES + Integer.BYTES) + batch.bytes.length;
  }

  /**
   * Deals with all terms proposed so far.
   *
   * @param verified whether their edits are known already
   */
  void flush(Search search, boolean verified) throws IOException {
    for (int from = 0; from < size; from += Batch.CAPACITY) {
      settle(search, from, Math.min(Batch.CAPACITY, size - from), verified);
    }
    size = 0;
  }

  /** Deals with as many as fill batches, since a batch costs much the same however full it is. */
  void flushFullBatches(Search search) throws IOException {
    while (size >= Batch.CAPACITY) {
      size -= Batch.CAPACITY;
      settle(search, size, Batch.CAPACITY, false);
    }
  }

  private void settle(Search search, int from, int count, boolean verified) throws IOException {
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
  private int verify(Search search, int from, int end) throws IOException {
    int limit = search.edits();
    batch.load(search.in, addresses, from, end, query.shift, inFileOrder);
    verifier.measure(query, batch, limit);
    search.distances += batch.size;
    search.spend((long) batch.longest * (batch.size + Math.min(limit, query.length)));
    int kept = from;
    for (int i = 0; i < batch.size; i++) {
      addresses[kept] = addresses[from + i];
      edits[kept] = batch.edits[i];
      kept += (batch.edits[i] - limit - 1) >>> 31;
    }
    return kept;
  }

  private void offer(Search search, int from, int end) throws IOException {
    boolean confirmed = search.target.editsAreExact && search.target.requiredPrefix.isEmpty();
    int limit = search.edits();
    int lastRank = search.lastRank();
    Match match = new Match(search);
    for (int i = from; i < end; i++) {
      match.moveTo(addresses[i], headers[i - from], edits[i], search.trustsStoredDocs);
      boolean wanted = match.distance <= Search.editsAt(match.rank, limit, lastRank);
      if (wanted && (confirmed || confirm(search, match))) {
        search.sink.accept(match);
      }
    }
  }

  private static boolean confirm(Search search, Match match) throws IOException {
    int length = Records.length(match.address);
    int limit = search.sink.limit();
    match.distance = search.target.confirm(match.term(), length, match.distance, limit);
    search.spend((long) length * Math.min(search.target.length, limit));
    return match.distance != Target.NO_MATCH;
  }
}
