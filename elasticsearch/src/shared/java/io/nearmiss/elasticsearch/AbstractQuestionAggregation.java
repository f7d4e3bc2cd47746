package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.Respondent;
import io.nearmiss.closs.server.dsl.ShardView;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.join.BitSetProducer;
import org.apache.lucene.search.join.ToChildBlockJoinQuery;
import org.apache.lucene.util.IOSupplier;
import org.elasticsearch.common.io.stream.StreamInput;
import org.elasticsearch.common.io.stream.StreamOutput;
import org.elasticsearch.common.lucene.search.Queries;
import org.elasticsearch.index.query.QueryBuilder;
import org.elasticsearch.search.aggregations.AbstractAggregationBuilder;
import org.elasticsearch.search.aggregations.AggregationBuilder;
import org.elasticsearch.search.aggregations.AggregatorFactories;
import org.elasticsearch.xcontent.XContentBuilder;
import org.jspecify.annotations.Nullable;

/** Carries a question to the shards, where a {@link Respondent} answers it. */
abstract class AbstractQuestionAggregation
    extends AbstractAggregationBuilder<AbstractQuestionAggregation> implements EveryRelease {
  static final String NAME = "nearmiss_question";

  private final Object question;
  final @Nullable QueryBuilder preFilter;
  final NodeLimits limits;

  AbstractQuestionAggregation(
      Object question, @Nullable QueryBuilder preFilter, NodeLimits limits) {
    super(NAME);
    this.question = question;
    this.preFilter = preFilter;
    this.limits = limits;
  }

  AbstractQuestionAggregation(StreamInput in, NodeLimits limits) throws IOException {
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

  /**
   * One shard's part in the aggregation.
   *
   * @param visible gives the search's query, once any security plugin has added to it
   */
  final Answering answering(ShardView shard, Supplier<Query> visible, @Nullable Query filter) {
    return new Answering(() -> new Respondent(shard, visible.get(), filter).answer(question));
  }

  /** A search's query leaves out nested documents, whose values compete too. */
  static Query withNested(Query query, Query roots, BitSetProducer rootBits) {
    return new BooleanQuery.Builder()
        .add(query, BooleanClause.Occur.SHOULD)
        .add(
            new ToChildBlockJoinQuery(Queries.filtered(query, roots), rootBits),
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

  /**
   * Collects no documents. It answers at the first segment, which is under the search's time-out.
   */
  static final class Answering {
    private final IOSupplier<Object> respondent;

    private @Nullable Object answer;

    private Answering(IOSupplier<Object> respondent) {
      this.respondent = respondent;
    }

    void atSegment() throws IOException {
      if (answer == null) {
        answer = respondent.get();
      }
    }

    ShardAnswers result() {
      return new ShardAnswers(answer == null ? List.of() : List.of(answer));
    }
  }
}
