package io.nearmiss.dindex;

import static java.util.stream.Collectors.joining;

import io.nearmiss.dindex.internal.format.StoredDocs;
import io.nearmiss.dindex.internal.search.MatchSink;
import io.nearmiss.dindex.internal.search.TermMatch;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Accountable;
import org.apache.lucene.util.RamUsageEstimator;

/**
 * The query of {@link DIndexQuery#of}: the documents of given terms, scored by given distances. It
 * is bound to no reader.
 */
public final class NeighborsQuery extends Query implements Accountable {
  private final String field;
  private final List<Neighbor> neighbors;

  NeighborsQuery(String field, List<Neighbor> neighbors) {
    this.field = field;
    for (Neighbor neighbor : neighbors) {
      if (neighbor.distance() < 0 || neighbor.distance() > Tolerance.UNLIMITED) {
        throw new IllegalArgumentException("no term can be at such a distance: " + neighbor);
      }
    }
    // Counts play no part in matching, and would make equal queries look different.
    this.neighbors =
        neighbors.stream().map(n -> new Neighbor(n.term(), n.distance(), 0)).sorted().toList();
  }

  /** The field that is searched. */
  public String getField() {
    return field;
  }

  /** The terms by distance and then code point order. Their counts are 0. */
  public List<Neighbor> getNeighbors() {
    return neighbors;
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    return SegmentTerms.deletableBy(this, List.of(field), searcher);
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    return LuceneBridge.adapt(
        new DistanceWeight(
            this, field, this::search, Tolerance.UNLIMITED, searcher, scoreMode, boost));
  }

  private void search(Segment segment, MatchSink sink) throws IOException {
    for (Neighbor neighbor : neighbors) {
      sink.accept(new TermMatch(neighbor.term(), neighbor.distance(), StoredDocs.UNKNOWN));
    }
  }

  /** Lets the query cache charge for the terms, of which there may be many. */
  @Override
  public long ramBytesUsed() {
    long each = RamUsageEstimator.shallowSizeOfInstance(Neighbor.class);
    return neighbors.stream().mapToLong(n -> each + RamUsageEstimator.sizeOf(n.term())).sum();
  }

  @Override
  public void visit(QueryVisitor visitor) {
    if (visitor.acceptField(field)) {
      visitor.consumeTerms(
          this, neighbors.stream().map(n -> new Term(field, n.term())).toArray(Term[]::new));
    }
  }

  @Override
  public String toString(String defaultField) {
    return (field.equals(defaultField) ? "" : field + ":")
        + neighbors.stream()
            .map(n -> n.term() + "@" + n.distance())
            .collect(joining(" ", "(", ")"));
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof NeighborsQuery other
        && field.equals(other.field)
        && neighbors.equals(other.neighbors);
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), field, neighbors);
  }
}
