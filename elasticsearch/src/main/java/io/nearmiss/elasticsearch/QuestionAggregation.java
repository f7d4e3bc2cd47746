package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.Respondent;
import io.nearmiss.closs.server.dsl.ShardView;
import java.io.IOException;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.join.ToChildBlockJoinQuery;
import org.elasticsearch.TransportVersion;
import org.elasticsearch.common.io.stream.StreamInput;
import org.elasticsearch.common.io.stream.StreamOutput;
import org.elasticsearch.common.lucene.search.Queries;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.search.aggregations.AbstractAggregationBuilder;
import org.elasticsearch.search.aggregations.AggregationBuilder;
import org.elasticsearch.search.aggregations.Aggregator;
import org.elasticsearch.search.aggregations.AggregatorFactories;
import org.elasticsearch.search.aggregations.AggregatorFactory;
import org.elasticsearch.search.aggregations.CardinalityUpperBound;
import org.elasticsearch.search.aggregations.support.AggregationContext;
import org.elasticsearch.xcontent.XContentBuilder;
import org.jspecify.annotations.Nullable;

/** Carries a question to the shards, where a {@link QuestionAggregator} answers it. */
final class QuestionAggregation extends AbstractAggregationBuilder<QuestionAggregation> {
  static final String NAME = "nearmiss_question";

  private final Object question;
  private final @Nullable QueryBuilder preFilter;
  private final NodeLimits limits;

  QuestionAggregation(Object question, @Nullable QueryBuilder preFilter, NodeLimits limits) {
    super(NAME);
    this.question = question;
    this.preFilter = preFilter;
    this.limits = limits;
  }

  QuestionAggregation(StreamInput in, NodeLimits limits) throws IOException {
    super(in);
    question = in.readGenericValue();
    preFilter = in.readOptionalNamedWriteable(QueryBuilder.class);
    this.limits = limits;
  }

  @Override
  protected void doWriteTo(StreamOutput out) throws IOException {
    out.writeGenericValue(question);
    out.writeOptionalNamedWriteable(preFilter);
  }

  @Override
  protected AggregatorFactory doBuild(
      AggregationContext context, AggregatorFactory parent, AggregatorFactories.Builder children)
      throws IOException {
    ShardView shard = ContextMapping.viewOf(context, limits);
    Query filter = preFilter == null ? null : context.buildQuery(preFilter);
    return new AggregatorFactory(name, context, parent, children, metadata) {
      @Override
      protected Aggregator createInternal(
          Aggregator outer, CardinalityUpperBound buckets, Map<String, Object> meta)
          throws IOException {
        return new QuestionAggregator(
            context,
            () ->
                new Respondent(shard, visible(context.query(), context), filter).answer(question));
      }
    };
  }

  /** A search's query leaves out nested documents, whose values compete too. */
  private static Query visible(Query query, AggregationContext context) {
    if (context.nestedLookup().getNestedMappers().isEmpty()) {
      return query;
    }
    Query roots = Queries.newNonNestedFilter(context.getIndexSettings().getIndexVersionCreated());
    return new BooleanQuery.Builder()
        .add(query, BooleanClause.Occur.SHOULD)
        .add(
            new ToChildBlockJoinQuery(
                Queries.filtered(query, roots),
                context.bitsetFilterCache().getBitSetProducer(roots)),
            BooleanClause.Occur.SHOULD)
        .build();
  }

  @Override
  protected AggregationBuilder shallowCopy(
      AggregatorFactories.Builder children, Map<String, Object> meta) {
    return new QuestionAggregation(question, preFilter, limits);
  }

  /** One aggregator must answer for the whole shard. */
  @Override
  public boolean supportsParallelCollection(ToLongFunction<String> cardinalities) {
    return false;
  }

  @Override
  public BucketCardinality bucketCardinality() {
    return BucketCardinality.NONE;
  }

  @Override
  protected XContentBuilder internalXContent(XContentBuilder json, Params params)
      throws IOException {
    return json.startObject().endObject();
  }

  @Override
  public TransportVersion getMinimalSupportedVersion() {
    return TransportVersion.zero();
  }

  @Override
  public String getType() {
    return NAME;
  }
}
