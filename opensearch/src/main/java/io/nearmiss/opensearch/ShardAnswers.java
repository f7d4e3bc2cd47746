package io.nearmiss.opensearch;

import java.io.IOException;
import java.util.List;
import org.opensearch.core.common.io.stream.StreamInput;
import org.opensearch.search.aggregations.InternalAggregation;

/** Merges the shards' answers in the way that OpenSearch asks. */
final class ShardAnswers extends AbstractShardAnswers {
  ShardAnswers(List<Object> answers) {
    super(answers);
  }

  ShardAnswers(StreamInput in) throws IOException {
    super(in);
  }

  @Override
  public InternalAggregation reduce(List<InternalAggregation> parts, ReduceContext context) {
    return new ShardAnswers(
        parts.stream().flatMap(part -> ((ShardAnswers) part).answers.stream()).toList());
  }
}
