package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import org.elasticsearch.index.shard.SearchOperationListener;
import org.elasticsearch.search.internal.SearchContext;

/** Tells a search's limits when its phases begin, and has them closed with it. */
record PhaseListener(NodeLimits limits) implements SearchOperationListener {
  @Override
  public void onPreQueryPhase(SearchContext search) {
    begin(search, false);
  }

  @Override
  public void onPreFetchPhase(SearchContext search) {
    begin(search, true);
  }

  private void begin(SearchContext search, boolean isFetch) {
    Runnable end = limits.begin(search.searcher(), isFetch, () -> ServerApi.timeOut(search));
    if (end != null) {
      search.addReleasable(end::run);
    }
  }

  @Override
  public void onQueryPhase(SearchContext search, long nanos) {
    if (limits.isLate(search.searcher())) {
      search.queryResult().searchTimedOut(true);
    }
  }
}
