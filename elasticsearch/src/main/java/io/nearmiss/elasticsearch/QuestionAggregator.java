package io.nearmiss.elasticsearch;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.IOSupplier;
import org.elasticsearch.search.aggregations.AggregationExecutionContext;
import org.elasticsearch.search.aggregations.InternalAggregation;
import org.elasticsearch.search.aggregations.LeafBucketCollector;
import org.elasticsearch.search.aggregations.metrics.MetricsAggregator;
import org.elasticsearch.search.aggregations.support.AggregationContext;
import org.jspecify.annotations.Nullable;

/** Collects no documents. It answers at the first segment, which is under the search's time-out. */
final class QuestionAggregator extends MetricsAggregator {
  private final IOSupplier<@Nullable Object> respondent;
  private boolean wasAsked;
  private @Nullable Object answer;

  QuestionAggregator(AggregationContext search, IOSupplier<@Nullable Object> respondent)
      throws IOException {
    super(QuestionAggregation.NAME, search, null, null);
    this.respondent = respondent;
  }

  @Override
  protected LeafBucketCollector getLeafCollector(
      AggregationExecutionContext leaf, LeafBucketCollector children) throws IOException {
    if (!wasAsked) {
      wasAsked = true;
      answer = respondent.get();
    }
    return LeafBucketCollector.NO_OP_COLLECTOR;
  }

  @Override
  public InternalAggregation buildAggregation(long bucket) {
    return new ShardAnswers(answer == null ? List.of() : List.of(answer));
  }

  @Override
  public InternalAggregation buildEmptyAggregation() {
    return new ShardAnswers(List.of());
  }
}
