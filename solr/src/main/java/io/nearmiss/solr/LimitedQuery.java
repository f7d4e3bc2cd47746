package io.nearmiss.solr;

import java.io.IOException;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.CollectionStatistics;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermStatistics;
import org.apache.lucene.search.Weight;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrException.ErrorCode;
import org.apache.solr.search.QueryLimits;
import org.apache.solr.search.QueryLimitsExceededException;
import org.jspecify.annotations.Nullable;

/**
 * Makes a query stop at {@code timeAllowed} and Solr's other limits while it looks for terms. Solr
 * 9 shows queries a searcher without a time-out, and checks its own only between documents.
 *
 * <p>The time-out throws rather than letting the query go on with the terms it has: on that
 * exception Solr marks the response as partial and keeps the result out of its caches.
 */
final class LimitedQuery extends Query {
  private final Query query;

  LimitedQuery(Query query) {
    this.query = query;
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    try {
      Query rewritten = query.rewrite(limited(searcher));
      return rewritten.equals(query) ? this : new LimitedQuery(rewritten);
    } catch (IllegalArgumentException wrong) {
      // Such as a phrase in a field without positions, which only the index can tell.
      throw new SolrException(ErrorCode.BAD_REQUEST, wrong.getMessage(), wrong);
    }
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    return query.createWeight(limited(searcher), scoreMode, boost);
  }

  private static IndexSearcher limited(IndexSearcher searcher) {
    QueryLimits limits = QueryLimits.getCurrentLimits();
    if (!limits.isLimitsEnabled()) {
      return searcher;
    }
    IndexSearcher limited = new SameStatistics(searcher);
    limited.setSimilarity(searcher.getSimilarity());
    limited.setQueryCache(null);
    limited.setTimeout(
        () -> {
          if (limits.shouldExit()) {
            throw new QueryLimitsExceededException(limits.formatExceptionMessage("nearmiss"));
          }
          return false;
        });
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
    return object instanceof LimitedQuery other && query.equals(other.query);
  }

  @Override
  public int hashCode() {
    return 31 * classHash() + query.hashCode();
  }
}
