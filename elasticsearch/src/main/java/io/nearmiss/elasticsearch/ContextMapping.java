package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.IndexMapping;
import io.nearmiss.closs.server.dsl.MappedField;
import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.ShardView;
import java.util.Collection;
import java.util.Set;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.IndexSearcher;
import org.elasticsearch.common.lucene.Lucene;
import org.elasticsearch.index.mapper.MappedFieldType;
import org.elasticsearch.index.query.SearchExecutionContext;
import org.elasticsearch.search.aggregations.support.AggregationContext;
import org.jspecify.annotations.Nullable;

/** An index's mapping, as the context of a query or an aggregation gives it. */
record ContextMapping(
    Function<String, @Nullable MappedFieldType> types, Function<String, Set<String>> patterns)
    implements IndexMapping {
  static ShardView viewOf(SearchExecutionContext context, NodeLimits limits) {
    return new ContextMapping(context::getFieldType, context::getMatchingFieldNames)
        .viewOf(context.searcher(), limits);
  }

  static ShardView viewOf(AggregationContext context, NodeLimits limits) {
    return new ContextMapping(context::getFieldType, context::getMatchingFieldNames)
        .viewOf(context.searcher(), limits);
  }

  /** Under document-level security, the hidden documents are not live in the reader. */
  private ShardView viewOf(@Nullable IndexSearcher searcher, NodeLimits limits) {
    return new ShardView(this, searcher, false, limits.of(searcher));
  }

  @Override
  public @Nullable MappedField field(String name) {
    MappedFieldType type = types.apply(name);
    if (type == null) {
      return null;
    }
    Analyzer analyzer = type.getTextSearchInfo().searchAnalyzer();
    return new MappedField(
        type.name(),
        type.typeName(),
        ReleaseApi.isIndexed(type),
        analyzer == null ? Lucene.KEYWORD_ANALYZER : analyzer);
  }

  @Override
  public Collection<String> namesLike(String pattern) {
    return patterns.apply(pattern);
  }
}
