package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.search.WorkCounter;
import java.util.concurrent.atomic.LongAdder;

/** What searches have cost, summed over all that were given this object. Thread-safe. */
public final class SearchStats {
  private final LongAdder queries = new LongAdder();
  private final LongAdder distances = new LongAdder();
  private final LongAdder entries = new LongAdder();
  private final LongAdder bytesRead = new LongAdder();
  private final LongAdder pages = new LongAdder();

  @SuppressWarnings("UnnecessaryLambda") // a method reference would be allocated for each search
  final WorkCounter counter =
      (moreDistances, moreEntries, moreBytes, morePages) -> {
        distances.add(moreDistances);
        entries.add(moreEntries);
        bytesRead.add(moreBytes);
        pages.add(morePages);
      };

  /** Counters at zero. */
  public SearchStats() {}

  /** The number of range and nearest searches. */
  public long queries() {
    return queries.sum();
  }

  /** Edit distances computed one pair at a time, to terms and to pivots. */
  public long distances() {
    return distances.sum();
  }

  /** Entries looked at, in buckets, position bitmaps, the prefix tree or the terms dictionary. */
  public long entries() {
    return entries.sum();
  }

  /** Bytes read from the D-index. */
  public long bytesRead() {
    return bytesRead.sum();
  }

  /** The 4 KB pages that those bytes lay in, each counted once per range search. */
  public long pages() {
    return pages.sum();
  }

  void addQuery() {
    queries.increment();
  }
}
