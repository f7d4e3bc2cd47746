package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.BlockInput;
import io.nearmiss.dindex.internal.format.Records;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;

/** The state of one search of one block: what is wanted, where it goes, and what it has cost. */
final class SearchState {
  private static final int WORK_PER_CHECK = 1 << 20;

  final Block block;
  final BlockInput in;
  final SearchTarget target;
  final MatchSink sink;
  final boolean trustsStoredDocs;
  private final Deadline deadline;
  private final Records records;

  /** The radius for the lengths that are being searched now. */
  int radius;

  long distances;
  long entries;
  private long work;

  SearchState(
      Block block,
      SearchTarget target,
      MatchSink sink,
      boolean trustsStoredDocs,
      Deadline deadline,
      Records records)
      throws IOException {
    this.block = block;
    this.target = target;
    this.sink = sink;
    this.trustsStoredDocs = trustsStoredDocs;
    this.deadline = deadline;
    this.records = records;
    in = block.takeInput();
  }

  /** The term at an address of {@link Records}. */
  String text(long address) throws IOException {
    return records.text(in, address, block.unit, block.alphabet);
  }

  /** The edits that are still worth looking for. */
  int edits() {
    return target.editsWithin(Math.min(radius, sink.limit()));
  }

  /** The last rank with which a term that takes all those edits is wanted. */
  int lastRank() {
    return edits() == sink.limit() ? sink.lastRank() : Records.TERM_MASK;
  }

  /** The edits worth looking for in the term at an address, and in all terms of later ranks. */
  int editsFrom(long address) throws IOException {
    int lastRank = lastRank();
    return lastRank >= block.size - 1
        ? edits()
        : editsAt(Records.rank(Records.header(in, address)), edits(), lastRank);
  }

  /** A term after the last rank loses every tie, so it has to be nearer. */
  static int editsAt(int rank, int edits, int lastRank) {
    return rank > lastRank ? edits - 1 : edits;
  }

  /** Notes work of about a nanosecond a unit, and checks the deadline now and then. */
  void spend(long units) throws IOException {
    work += units;
    if (work > WORK_PER_CHECK) {
      work = 0;
      deadline.check();
    }
  }
}
