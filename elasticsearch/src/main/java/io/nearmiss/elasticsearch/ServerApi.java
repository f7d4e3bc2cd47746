package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.ShardView;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.DirectoryReader;
import org.elasticsearch.action.search.SearchRequest;
import org.elasticsearch.cluster.ClusterState;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.common.util.concurrent.EsExecutors;
import org.elasticsearch.common.util.concurrent.ThreadContext;
import org.elasticsearch.index.mapper.MappedFieldType;
import org.elasticsearch.index.query.QueryRewriteContext;
import org.elasticsearch.index.query.SearchExecutionContext;
import org.elasticsearch.search.aggregations.support.AggregationContext;
import org.elasticsearch.search.builder.SearchSourceBuilder;
import org.elasticsearch.search.internal.ContextIndexSearcher;
import org.elasticsearch.search.internal.SearchContext;
import org.elasticsearch.threadpool.ExecutorBuilder;
import org.elasticsearch.threadpool.FixedExecutorBuilder;
import org.jspecify.annotations.Nullable;

/** The calls of the shared sources that differ between servers, as Elasticsearch has them. */
final class ServerApi {
  /** What the server's readers throw at a request's {@code timeout}. */
  static final Class<? extends RuntimeException> TIME_OUT =
      ContextIndexSearcher.TimeExceededException.class;

  private ServerApi() {}

  static void timeOut(SearchContext search) {
    search.searcher().throwTimeExceededException();
  }

  /** Under document-level security, the hidden documents are not live in the reader. */
  static ShardView viewOf(SearchExecutionContext context, NodeLimits limits) throws IOException {
    return new ContextMapping(context::getFieldType, context::getMatchingFieldNames)
        .viewOf(context.searcher(), false, limits);
  }

  static ShardView viewOf(AggregationContext context, NodeLimits limits) throws IOException {
    return new ContextMapping(context::getFieldType, context::getMatchingFieldNames)
        .viewOf(context.searcher(), false, limits);
  }

  static DirectoryReader untracked(DirectoryReader reader) throws IOException {
    return new UntrackedReader(reader);
  }

  static boolean isIndexed(MappedFieldType type) {
    return ReleaseApi.isIndexed(type);
  }

  static @Nullable Analyzer searchAnalyzerOf(MappedFieldType type) {
    return type.getTextSearchInfo().searchAnalyzer();
  }

  static boolean isCoordinating(QueryRewriteContext context) {
    return context.getResolvedIndices() != null;
  }

  static int shardsOf(ClusterState state, String index) {
    return state.routingTable().index(index).size();
  }

  @SuppressWarnings("unused") // Elasticsearch treats a question like any other search.
  static void prepareQuestion(SearchRequest search, ThreadContext context) {}

  /** Lets a question's filter name the fields that the user's request defines. */
  static void passOnRequestFields(SearchSourceBuilder outer, SearchSourceBuilder question) {
    question.runtimeMappings(outer.runtimeMappings());
  }

  static ThreadContext.StoredContext withoutTransient(ThreadContext context, String key) {
    return context.newStoredContextPreservingResponseHeaders(List.of(key), List.of());
  }

  static int processors(Settings node) {
    return EsExecutors.allocatedProcessors(node);
  }

  static ExecutorBuilder<?> fixedPool(Settings node, String name, int size, int queue) {
    return new FixedExecutorBuilder(
        node,
        name,
        size,
        queue,
        "thread_pool." + name,
        EsExecutors.TaskTrackingConfig.DO_NOT_TRACK);
  }
}
