package io.nearmiss.closs.match;

import io.nearmiss.dindex.TermChoosingQuery;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.jspecify.annotations.Nullable;

/**
 * Matches the documents of the k rows that {@link MatchSearcher#best(List, int)} finds, each with
 * its row's score. Immutable.
 *
 * <p>It rewrites to those rows. An {@code IndexWriter} shows a query one segment at a time, where
 * the best rows cannot be known, so a delete by this query deletes nothing. Delete by {@code
 * searcher.rewrite(query)} instead, and set {@link #withMinConfidence} first, or the best row goes
 * however poor it is.
 *
 * <p>As with Lucene's own queries, the fields are not checked: one that the index lacks is empty in
 * every row, and a lone field that was split into words has those as its rows.
 */
public final class MatchQuery extends TermChoosingQuery {
  private final MatchFields fields;
  private final List<String> values;
  private final int k;
  private final float minConfidence;
  private final @Nullable Query filter;

  /** The documents of the k values of a field that are most like a text. */
  public MatchQuery(String field, String text, int k) {
    this(MatchFields.of(field), List.of(text), k);
  }

  /** The documents of the k records that are most like some values, one for each field. */
  public MatchQuery(MatchFields fields, List<String> values, int k) {
    this(fields, values, k, 0, null);
  }

  private MatchQuery(
      MatchFields fields, List<String> values, int k, float minConfidence, @Nullable Query filter) {
    fields.check(values);
    this.fields = fields;
    this.values = List.copyOf(values);
    this.k = MatchRanking.checkK(k);
    this.minConfidence = MatchRanking.checkShare("confidence", minConfidence);
    this.filter = filter;
  }

  /**
   * The documents of rows that have been found already, for example by {@link MatchShards}, with
   * the scores given.
   */
  public static Query of(MatchFields fields, List<ScoredMatch> matches) {
    return new MatchedRowsQuery(fields, matches);
  }

  /** This query for those of the k rows whose confidence is at least so high, from 0 to 1. */
  public MatchQuery withMinConfidence(float minConfidence) {
    return new MatchQuery(fields, values, k, minConfidence, filter);
  }

  /** This query among the documents that match a filter, which applies before the k are chosen. */
  public MatchQuery withFilter(Query filter) {
    return new MatchQuery(fields, values, k, minConfidence, Objects.requireNonNull(filter));
  }

  /** The fields that are searched. */
  public MatchFields getFields() {
    return fields;
  }

  /** The values that are looked for. */
  public List<String> getValues() {
    return values;
  }

  /** The most rows whose documents match. */
  public int getK() {
    return k;
  }

  /** The least confidence of those rows, which is 0 unless it was set. */
  public float getMinConfidence() {
    return minConfidence;
  }

  /** The filter, or null. */
  public @Nullable Query getFilter() {
    return filter;
  }

  @Override
  protected Query choose(IndexSearcher searcher) throws IOException {
    for (String field : fields.names()) {
      SegmentTerms.requireTerms(searcher.getIndexReader(), field);
    }
    List<ScoredMatch> best = matchSearcher(searcher).best(values, k);

    Query rows =
        of(fields, best.stream().filter(row -> row.confidence() >= minConfidence).toList());
    return among(rows, filter);
  }

  private MatchSearcher matchSearcher(IndexSearcher searcher) throws IOException {
    MatchSearcher matches = MatchSearcher.lenient(searcher.getIndexReader(), fields);
    QueryTimeout timeout = searcher.getTimeout();
    matches = timeout == null ? matches : matches.withTimeout(timeout);
    return filter == null ? matches : matches.withFilter(searcher, filter);
  }

  @Override
  public void visit(QueryVisitor visitor) {
    if (fields.names().stream().anyMatch(visitor::acceptField)) {
      visitor.visitLeaf(this);
    }
    if (filter != null) {
      filter.visit(visitor.getSubVisitor(Occur.FILTER, this));
    }
  }

  @Override
  public String toString(@Nullable String defaultField) {
    return (fields.toString().equals(defaultField) ? "" : fields + ":")
        + ("match(" + values + ", " + k)
        + (minConfidence == 0 ? "" : ", confidence " + minConfidence)
        + (filter == null ? "" : ", among " + filter.toString(defaultField))
        + ")";
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof MatchQuery other
        && fields.equals(other.fields)
        && values.equals(other.values)
        && k == other.k
        && Float.compare(minConfidence, other.minConfidence) == 0
        && Objects.equals(filter, other.filter);
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), fields, values, k, minConfidence, filter);
  }
}
