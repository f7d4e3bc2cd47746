package io.nearmiss.opensearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.Respondent;
import io.nearmiss.closs.server.dsl.ShardView;
import java.io.IOException;
import java.util.Map;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.join.ToChildBlockJoinQuery;
import org.jspecify.annotations.Nullable;
import org.opensearch.common.lucene.search.Queries;
import org.opensearch.core.common.io.stream.StreamInput;
import org.opensearch.core.common.io.stream.StreamOutput;
import org.opensearch.core.xcontent.XContentBuilder;
import org.opensearch.index.query.QueryBuilder;
import org.opensearch.index.query.QueryShardContext;
import org.opensearch.index.query.Rewriteable;
import org.opensearch.search.aggregations.AbstractAggregationBuilder;
import org.opensearch.search.aggregations.AggregationBuilder;
import org.opensearch.search.aggregations.Aggregator;
import org.opensearch.search.aggregations.AggregatorFactories;
import org.opensearch.search.aggregations.AggregatorFactory;
import org.opensearch.search.aggregations.CardinalityUpperBound;
import org.opensearch.search.internal.SearchContext;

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
      QueryShardContext context, AggregatorFactory parent, AggregatorFactories.Builder children)
      throws IOException {
    ShardView shard = ContextMapping.viewOf(context, limits);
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
        return new QuestionAggregator(
            search,
            () -> new Respondent(shard, visible(search.query(), context), filter).answer(question));
      }
    };
  }

  /** A search's query leaves out nested documents, whose values compete too. */
  private static Query visible(Query query, QueryShardContext context) {
    if (!context.getMapperService().hasNested()) {
      return query;
    }
    Query roots = Queries.newNonNestedFilter();
    return new BooleanQuery.Builder()
        .add(query, BooleanClause.Occur.SHOULD)
        .add(
            new ToChildBlockJoinQuery(Queries.filtered(query, roots), context.bitsetFilter(roots)),
            BooleanClause.Occur.SHOULD)
        .build();
  }

  @Override
  protected AggregationBuilder shallowCopy(
      AggregatorFactories.Builder children, Map<String, Object> meta) {
    return new QuestionAggregation(question, preFilter, limits);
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
  public String getType() {
    return NAME;
  }
}
