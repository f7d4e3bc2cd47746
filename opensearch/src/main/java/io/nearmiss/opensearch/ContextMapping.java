package io.nearmiss.opensearch;

import io.nearmiss.closs.server.dsl.IndexMapping;
import io.nearmiss.closs.server.dsl.MappedField;
import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.ShardView;
import java.util.Collection;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.index.FilterDirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;
import org.jspecify.annotations.Nullable;
import org.opensearch.common.lucene.Lucene;
import org.opensearch.index.mapper.MappedFieldType;
import org.opensearch.index.query.QueryShardContext;
import org.opensearch.plugins.Plugin;

/** An index's mapping, as the context of a query or an aggregation gives it. */
record ContextMapping(
    Function<String, @Nullable MappedFieldType> types, Function<String, Set<String>> patterns)
    implements IndexMapping {
  static ShardView viewOf(QueryShardContext context, NodeLimits limits) {
    IndexSearcher searcher = context.searcher();
    return new ShardView(
        new ContextMapping(context::getFieldType, context::simpleMatchToIndexNames),
        searcher,
        searcher != null && isWrappedByPlugin(searcher.getIndexReader()),
        limits.of(searcher));
  }

  /** During a search, the security plugin's reader counts the documents that it hides as live. */
  private static boolean isWrappedByPlugin(IndexReader reader) {
    return reader instanceof FilterDirectoryReader wrapper
        && (!Objects.equals(wrapper.getClass().getClassLoader(), Plugin.class.getClassLoader())
            || isWrappedByPlugin(wrapper.getDelegate()));
  }

  @Override
  public @Nullable MappedField field(String name) {
    MappedFieldType type = types.apply(name);
    if (type == null) {
      return null;
    }
    Analyzer analyzer = type.getTextSearchInfo().getSearchAnalyzer();
    return new MappedField(
        type.name(),
        type.typeName(),
        type.isSearchable(),
        analyzer == null ? Lucene.KEYWORD_ANALYZER : analyzer);
  }

  @Override
  public Collection<String> namesLike(String pattern) {
    return patterns.apply(pattern);
  }
}
