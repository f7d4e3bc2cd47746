package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.QueryMonitor;
import io.nearmiss.sidecar.internal.lucene.InsideWriter;

/**
 * Counts what one text query takes of the heap and of the postings, and refuses it before that is
 * too much. Not thread-safe.
 *
 * @lucene.internal
 */
public final class QueryBudget {
  /** For the analysed text, its terms, and the postings that are open in one segment. */
  public static final long MAX_BYTES = 32L << 20;

  /** A step is the reading of one posting. So many take about half a second. */
  private static final long FREE_STEPS = 16L << 20;

  /** Words may share spellings, whose postings are then read once for each of them. */
  private static final int PASSES_OVER_A_FIELD = 8;

  private final QueryMonitor monitor;
  private long bytes;
  private long stepsLeft = FREE_STEPS;

  /** A budget of which some bytes are gone. */
  public QueryBudget(long spentBytes) {
    this(spentBytes, QueryMonitor.NONE);
  }

  /** The same, which also tells a monitor of each allocation. */
  public QueryBudget(long spentBytes, QueryMonitor monitor) {
    bytes = spentBytes;
    this.monitor = monitor;
  }

  /** The bytes counted so far. */
  public long bytes() {
    return bytes;
  }

  /** Counts memory that is about to be taken. */
  public void hold(long more) {
    bytes += more;
    if (bytes > MAX_BYTES) {
      throw refusal("would take more than " + (MAX_BYTES >> 20) + " MB of memory");
    }
    monitor.heapInUse(bytes);
  }

  /**
   * The same for what only a segment can count. A delete is never refused here, since that would
   * close the writer.
   */
  void holdInSegment(long more) {
    if (bytes + more > MAX_BYTES && InsideWriter.wouldBeClosed()) {
      bytes = Long.MIN_VALUE;
    }
    hold(more);
  }

  /** Allows for one more field, which has so many postings in all. */
  public void allowField(long postings) {
    stepsLeft += PASSES_OVER_A_FIELD * postings;
  }

  /** Counts work that is about to be done. */
  public void work(long steps) {
    stepsLeft -= steps;
    if (stepsLeft < 0) {
      throw refusal("would take longer than " + PASSES_OVER_A_FIELD + " passes over its fields");
    }
  }

  private static IllegalArgumentException refusal(String cause) {
    return new IllegalArgumentException(
        "the text query "
            + cause
            + ": search for fewer words, with fewer typos or in fewer fields");
  }
}
