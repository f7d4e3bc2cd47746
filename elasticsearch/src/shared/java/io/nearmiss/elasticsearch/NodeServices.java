package io.nearmiss.elasticsearch;

import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.elasticsearch.action.ActionListener;
import org.elasticsearch.action.ActionRunnable;
import org.elasticsearch.action.search.SearchRequest;
import org.elasticsearch.client.internal.Client;
import org.elasticsearch.cluster.ClusterState;
import org.elasticsearch.cluster.metadata.IndexNameExpressionResolver;
import org.elasticsearch.cluster.service.ClusterService;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.threadpool.ExecutorBuilder;
import org.elasticsearch.threadpool.ThreadPool;

/** What the node gives a plugin once it has started. */
record NodeServices(
    Client client,
    ClusterService cluster,
    ThreadPool threads,
    IndexNameExpressionResolver resolver) {
  /** Its threads mostly wait for shards, which those of the search pool must never do. */
  private static final String POOL = "nearmiss";

  private static final int THREADS_PER_PROCESSOR = 8;
  private static final int QUEUE_SIZE = 1000;

  static ExecutorBuilder<?> threadPool(Settings settings) {
    int threads = THREADS_PER_PROCESSOR * ServerApi.processors(settings);
    return ServerApi.fixedPool(settings, POOL, threads, QUEUE_SIZE);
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
    String[] indices = resolver.concreteIndexNames(state, request);
    return indices.length == 1 && ServerApi.shardsOf(state, indices[0]) == 1;
  }
}
