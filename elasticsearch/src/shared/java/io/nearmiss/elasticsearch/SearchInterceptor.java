package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import java.util.Objects;
import java.util.function.Consumer;
import org.elasticsearch.action.ActionListener;
import org.elasticsearch.action.ActionRequest;
import org.elasticsearch.action.explain.ExplainRequest;
import org.elasticsearch.action.search.SearchRequest;
import org.elasticsearch.common.util.concurrent.ThreadContext;
import org.elasticsearch.index.query.QueryRewriteContext;
import org.elasticsearch.tasks.Task;
import org.jspecify.annotations.Nullable;

/**
 * Sees each search before the server does. A query is not told of its request's task, so this
 * leaves an {@link OuterSearch} in the thread's context for it. Suggesters are never rewritten, so
 * their findings are fetched here.
 */
final class SearchInterceptor {
  private static final String KEY = "nearmiss.search";

  final NodeLimits limits;
  private volatile @Nullable NodeServices node;

  SearchInterceptor(NodeLimits limits) {
    this.limits = limits;
  }

  void start(NodeServices node) {
    this.node = node;
  }

  /** The search whose query the server rewrites in this context, before any shard has it. */
  @Nullable OuterSearch searchOf(QueryRewriteContext context) {
    return ServerApi.isCoordinating(context) ? threadContext().getTransient(KEY) : null;
  }

  private ThreadContext threadContext() {
    return Objects.requireNonNull(node).threads().getThreadContext();
  }

  /** Readies a request, and then lets it proceed with the listener that is to get its response. */
  <R> void intercept(
      Task task,
      ActionRequest request,
      ActionListener<R> listener,
      Consumer<ActionListener<R>> proceed) {
    SearchRequest search = asSearch(request);
    if (search == null) {
      proceed.accept(listener);
      return;
    }
    OuterSearch outer = new OuterSearch(search, task, Objects.requireNonNull(node), limits);
    ActionListener<R> closing = ActionListener.runBefore(listener, outer::close);
    ThreadContext context = threadContext();
    ThreadContext.StoredContext before = ServerApi.withoutTransient(context, KEY);
    try (before) {
      context.putTransient(KEY, outer);
      outer.findSuggestions(
          ActionListener.wrap(done -> proceed.accept(closing), closing::onFailure));
    }
  }

  private static @Nullable SearchRequest asSearch(ActionRequest request) {
    if (request instanceof ExplainRequest explain) {
      return new SearchRequest(explain.index()).preference(explain.preference());
    }
    return request instanceof SearchRequest search ? search : null;
  }
}
