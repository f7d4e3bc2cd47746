package io.nearmiss.dindex;

import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryCachingPolicy;

/** Caches every query on its first use. */
public final class AlwaysCache implements QueryCachingPolicy {
  @Override
  public void onUse(Query query) {}

  @Override
  public boolean shouldCache(Query query) {
    return true;
  }
}
