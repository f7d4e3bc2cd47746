package io.nearmiss.opensearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.ShardView;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;
import org.opensearch.common.lucene.search.Queries;
import org.opensearch.core.common.io.stream.StreamInput;
import org.opensearch.index.query.QueryBuilder;
import org.opensearch.index.query.QueryShardContext;
import org.opensearch.index.query.Rewriteable;
import org.opensearch.search.aggregations.Aggregator;
import org.opensearch.search.aggregations.AggregatorFactories;
import org.opensearch.search.aggregations.AggregatorFactory;
import org.opensearch.search.aggregations.CardinalityUpperBound;
import org.opensearch.search.aggregations.InternalAggregation;
import org.opensearch.search.aggregations.LeafBucketCollector;
import org.opensearch.search.aggregations.metrics.MetricsAggregator;
import org.opensearch.search.internal.SearchContext;

/** A question in the form of OpenSearch's aggregations. */
final class QuestionAggregation extends AbstractQuestionAggregation {
  QuestionAggregation(Object question, @Nullable QueryBuilder preFilter, NodeLimits limits) {
    super(question, preFilter, limits);
  }

  QuestionAggregation(StreamInput in, NodeLimits limits) throws IOException {
    super(in, limits);
  }

  @Override
  protected AggregatorFactory doBuild(
      QueryShardContext context, AggregatorFactory parent, AggregatorFactories.Builder children)
      throws IOException {
    ShardView shard = ServerApi.viewOf(context, limits);
    Query filter =
        preFilter == null ? null : Rewriteable.rewrite(preFilter, context, true).toQuery(context);
    return new AggregatorFactory(name, context, parent, children, metadata) {
      @Override
      protected Aggregator createInternal(
          SearchContext search,
          Aggregator outer,
          CardinalityUpperBound buckets,
          Map<String, Object> meta)
          throws IOException {
        return aggregator(search, answering(shard, () -> visible(search.query(), context), filter));
      }
    };
  }

  private static Query visible(Query query, QueryShardContext context) {
    if (!context.getMapperService().hasNested()) {
      return query;
    }
    Query roots = Queries.newNonNestedFilter();
    return withNested(query, roots, context.bitsetFilter(roots));
  }

  private static Aggregator aggregator(SearchContext search, Answering answering)
      throws IOException {
    return new MetricsAggregator(NAME, search, null, null) {
      @Override
      protected LeafBucketCollector getLeafCollector(
          LeafReaderContext leaf, LeafBucketCollector children) throws IOException {
        answering.atSegment();
        throw new CollectionTerminatedException();
      }

      @Override
      public InternalAggregation buildAggregation(long bucket) {
        return answering.result();
      }

      @Override
      public InternalAggregation buildEmptyAggregation() {
        return new ShardAnswers(List.of());
      }
    };
  }
}
