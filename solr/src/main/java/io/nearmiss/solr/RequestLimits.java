package io.nearmiss.solr;

import io.nearmiss.closs.server.HeapPool;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestCaps;
import org.apache.lucene.index.QueryTimeout;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.request.SolrRequestInfo;
import org.apache.solr.search.QueryLimits;
import org.apache.solr.search.QueryLimitsExceededException;
import org.jspecify.annotations.Nullable;

/** The limits of the request that this thread serves: Solr's own, and a {@link RequestBudget}. */
final class RequestLimits {
  private static final HeapPool NODE_POOL = HeapPool.of(HeapPool.defaultBytes());

  /**
   * How much of one request's queries may stay in Solr's caches, which count entries, not bytes.
   */
  private static final long MOST_CACHED_BYTES = 32 << 10;

  private final RequestBudget budget;

  private long cachedBytes;

  private RequestLimits(RequestBudget budget) {
    this.budget = budget;
  }

  /** The current request's limits, which start with the first call and end with the request. */
  static RequestLimits begin(RequestCaps caps) {
    RequestLimits limits = current();
    if (limits == null) {
      limits = new RequestLimits(new RequestBudget(caps, NODE_POOL));
      SolrRequestInfo info = SolrRequestInfo.getRequestInfo();
      if (info != null && info.getReq() != null) {
        limits.applyTo(info.getReq());
        info.addCloseHook(limits.budget);
      }
    }
    return limits;
  }

  /** Null while Solr warms its caches with the queries of earlier requests. */
  static @Nullable RequestLimits current() {
    return SolrRequestInfo.getRequest()
        .map(request -> (RequestLimits) request.getContext().get(RequestLimits.class))
        .orElse(null);
  }

  void applyTo(SolrQueryRequest request) {
    request.getContext().put(RequestLimits.class, this);
  }

  RequestBudget budget() {
    return budget;
  }

  /** Whether a query of this size may be cached, beside those of the request that already may. */
  synchronized boolean mayCache(long bytes) {
    boolean fits = cachedBytes + bytes <= MOST_CACHED_BYTES;
    cachedBytes += fits ? bytes : 0;
    return fits;
  }

  /**
   * The time-out for the current request's searches. It throws rather than let a search go on with
   * the terms it has. At {@code timeAllowed} Solr then marks the response as partial and keeps the
   * result out of its caches; at {@code maxMillis} the request is refused.
   */
  static QueryTimeout timeout() {
    QueryLimits solrs = QueryLimits.getCurrentLimits();
    RequestLimits own = current();
    if (own != null) {
      own.budget.resume();
    }
    return () -> {
      if (solrs.shouldExit()) {
        throw new QueryLimitsExceededException(solrs.formatExceptionMessage("nearmiss"));
      }
      if (own != null) {
        own.checkTime();
      }
      return false;
    };
  }

  private void checkTime() {
    try {
      budget.checkTime();
    } catch (IllegalArgumentException tooLong) {
      // Solr calls scorers directly, so nothing of ours would give this its status later.
      throw Refusals.badRequest(tooLong);
    }
  }
}
