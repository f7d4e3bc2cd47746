package io.nearmiss.opensearch;

import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.opensearch.action.ActionRunnable;
import org.opensearch.action.search.SearchRequest;
import org.opensearch.cluster.ClusterState;
import org.opensearch.cluster.metadata.IndexNameExpressionResolver;
import org.opensearch.cluster.service.ClusterService;
import org.opensearch.common.settings.Settings;
import org.opensearch.common.util.concurrent.OpenSearchExecutors;
import org.opensearch.core.action.ActionListener;
import org.opensearch.core.index.Index;
import org.opensearch.threadpool.ExecutorBuilder;
import org.opensearch.threadpool.FixedExecutorBuilder;
import org.opensearch.threadpool.ThreadPool;
import org.opensearch.transport.client.Client;

/** What the node gives a plugin once it has started. */
record NodeServices(
    Client client,
    ClusterService cluster,
    ThreadPool threads,
    IndexNameExpressionResolver resolver) {
  /** Its threads mostly wait for shards, which those of the search pool must never do. */
  private static final String POOL = "nearmiss";

  private static final int QUEUE_SIZE = 1000;

  static ExecutorBuilder<?> threadPool(Settings settings) {
    int size = 4 * OpenSearchExecutors.allocatedProcessors(settings);
    return new FixedExecutorBuilder(settings, POOL, size, QUEUE_SIZE, "thread_pool." + POOL);
  }

  /** Runs work that waits for shards. */
  <T> void fork(Callable<T> work, ActionListener<T> listener) {
    threads.executor(POOL).execute(ActionRunnable.supply(listener, work::call));
  }

  boolean isOneShard(SearchRequest request) {
    if (request.pointInTimeBuilder() != null
        || Stream.of(request.indices()).anyMatch(name -> name.contains(":"))) {
      return false;
    }
    ClusterState state = cluster.state();
    Index[] indices = resolver.concreteIndices(state, request);
    return indices.length == 1
        && state.metadata().getIndexSafe(indices[0]).getNumberOfShards() == 1;
  }
}
