package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.LocalShard;
import io.nearmiss.closs.server.NeighborSearch;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.ShardResponder;
import io.nearmiss.closs.server.TextWordsQuestion;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.text.TextQuery;
import io.nearmiss.sidecar.internal.FilteredDocs;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Answers a {@link Coordinator}'s question on one shard. */
public final class Respondent {
  /** For questions and steps in which no text query is made. */
  static final TextWordsQuestion.Parser NO_TEXT = (text, options) -> new MatchNoDocsQuery();

  private final long startNanos = System.nanoTime();
  private final ShardView shard;
  private final RequestBudget budget;
  private final @Nullable Query preFilter;
  private final boolean hidesByQuery;
  private final IndexReader reader;
  private final QueryTimeout timeout;

  /**
   * A respondent that knows nothing of the documents that a search leaves out.
   *
   * @param visible the query of the search in which the question came, with the alias's filter and
   *     any that a security plugin has added
   * @param preFilter what a document must also match for its values to compete
   */
  public Respondent(ShardView shard, Query visible, @Nullable Query preFilter) throws IOException {
    this.shard = shard;
    IndexSearcher searcher = Objects.requireNonNull(shard.searcher(), "searcher").searcher();
    IndexReader untimed = shard.searcher().untimed();
    this.preFilter = preFilter == null ? null : new ServersFilter(preFilter, searcher);
    budget = shard.limits().budget;
    timeout = shard.limits().timeoutFor(searcher.getIndexReader());
    hidesByQuery = !(searcher.rewrite(visible) instanceof MatchAllDocsQuery);
    reader =
        hidesByQuery
            ? VisibleLeaf.readerOf(
                untimed, FilteredDocs.of(searcher, visible, TimedOutException.deadline(timeout)))
            : untimed;
  }

  /** How many nanoseconds this shard took, and its answer, or null if it has nothing to add. */
  public Object answer(Object question) throws IOException {
    Object answer = answerByTopic(question);
    return Arrays.asList(System.nanoTime() - startNanos, answer);
  }

  private @Nullable Object answerByTopic(Object question) throws IOException {
    String topic = Wire.part(question, 0);
    Object subject = Wire.part(question, 1);
    return switch (topic) {
      case Questions.NEAREST -> nearest(QueryClause.fromWire(subject), Wire.part(question, 2));
      case Questions.WORDS ->
          words(Wire.bytes(subject), QueryClause.fromWire(Wire.part(question, 2)));
      case Questions.TOKENS -> tokens((String) subject, Wire.part(question, 2));
      case Questions.TERMS ->
          answer(Wire.bytes(subject), List.of(shard.nameOf(Wire.part(question, 2))));
      case Questions.ROWS ->
          answer(Wire.bytes(subject), shard.namesOfRecord(Wire.part(question, 2)));
      default ->
          throw new IllegalArgumentException(
              "another node asks for \"%s\": install the same release of nearmiss on every node"
                  .formatted(topic));
    };
  }

  private BytesRef answer(byte[] question, List<String> fields) throws IOException {
    return answer(question, fields, NO_TEXT);
  }

  private BytesRef answer(byte[] question, List<String> fields, TextWordsQuestion.Parser parser)
      throws IOException {
    LocalShard local = new LocalShard(reader, fields, null, preFilter, timeout, parser);
    return new BytesRef(ShardResponder.answer(question, local, budget));
  }

  private @Nullable Object nearest(QueryClause clause, int shards) throws IOException {
    NeighborSearch search = shard.neighborSearch(clause, budget);
    return search.text().isEmpty() || shard.field(clause.fields.get(0)) == null
        ? null
        : List.of(
            search.text(),
            answer(search.toBytes(shards), List.of(shard.nameOf(clause.fields.get(0)))));
  }

  private @Nullable Object words(byte[] question, QueryClause clause) throws IOException {
    if (!(shard.textQuery(clause, budget) instanceof TextQuery text)) {
      return null;
    }
    if (text.mode() == TextQuery.Mode.MOST && hidesByQuery && shard.mayShowHidden()) {
      throw new IllegalArgumentException(
          "match \"most\" counts hits, among which a security plugin may hide some: use \"any\"");
    }
    return text.dependsOnOtherDocuments()
        ? answer(question, List.copyOf(text.fields().keySet()), (typed, options) -> text)
        : null;
  }

  private @Nullable Object tokens(String name, String text) throws IOException {
    MappedField field = shard.field(name);
    return field == null ? null : RecordedTokens.record(field, budget.caps().checkLength(text));
  }
}
