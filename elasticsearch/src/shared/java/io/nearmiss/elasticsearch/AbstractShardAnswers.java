package io.nearmiss.elasticsearch;

import java.io.IOException;
import java.util.List;
import org.elasticsearch.action.search.SearchResponse;
import org.elasticsearch.common.io.stream.StreamInput;
import org.elasticsearch.common.io.stream.StreamOutput;
import org.elasticsearch.search.aggregations.InternalAggregation;
import org.elasticsearch.xcontent.XContentBuilder;

/** The result of a {@link QuestionAggregation}: the answers of some shards, side by side. */
abstract class AbstractShardAnswers extends InternalAggregation {
  final List<Object> answers;

  AbstractShardAnswers(List<Object> answers) {
    super(AbstractQuestionAggregation.NAME, null);
    this.answers = answers;
  }

  AbstractShardAnswers(StreamInput in) throws IOException {
    super(in);
    answers = in.readCollectionAsList(StreamInput::readGenericValue);
  }

  static List<Object> in(SearchResponse response) {
    var all = response.getAggregations();
    AbstractShardAnswers found = all == null ? null : all.get(AbstractQuestionAggregation.NAME);
    return found == null ? List.of() : found.answers;
  }

  @Override
  protected void doWriteTo(StreamOutput out) throws IOException {
    out.writeCollection(answers, StreamOutput::writeGenericValue);
  }

  @Override
  protected boolean mustReduceOnSingleInternalAgg() {
    return false;
  }

  @Override
  public Object getProperty(List<String> path) {
    throw new IllegalArgumentException(AbstractQuestionAggregation.NAME + " has no properties");
  }

  @Override
  public XContentBuilder doXContentBody(XContentBuilder json, Params params) {
    return json;
  }

  @Override
  public String getWriteableName() {
    return AbstractQuestionAggregation.NAME;
  }
}
