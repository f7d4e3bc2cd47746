package io.nearmiss.closs.server;

import io.nearmiss.dindex.QueryMonitor;
import java.io.IOException;
import java.util.function.LongConsumer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.TermStatistics;
import org.jspecify.annotations.Nullable;

/**
 * A server's searcher with a time-out that queries can see, and no query cache. It keeps the
 * original's statistics, which may be those of the whole collection.
 */
public final class TimedSearcher extends IndexSearcher implements QueryMonitor {
  private final IndexSearcher original;
  private final QueryTimeout timeout;
  private final LongConsumer heapInUse;

  /**
   * A searcher of the same reader.
   *
   * @param timeout throws when the time is up
   * @param heapInUse is told what {@link QueryMonitor#heapInUse} is
   */
  public TimedSearcher(IndexSearcher original, QueryTimeout timeout, LongConsumer heapInUse) {
    this(original, original.getIndexReader(), timeout, heapInUse);
  }

  /** The same for another reader of the original's segments. */
  public TimedSearcher(
      IndexSearcher original, IndexReader reader, QueryTimeout timeout, LongConsumer heapInUse) {
    super(reader);
    this.original = original;
    this.timeout = timeout;
    this.heapInUse = heapInUse;
    setSimilarity(original.getSimilarity());
    setQueryCache(null);
    setTimeout(timeout);
  }

  @Override
  public void heapInUse(long bytes) {
    heapInUse.accept(bytes);
  }

  @Override
  public void stillWorking() {
    var unused = timeout.shouldExit();
  }

  @Override
  public TermStatistics termStatistics(Term term, int docFreq, long totalTermFreq)
      throws IOException {
    return original.termStatistics(term, docFreq, totalTermFreq);
  }

  @Override
  public @Nullable CollectionStatistics collectionStatistics(String field) throws IOException {
    return original.collectionStatistics(field);
  }
}
