package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.ShardView;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.lucene.search.Query;
import org.elasticsearch.common.io.stream.StreamInput;
import org.elasticsearch.common.lucene.search.Queries;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.search.aggregations.AggregationExecutionContext;
import org.elasticsearch.search.aggregations.Aggregator;
import org.elasticsearch.search.aggregations.AggregatorFactories;
import org.elasticsearch.search.aggregations.AggregatorFactory;
import org.elasticsearch.search.aggregations.CardinalityUpperBound;
import org.elasticsearch.search.aggregations.InternalAggregation;
import org.elasticsearch.search.aggregations.LeafBucketCollector;
import org.elasticsearch.search.aggregations.metrics.MetricsAggregator;
import org.elasticsearch.search.aggregations.support.AggregationContext;
import org.jspecify.annotations.Nullable;

/** A question in the form of Elasticsearch's aggregations. */
final class QuestionAggregation extends AbstractQuestionAggregation {
  QuestionAggregation(Object question, @Nullable QueryBuilder preFilter, NodeLimits limits) {
    super(question, preFilter, limits);
  }

  QuestionAggregation(StreamInput in, NodeLimits limits) throws IOException {
    super(in, limits);
  }

  /** One aggregator must answer for the whole shard. */
  @Override
  public boolean supportsParallelCollection(ToLongFunction<String> cardinalities) {
    return false;
  }

  @Override
  protected AggregatorFactory doBuild(
      AggregationContext context, AggregatorFactory parent, AggregatorFactories.Builder children)
      throws IOException {
    ShardView shard = ServerApi.viewOf(context, limits);
    Query filter = preFilter == null ? null : context.buildQuery(preFilter);
    return new AggregatorFactory(name, context, parent, children, metadata) {
      @Override
      protected Aggregator createInternal(
          Aggregator outer, CardinalityUpperBound buckets, Map<String, Object> meta)
          throws IOException {
        return aggregator(context, answering(shard, () -> visible(context), filter));
      }
    };
  }

  private static Query visible(AggregationContext context) {
    if (context.nestedLookup().getNestedMappers().isEmpty()) {
      return context.query();
    }
    Query roots = Queries.newNonNestedFilter(context.getIndexSettings().getIndexVersionCreated());
    return withNested(context.query(), roots, context.bitsetFilterCache().getBitSetProducer(roots));
  }

  private static Aggregator aggregator(AggregationContext search, Answering answering)
      throws IOException {
    return new MetricsAggregator(NAME, search, null, null) {
      @Override
      protected LeafBucketCollector getLeafCollector(
          AggregationExecutionContext leaf, LeafBucketCollector children) throws IOException {
        answering.atSegment();
        return LeafBucketCollector.NO_OP_COLLECTOR;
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
