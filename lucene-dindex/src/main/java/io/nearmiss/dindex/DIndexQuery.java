package io.nearmiss.dindex;

import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;

/**
 * Matches the documents that have a term near a text: all of them, at any radius.
 *
 * <p>A document scores 1 / (1 + d), where d is the distance of its nearest term. No index
 * statistics take part, so scores from different segments and shards are comparable.
 */
public final class DIndexQuery extends Query {
  private final String field;
  private final String text;
  private final Tolerance tolerance;

  private DIndexQuery(String field, String text, Tolerance tolerance) {
    Target.checkLength(text);
    this.field = Objects.requireNonNull(field, "field");
    this.text = text;
    this.tolerance = Objects.requireNonNull(tolerance, "tolerance");
  }

  /** The documents with a term within a Levenshtein distance. */
  public static Query within(String field, String text, int radius) {
    return within(field, text, Tolerance.radius(radius));
  }

  /** The documents with a term within a tolerance. */
  public static Query within(String field, String text, Tolerance tolerance) {
    return new DIndexQuery(field, text, tolerance);
  }

  /**
   * The documents of the k nearest live terms by Levenshtein distance, as {@link
   * TermSearcher#nearest(String, int)} picks them. The result is a {@link NearestQuery}.
   */
  public static Query nearest(String field, String text, int k) {
    return nearest(field, text, k, Tolerance.ANY);
  }

  /** The documents of the k nearest live terms within a tolerance. */
  public static Query nearest(String field, String text, int k, Tolerance tolerance) {
    return new NearestQuery(field, text, k, tolerance, null);
  }

  /** The same among the documents that match a filter, which applies before the k are chosen. */
  public static Query nearest(String field, String text, int k, Tolerance tolerance, Query filter) {
    return new NearestQuery(field, text, k, tolerance, Objects.requireNonNull(filter, "filter"));
  }

  /**
   * The documents of terms that have been found already, for example over several shards, scored by
   * the distances given. The result is a {@link NeighborsQuery}.
   */
  public static Query of(String field, List<Neighbor> terms) {
    return new NeighborsQuery(Objects.requireNonNull(field, "field"), terms);
  }

  /** The field that is searched. */
  public String getField() {
    return field;
  }

  /** The text that terms are compared with. */
  public String getText() {
    return text;
  }

  /** How near a term must be. */
  public Tolerance getTolerance() {
    return tolerance;
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    return SegmentTerms.deletableBy(this, List.of(field), searcher);
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    SegmentTerms.requireTerms(searcher.getIndexReader(), field);
    int radius = new Target(text, tolerance).radius;
    // Segments may be searched at once, so each gets a target of its own.
    DistanceWeight.TermSource terms =
        (segment, sink) -> segment.search(new Target(text, tolerance), sink, null);
    return LuceneBridge.adapt(
        new DistanceWeight(this, field, terms, radius, searcher, scoreMode, boost));
  }

  /** Reports a leaf and no automaton: highlighters then ask the weight for the exact matches. */
  @Override
  public void visit(QueryVisitor visitor) {
    if (visitor.acceptField(field)) {
      visitor.visitLeaf(this);
    }
  }

  @Override
  public String toString(String defaultField) {
    return (field.equals(defaultField) ? "" : field + ":") + text + "~" + tolerance;
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof DIndexQuery other
        && field.equals(other.field)
        && text.equals(other.text)
        && tolerance.equals(other.tolerance);
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), field, text, tolerance);
  }
}
