package io.nearmiss.opensearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.ShardView;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterDirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.jspecify.annotations.Nullable;
import org.opensearch.action.search.SearchRequest;
import org.opensearch.cluster.ClusterState;
import org.opensearch.common.settings.Settings;
import org.opensearch.common.util.concurrent.OpenSearchExecutors;
import org.opensearch.common.util.concurrent.ThreadContext;
import org.opensearch.index.mapper.MappedFieldType;
import org.opensearch.index.query.QueryRewriteContext;
import org.opensearch.index.query.QueryShardContext;
import org.opensearch.plugins.Plugin;
import org.opensearch.search.builder.SearchSourceBuilder;
import org.opensearch.search.internal.SearchContext;
import org.opensearch.search.pipeline.SearchPipelineService;
import org.opensearch.search.query.QueryPhase;
import org.opensearch.threadpool.ExecutorBuilder;
import org.opensearch.threadpool.FixedExecutorBuilder;

/** The calls of the shared sources that differ between servers, as OpenSearch has them. */
final class ServerApi {
  /** What the server's readers throw at a request's {@code timeout}. */
  static final Class<? extends RuntimeException> TIME_OUT = QueryPhase.TimeExceededException.class;

  /** The security plugin sets this once it has put its filter in the user's query. */
  private static final String FILTERED_IN_QUERY = "_opendistro_security_filter_level_dls_done";

  private ServerApi() {}

  @SuppressWarnings({"unused", "DoNotCallSuggester"}) // On Elasticsearch the search does it.
  static void timeOut(SearchContext search) {
    throw new QueryPhase.TimeExceededException();
  }

  static ShardView viewOf(QueryShardContext context, NodeLimits limits) throws IOException {
    IndexSearcher searcher = context.searcher();
    return new ContextMapping(context::getFieldType, context::simpleMatchToIndexNames)
        .viewOf(searcher, searcher != null && isWrappedByPlugin(searcher.getIndexReader()), limits);
  }

  /** During a search, the security plugin's reader counts the documents that it hides as live. */
  private static boolean isWrappedByPlugin(IndexReader reader) {
    return reader instanceof FilterDirectoryReader wrapper
        && (!Objects.equals(wrapper.getClass().getClassLoader(), Plugin.class.getClassLoader())
            || isWrappedByPlugin(wrapper.getDelegate()));
  }

  /** OpenSearch has no wrapper that counts the uses of fields. */
  static DirectoryReader untracked(DirectoryReader reader) {
    return reader;
  }

  static boolean isIndexed(MappedFieldType type) {
    return type.isSearchable();
  }

  static @Nullable Analyzer searchAnalyzerOf(MappedFieldType type) {
    return type.getTextSearchInfo().getSearchAnalyzer();
  }

  static boolean isCoordinating(QueryRewriteContext context) {
    return context.convertToCoordinatorContext() != null;
  }

  static int shardsOf(ClusterState state, String index) {
    return state.routingTable().index(index).shards().size();
  }

  /** Keeps the index's search pipeline off a question, or refuses one that would see too much. */
  static void prepareQuestion(SearchRequest search, ThreadContext context) {
    if (context.getHeader(FILTERED_IN_QUERY) != null) {
      throw new IllegalArgumentException(
          "under filter-level document security, nearmiss cannot tell which documents are hidden:"
              + " only its range query works");
    }
    search.pipeline(SearchPipelineService.NOOP_PIPELINE_ID);
  }

  /** Refuses, since the derived fields of a parsed request cannot be set on another. */
  static void passOnRequestFields(SearchSourceBuilder outer, SearchSourceBuilder question) {
    if (outer.getDerivedFieldsObject() != null && !outer.getDerivedFieldsObject().isEmpty()) {
      throw new IllegalArgumentException(
          "pre_filter cannot be used with derived fields of the request: define them in the mapping");
    }
  }

  static ThreadContext.StoredContext withoutTransient(ThreadContext context, String key) {
    return context.newStoredContext(true, List.of(key));
  }

  static int processors(Settings node) {
    return OpenSearchExecutors.allocatedProcessors(node);
  }

  static ExecutorBuilder<?> fixedPool(Settings node, String name, int size, int queue) {
    return new FixedExecutorBuilder(node, name, size, queue, "thread_pool." + name);
  }
}
