package io.nearmiss.dindex;

import org.apache.lucene.search.IndexSearcher;

/**
 * Lets a server watch the text queries that an {@link IndexSearcher} runs, to bound many of them
 * together. The searcher's class implements it. Either method may throw to end the query, and may
 * be called from any thread that searches.
 */
public interface QueryMonitor {
  /** Watches nothing. */
  QueryMonitor NONE = new QueryMonitor() {};

  /** The searcher itself if it is a monitor, and else {@link #NONE}. */
  static QueryMonitor of(IndexSearcher searcher) {
    return searcher instanceof QueryMonitor monitor ? monitor : NONE;
  }

  /**
   * Is told all the heap that a query is about to hold, as that grows. Each segment starts anew.
   */
  default void heapInUse(long bytes) {}

  /** Is called now and then while documents are matched, when Lucene checks no other time-out. */
  default void stillWorking() {}
}
