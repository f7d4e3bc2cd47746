package io.nearmiss.dindex;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.jspecify.annotations.Nullable;

/**
 * The query of {@link DIndexQuery#nearest}. It rewrites to the k nearest terms of the searcher's
 * whole reader.
 */
public final class NearestQuery extends TermChoosingQuery {
  private final String field;
  private final String text;
  private final int k;
  private final Tolerance tolerance;
  private final @Nullable Query filter;

  NearestQuery(String field, String text, int k, Tolerance tolerance, @Nullable Query filter) {
    Target.checkLength(text);
    TermSearcher.checkK(k);
    this.field = Objects.requireNonNull(field, "field");
    this.text = text;
    this.k = k;
    this.tolerance = Objects.requireNonNull(tolerance, "tolerance");
    this.filter = filter;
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

  /** The number of nearest terms. */
  public int getK() {
    return k;
  }

  /** The documents among which terms are chosen, or null for all. */
  public @Nullable Query getFilter() {
    return filter;
  }

  @Override
  protected Query choose(IndexSearcher searcher) throws IOException {
    IndexReader reader = searcher.getIndexReader();
    SegmentTerms.requireTerms(reader, field);
    Deadline deadline = TimedOutException.deadline(searcher.getTimeout());

    List<Segment> segments =
        filter == null
            ? Segments.of(reader.leaves(), field, deadline)
            : Segments.filtered(searcher, field, filter, deadline);
    List<Neighbor> nearest =
        new TermSearcher(
                reader, field, segments, reader.numDocs(), searcher.getTimeout(), null, null)
            .nearest(text, k, tolerance);
    return among(new NeighborsQuery(field, nearest), filter);
  }

  @Override
  public void visit(QueryVisitor visitor) {
    if (visitor.acceptField(field)) {
      visitor.visitLeaf(this);
    }
    if (filter != null) {
      filter.visit(visitor.getSubVisitor(Occur.FILTER, this));
    }
  }

  @Override
  public String toString(String defaultField) {
    return (field.equals(defaultField) ? "" : field + ":")
        + text
        + "~nearest("
        + k
        + (tolerance.equals(Tolerance.ANY) ? "" : ", within " + tolerance)
        + (filter == null ? "" : ", among " + filter.toString(defaultField))
        + ")";
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof NearestQuery other
        && field.equals(other.field)
        && text.equals(other.text)
        && k == other.k
        && tolerance.equals(other.tolerance)
        && Objects.equals(filter, other.filter);
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), field, text, k, tolerance, filter);
  }
}
