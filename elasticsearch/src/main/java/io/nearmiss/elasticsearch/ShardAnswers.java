package io.nearmiss.elasticsearch;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.elasticsearch.action.search.SearchResponse;
import org.elasticsearch.common.io.stream.StreamInput;
import org.elasticsearch.common.io.stream.StreamOutput;
import org.elasticsearch.search.aggregations.AggregationReduceContext;
import org.elasticsearch.search.aggregations.AggregatorReducer;
import org.elasticsearch.search.aggregations.InternalAggregation;
import org.elasticsearch.xcontent.XContentBuilder;

/** The result of a {@link QuestionAggregation}: the answers of some shards, side by side. */
final class ShardAnswers extends InternalAggregation {
  private final List<Object> answers;

  ShardAnswers(List<Object> answers) {
    super(QuestionAggregation.NAME, null);
    this.answers = answers;
  }

  ShardAnswers(StreamInput in) throws IOException {
    super(in);
    answers = in.readCollectionAsList(StreamInput::readGenericValue);
  }

  static List<Object> in(SearchResponse response) {
    var all = response.getAggregations();
    ShardAnswers found = all == null ? null : all.get(QuestionAggregation.NAME);
    return found == null ? List.of() : found.answers;
  }

  @Override
  protected void doWriteTo(StreamOutput out) throws IOException {
    out.writeCollection(answers, StreamOutput::writeGenericValue);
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

  @Override
  protected boolean mustReduceOnSingleInternalAgg() {
    return false;
  }

  @Override
  public Object getProperty(List<String> path) {
    throw new IllegalArgumentException(QuestionAggregation.NAME + " has no properties");
  }

  @Override
  public XContentBuilder doXContentBody(XContentBuilder json, Params params) {
    return json;
  }

  @Override
  public String getWriteableName() {
    return QuestionAggregation.NAME;
  }
}
