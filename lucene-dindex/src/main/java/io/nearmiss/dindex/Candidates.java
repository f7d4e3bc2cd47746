package io.nearmiss.dindex;

import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;

/**
 * Takes proposed terms, verifies them and passes the matches on. Each step is taken for a batch of
 * terms, so that their cache misses overlap. It is reused from search to search.
 */
final class Candidates implements Proposals {
  private final EncodedQuery query;
  private final Verifier verifier;
  private final Batch batch = new Batch();

  /** The proposed terms, and the least edits that each can be away. */
  private long[] addresses = new long[4 * Batch.CAPACITY];

  private int[] edits = new int[addresses.length];
  private int size;

  // For the terms of the batch that is being dealt with.
  private final long[] headers = new long[Batch.CAPACITY];
  private final int[] wanted = new int[Batch.CAPACITY];

  Candidates(EncodedQuery query, Verifier verifier) {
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

  int capacity() {
    return addresses.length;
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
    for (int i = 0; i < count; i++) {
      headers[i] = Records.header(search.in, addresses[from + i]);
      wanted[i] = i;
    }
    search.spend(count * 50L);
    count = keepWanted(search, from, count);
    if (!verified && count > 0) {
      verify(search, from, count);
      count = keepWanted(search, from, count);
    }
    if (count > 0) {
      offer(search, from, count);
    }
  }

  /** Drops the terms that are too far, or as far as the sink's last but of a later rank. */
  private int keepWanted(Search search, int from, int count) {
    long last = (long) search.edits() << Block.ID_BITS | search.lastRank();
    int kept = 0;
    for (int w = 0; w < count; w++) {
      int i = wanted[w];
      wanted[kept] = i;
      long order = (long) edits[from + i] << Block.ID_BITS | Records.rank(headers[i]);
      kept += (int) ((order - last - 1) >>> 63);
    }
    return kept;
  }

  private void verify(Search search, int from, int count) throws IOException {
    batch.size = 0;
    for (int w = 0; w < count; w++) {
      long address = addresses[from + wanted[w]];
      int length = Records.length(address);
      int start = batch.add(length, query.shift);
      search.in.readBytes(Records.offset(address), batch.bytes, start, length << query.shift);
    }
    int limit = search.edits();
    verifier.measure(query, batch, limit);
    for (int w = 0; w < count; w++) {
      edits[from + wanted[w]] = batch.edits[w];
    }
    search.distances += count;
    search.spend((long) batch.longest * (count + Math.min(limit, query.length)));
  }

  private void offer(Search search, int from, int count) throws IOException {
    boolean confirmed = search.target.editsAreExact && search.target.requiredPrefix.isEmpty();
    Match match = new Match(search);
    for (int w = 0; w < count; w++) {
      int i = wanted[w];
      match.moveTo(addresses[from + i], headers[i], edits[from + i], search.trustsStoredDocs);
      if (confirmed || confirm(search, match)) {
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
