package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.server.NeighborSearch;
import io.nearmiss.closs.server.RecordSearch;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.TextWordsQuestion;
import io.nearmiss.dindex.text.TextQuery;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/**
 * One shard as a request sees it.
 *
 * @param searcher null where the server only checks a query
 * @param mayShowHidden whether the reader's live documents may include some that the user must not
 *     see, which only the search's own query then leaves out
 */
public record ShardView(
    IndexMapping mapping,
    @Nullable ShardSearcher searcher,
    boolean mayShowHidden,
    ShardLimits limits) {
  /** The heap of a text's tokens, at worst one for every second character. */
  private static final int ANALYSED_BYTES_PER_CHAR = 64;

  /** The heap of parsed costs or winners, for each byte in which they travel. */
  private static final int HEAP_PER_WIRE_BYTE = 8;

  /**
   * The Lucene query for a clause.
   *
   * @param findings what a {@link Coordinator} found for it, or null if none was asked
   */
  public Query query(QueryClause clause, @Nullable Object findings) throws IOException {
    RequestBudget budget = limits.admit(clause);
    if (Coordinator.TIMED_OUT.equals(findings)) {
      limits.markLate();
      return HostedQuery.timedOut(limits);
    }
    Query query =
        switch (clause.search) {
          case RANGE -> neighborSearch(clause, budget).rangeQuery(nameOf(clause.fields.get(0)));
          case NEAREST ->
              neighborSearch(clause, budget)
                  .queryFor(winners(findings, budget), List.of(nameOf(clause.fields.get(0))));
          case WORDS -> withWords(clause, findings, budget);
          case RECORDS -> {
            RecordSearch search = clause.recordSearch(budget);
            yield search.queryFor(winners(findings, budget), namesOfRecord(search.fields()));
          }
        };
    return HostedQuery.of(query, searcher, limits);
  }

  private static byte[] winners(@Nullable Object findings, RequestBudget budget) {
    if (findings == null) {
      throw new IllegalArgumentException(
          "nearest and best need all shards, so they work only in the query, the aggregations and"
              + " the filters of a search request: give a radius instead");
    }
    byte[] winners = Wire.bytes(findings);
    budget.hold((long) HEAP_PER_WIRE_BYTE * winners.length);
    return winners;
  }

  private Query withWords(QueryClause clause, @Nullable Object findings, RequestBudget budget)
      throws IOException {
    Query query = textQuery(clause, budget);
    if (!(query instanceof TextQuery text)) {
      return query;
    }
    if (findings == null && mayShowHidden && readsOtherDocuments(text)) {
      throw new IllegalArgumentException(
          "here this text query could tell of documents that a security plugin hides: use it in"
              + " the query, the aggregations or the filters of a search request");
    }
    return findings == null || !text.dependsOnOtherDocuments()
        ? text
        : new TextWordsQuestion(clause.text, clause.options, (typed, options) -> text)
            .queryFor(winners(findings, budget), List.of());
  }

  private static boolean readsOtherDocuments(TextQuery text) {
    return text.dependsOnOtherDocuments() || text.mode() == TextQuery.Mode.MOST;
  }

  NeighborSearch neighborSearch(QueryClause clause, RequestBudget budget) throws IOException {
    budget.addClause(clause.text, 1);
    clause.options.all("costs").forEach(c -> budget.hold((long) HEAP_PER_WIRE_BYTE * c.length()));
    MappedField field = field(clause.fields.get(0));
    String term = field == null ? clause.text : field.asTerm(clause.text);
    return new NeighborSearch(term, clause.options, budget.caps());
  }

  Query textQuery(QueryClause clause, RequestBudget budget) {
    TextFields fields = new TextFields(clause, mapping);
    budget.addClause(clause.text, fields.count());
    budget.hold((long) ANALYSED_BYTES_PER_CHAR * clause.text.length() * fields.count());
    return fields.query(budget.caps());
  }

  /** A field that may be searched, or null if the index does not map it. */
  @Nullable MappedField field(String name) {
    MappedField field = mapping.field(name);
    return field == null ? null : field.searchable();
  }

  /** Lucene's index has fields that the mapping lacks, so such a name must not reach the reader. */
  String nameOf(String name) {
    MappedField field = field(name);
    return field == null ? " unmapped " + name : field.name();
  }

  List<String> namesOfRecord(List<String> names) {
    names.stream()
        .map(this::field)
        .filter(Objects::nonNull)
        .forEach(MappedField::checkHasWholeValues);
    return names.stream().map(this::nameOf).toList();
  }
}
