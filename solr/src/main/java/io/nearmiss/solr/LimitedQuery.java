package io.nearmiss.solr;

import java.io.IOException;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Accountable;
import org.apache.solr.request.SolrRequestInfo;
import org.jspecify.annotations.Nullable;

/**
 * Holds a query to the {@link RequestLimits}. Solr 9 shows queries a searcher without a time-out,
 * and checks its own only between documents, long after a query has looked for its terms.
 *
 * <p>Solr's caches keep queries as keys, however large. So a large query is equal only to itself,
 * and lets go of its contents when its request ends. What stays in a cache is then an empty shell
 * that no later request can hit.
 */
final class LimitedQuery extends Query {
  private static final Query ENDED = new MatchNoDocsQuery("its request has ended");

  private volatile Query query;
  private final boolean isCacheable;

  private LimitedQuery(Query query, boolean isCacheable) {
    this.query = query;
    this.isCacheable = isCacheable;
    SolrRequestInfo request = SolrRequestInfo.getRequestInfo();
    if (!isCacheable && request != null) {
      request.addCloseHook(() -> this.query = ENDED);
    }
  }

  /**
   * Limits a query that was just parsed.
   *
   * @param bytes about how much heap it takes
   */
  static Query of(Query query, long bytes, RequestLimits limits) {
    limits.budget().hold(bytes);
    return new LimitedQuery(query, limits.mayCache(bytes));
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    return Refusals.withStatus(() -> limit(query.rewrite(withTimeout(searcher))));
  }

  private Query limit(Query rewritten) {
    if (rewritten.equals(query)) {
      return this;
    }
    RequestLimits limits = RequestLimits.current();
    if (limits == null || !(rewritten instanceof Accountable sized)) {
      return new LimitedQuery(rewritten, isCacheable);
    }
    limits.holdOnce(this, sized.ramBytesUsed());
    // Solr's filter(...) caches the rewritten query.
    return new LimitedQuery(rewritten, isCacheable && limits.mayCache(sized.ramBytesUsed()));
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    return Refusals.withStatus(() -> query.createWeight(withTimeout(searcher), scoreMode, boost));
  }

  private static IndexSearcher withTimeout(IndexSearcher searcher) {
    IndexSearcher limited = new SameStatistics(searcher);
    limited.setSimilarity(searcher.getSimilarity());
    limited.setQueryCache(null);
    limited.setTimeout(RequestLimits.timeout());
    return limited;
  }

  /** Solr's searcher may have statistics of the whole collection. */
  private static final class SameStatistics extends IndexSearcher {
    private final IndexSearcher original;

    SameStatistics(IndexSearcher original) {
      super(original.getTopReaderContext());
      this.original = original;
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

  @Override
  public void visit(QueryVisitor visitor) {
    query.visit(visitor);
  }

  @Override
  public String toString(String defaultField) {
    return query.toString(defaultField);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object == this
        || (object instanceof LimitedQuery other
            && isCacheable
            && other.isCacheable
            && query.equals(other.query));
  }

  @Override
  public int hashCode() {
    return isCacheable ? 31 * classHash() + query.hashCode() : System.identityHashCode(this);
  }
}
