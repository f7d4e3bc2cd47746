package io.nearmiss.opensearch;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.CollectionTerminatedException;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;
import org.opensearch.search.aggregations.InternalAggregation;
import org.opensearch.search.aggregations.LeafBucketCollector;
import org.opensearch.search.aggregations.metrics.MetricsAggregator;
import org.opensearch.search.internal.SearchContext;

/** Collects no documents. It answers at the first segment, which is under the search's time-out. */
final class QuestionAggregator extends MetricsAggregator {
  private final IOSupplier<@Nullable Object> respondent;
  private boolean wasAsked;
  private @Nullable Object answer;

  QuestionAggregator(SearchContext search, IOSupplier<@Nullable Object> respondent)
      throws IOException {
    super(QuestionAggregation.NAME, search, null, null);
    this.respondent = respondent;
  }

  @Override
  protected LeafBucketCollector getLeafCollector(
      LeafReaderContext leaf, LeafBucketCollector children) throws IOException {
    if (!wasAsked) {
      wasAsked = true;
      answer = respondent.get();
    }
    throw new CollectionTerminatedException();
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
