package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.Carrier;
import io.nearmiss.closs.server.dsl.Coordinator;
import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.SuggestClause;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.CharsRefBuilder;
import org.elasticsearch.common.io.stream.StreamInput;
import org.elasticsearch.common.io.stream.StreamOutput;
import org.elasticsearch.index.query.SearchExecutionContext;
import org.elasticsearch.search.suggest.Suggester;
import org.elasticsearch.search.suggest.SuggestionBuilder;
import org.elasticsearch.search.suggest.SuggestionSearchContext.SuggestionContext;
import org.elasticsearch.search.suggest.phrase.PhraseSuggestion;
import org.elasticsearch.xcontent.Text;
import org.elasticsearch.xcontent.XContentBuilder;
import org.jspecify.annotations.Nullable;

/** The suggester. Each shard repeats its findings, in the form of the server's phrase suggester. */
final class NearMissSuggestionBuilder extends SuggestionBuilder<NearMissSuggestionBuilder>
    implements EveryRelease {
  private final SuggestClause clause;
  private final @Nullable Object findings;
  private final NodeLimits limits;

  NearMissSuggestionBuilder(SuggestClause clause, @Nullable Object findings, NodeLimits limits) {
    super(clause.field());
    this.clause = clause;
    this.findings = findings;
    this.limits = limits;
  }

  NearMissSuggestionBuilder(StreamInput in, NodeLimits limits) throws IOException {
    super(in);
    clause = new SuggestClause(in.readGenericMap());
    findings = in.readGenericValue();
    this.limits = limits;
  }

  @Override
  protected void doWriteTo(StreamOutput out) throws IOException {
    out.writeGenericValue(new LinkedHashMap<>(clause.body()));
    out.writeGenericValue(findings);
  }

  boolean hasFindings() {
    return findings != null;
  }

  NearMissSuggestionBuilder withFindings(
      @Nullable String globalText, Coordinator coordinator, Carrier carrier) throws IOException {
    String typed = text == null ? globalText : text;
    if (typed == null) {
      throw new IllegalArgumentException("text is missing: give the text to suggest for");
    }
    Object found = coordinator.suggest(clause, typed, carrier);
    return new NearMissSuggestionBuilder(clause, found, limits).text(typed);
  }

  @Override
  protected SuggestionContext build(SearchExecutionContext context) {
    var entries = SuggestClause.entries(findings, limits.of(context.searcher()));
    SuggestionContext repeated = new SuggestionContext(new Repeater(entries), context) {};
    repeated.setText(new BytesRef(text));
    return repeated;
  }

  @Override
  protected XContentBuilder innerToXContent(XContentBuilder json, Params params)
      throws IOException {
    for (var option : clause.body().entrySet()) {
      if (!option.getKey().equals(FIELDNAME_FIELD.getPreferredName())) {
        json.field(option.getKey(), option.getValue());
      }
    }
    return json;
  }

  @Override
  public String getWriteableName() {
    return SuggestClause.NAME;
  }

  @Override
  protected boolean doEquals(NearMissSuggestionBuilder other) {
    return clause.equals(other.clause) && Objects.equals(findings, other.findings);
  }

  @Override
  protected int doHashCode() {
    return clause.hashCode();
  }

  private static final class Repeater extends Suggester<SuggestionContext> {
    private final List<SuggestClause.Entry> entries;

    Repeater(List<SuggestClause.Entry> entries) {
      this.entries = entries;
    }

    @Override
    protected PhraseSuggestion innerExecute(
        String name, SuggestionContext context, IndexSearcher searcher, CharsRefBuilder spare) {
      return emptySuggestion(name, context, spare);
    }

    /**
     * The server can merge only if every shard has the same entries, also one with no documents.
     */
    @Override
    protected PhraseSuggestion emptySuggestion(
        String name, SuggestionContext context, CharsRefBuilder spare) {
      PhraseSuggestion suggestion = new PhraseSuggestion(name, Integer.MAX_VALUE);
      for (SuggestClause.Entry found : entries) {
        var entry =
            new PhraseSuggestion.Entry(new Text(found.text()), found.offset(), found.length());
        found
            .options()
            .forEach(
                (text, score) ->
                    entry.addOption(
                        new PhraseSuggestion.Entry.Option(new Text(text), null, score)));
        suggestion.addTerm(entry);
      }
      return suggestion;
    }
  }
}
