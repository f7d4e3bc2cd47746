package io.nearmiss.elasticsearch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.elasticsearch.common.io.stream.StreamInput;
import org.elasticsearch.search.aggregations.AggregationReduceContext;
import org.elasticsearch.search.aggregations.AggregatorReducer;
import org.elasticsearch.search.aggregations.InternalAggregation;

/** Merges the shards' answers in the way that Elasticsearch asks. */
final class ShardAnswers extends AbstractShardAnswers {
  ShardAnswers(List<Object> answers) {
    super(answers);
  }

  ShardAnswers(StreamInput in) throws IOException {
    super(in);
  }

  @Override
  protected AggregatorReducer getLeaderReducer(AggregationReduceContext context, int size) {
    List<Object> all = new ArrayList<>();
    return new AggregatorReducer() {
      @Override
      public void accept(InternalAggregation part) {
        all.addAll(((ShardAnswers) part).answers);
      }

      @Override
      public InternalAggregation get() {
        return new ShardAnswers(all);
      }
    };
  }
}
