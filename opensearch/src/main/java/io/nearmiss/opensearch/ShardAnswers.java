package io.nearmiss.opensearch;

import java.io.IOException;
import java.util.List;
import org.opensearch.action.search.SearchResponse;
import org.opensearch.core.common.io.stream.StreamInput;
import org.opensearch.core.common.io.stream.StreamOutput;
import org.opensearch.core.xcontent.XContentBuilder;
import org.opensearch.search.aggregations.InternalAggregation;

/** The result of a {@link QuestionAggregation}: the answers of some shards, side by side. */
final class ShardAnswers extends InternalAggregation {
  private final List<Object> answers;

  ShardAnswers(List<Object> answers) {
    super(QuestionAggregation.NAME, null);
    this.answers = answers;
  }

  ShardAnswers(StreamInput in) throws IOException {
    super(in);
    answers = in.readList(StreamInput::readGenericValue);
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
  public InternalAggregation reduce(List<InternalAggregation> parts, ReduceContext context) {
    return new ShardAnswers(
        parts.stream().flatMap(part -> ((ShardAnswers) part).answers.stream()).toList());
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
