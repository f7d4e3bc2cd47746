package io.nearmiss.solr;

import io.nearmiss.closs.server.TimedSearcher;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Accountable;
import org.apache.solr.request.SolrQueryRequest;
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
  private final Origin origin;

  /** What a parsed query and its rewritten forms share while their request lasts. */
  private static final class Origin {
    @Nullable IndexSearcher searcher;
    @Nullable RequestLimits limits;
    @Nullable Query rewritten;
    long heldBytes;

    synchronized void end() {
      searcher = null;
      limits = null;
      rewritten = null;
    }

    /** Segments are searched one after another, so only the most at one time counts. */
    synchronized void heapInUse(long bytes) {
      if (limits != null && bytes > heldBytes) {
        limits.budget().hold(bytes - heldBytes);
        heldBytes = bytes;
      }
    }

    synchronized boolean mayCache(long bytes) {
      return limits == null || limits.mayCache(bytes);
    }
  }

  private LimitedQuery(Query query, boolean isCacheable, Origin origin) {
    this.query = query;
    this.isCacheable = isCacheable;
    this.origin = origin;
    if (!isCacheable) {
      atEndOfRequest(() -> this.query = ENDED);
    }
  }

  private static void atEndOfRequest(AutoCloseable action) {
    SolrRequestInfo.getReqInfo().ifPresent(request -> request.addCloseHook(action));
  }

  /**
   * Limits a query that was just parsed.
   *
   * @param bytes about how much heap it takes
   */
  static Query of(Query query, long bytes, SolrQueryRequest request, RequestLimits limits) {
    Origin origin = new Origin();
    origin.searcher = request.getSearcher();
    origin.limits = limits;
    atEndOfRequest(origin::end);
    origin.heapInUse(bytes);
    return new LimitedQuery(query, origin.mayCache(bytes), origin);
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    return Refusals.withStatus(() -> rewriteOnce(searcher));
  }

  /**
   * Solr rewrites a query anew for each hit that it explains or highlights, and a highlighter shows
   * it that one document alone. All of them get the terms that the search itself found.
   */
  private Query rewriteOnce(IndexSearcher searcher) throws IOException {
    synchronized (origin) {
      IndexSearcher own = origin.searcher;
      IndexReader reader = searcher.getIndexReader();
      if (own == null
          || (!reader.equals(own.getIndexReader()) && !(reader instanceof LeafReader))) {
        return rewriteFor(searcher);
      }
      if (origin.rewritten == null) {
        origin.rewritten = rewriteFor(own);
      }
      return origin.rewritten;
    }
  }

  private Query rewriteFor(IndexSearcher searcher) throws IOException {
    Query rewritten = limited(searcher).rewrite(query);
    if (rewritten.equals(query)) {
      return this;
    }
    long bytes = rewritten instanceof Accountable sized ? sized.ramBytesUsed() : 0;
    origin.heapInUse(bytes);
    // Solr's filter(...) caches the rewritten query.
    return new LimitedQuery(rewritten, isCacheable && origin.mayCache(bytes), origin);
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    Weight weight =
        Refusals.withStatus(() -> query.createWeight(limited(searcher), scoreMode, boost));
    return LuceneBridge.adapt(
        new FilterWeight(this, weight) {
          @Override
          public @Nullable ScorerSupplier scorerSupplier(LeafReaderContext leaf)
              throws IOException {
            // Only a segment can tell that an unfinished word has too many completions.
            return Refusals.withStatus(() -> in.scorerSupplier(leaf));
          }
        });
  }

  private IndexSearcher limited(IndexSearcher searcher) {
    return new TimedSearcher(searcher, RequestLimits.timeout(), origin::heapInUse);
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
