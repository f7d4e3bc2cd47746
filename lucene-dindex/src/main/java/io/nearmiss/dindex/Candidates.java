package io.nearmiss.dindex;

import java.io.IOException;

/**
 * Takes proposed terms, verifies them and passes the matches on. Records are fetched a batch ahead
 * of their use, so that their cache misses overlap. It is reused from search to search.
 */
final class Candidates {
  /** In place of a number of edits, for a term that still has to be verified. */
  static final int UNVERIFIED = -1;

  private final EncodedQuery query;
  private final Verifier verifier;
  private final Batch batch = new Batch();
  private boolean unverified;
  private char[] chars = new char[0];

  Candidates(EncodedQuery query, Verifier verifier) {
    this.query = query;
    this.verifier = verifier;
  }

  /** Proposes a term, counted from its group's first. */
  void add(Search search, LengthGroup group, int index, int edits) throws IOException {
    int record = batch.add(group.headerBytes, group.length, query.shift);
    search.in.readBytes(group.record(index), batch.bytes, record, group.recordBytes);
    batch.edits[batch.size - 1] = edits;
    unverified |= edits == UNVERIFIED;
    if (batch.size == Batch.CAPACITY) {
      flush(search);
    }
  }

  /** Deals with all terms proposed so far. */
  void flush(Search search) throws IOException {
    if (batch.size == 0) {
      return;
    }
    int limit = search.edits();
    if (unverified) {
      verifier.measure(query, batch, limit);
      search.distances += batch.size;
    }
    search.spend((long) batch.longest * (batch.size + Math.min(limit, query.length)));
    if (chars.length < 2 * batch.longest) {
      chars = new char[4 * batch.longest];
    }
    long matches = 0;
    for (int i = 0; i < batch.size; i++) {
      matches |= (long) ((batch.edits[i] - limit - 1) >>> 31) << i;
    }
    for (; matches != 0; matches &= matches - 1) {
      offer(search, Long.numberOfTrailingZeros(matches));
    }
    batch.size = 0;
    unverified = false;
  }

  private void offer(Search search, int i) throws IOException {
    byte[] bytes = batch.bytes;
    int record = batch.starts[i] - LengthGroup.headerBytes(search.block.unit);
    int rank = Symbols.intAt(bytes, record + LengthGroup.RANK);
    if (!search.sink.mayWant(batch.edits[i], rank)) {
      return;
    }
    String term =
        search.block.unit == Unit.WORD
            ? search.in.readString(Symbols.intAt(bytes, record + LengthGroup.TEXT_OFFSET))
            : search.block.alphabet.decode(bytes, batch.starts[i], batch.lengths[i], chars);
    int distance =
        search.target.confirm(term, batch.lengths[i], batch.edits[i], search.sink.limit());
    if (!search.target.editsAreExact) {
      search.spend((long) batch.lengths[i] * Math.min(query.length, search.sink.limit()));
    }
    if (distance != Target.NO_MATCH) {
      int docs =
          search.trustsStoredDocs
              ? Symbols.intAt(bytes, record + LengthGroup.DOCS)
              : StoredDocs.UNKNOWN;
      search.sink.accept(term, distance, docs, rank);
    }
  }
}
