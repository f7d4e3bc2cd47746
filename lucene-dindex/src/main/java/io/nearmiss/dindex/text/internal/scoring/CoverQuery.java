package io.nearmiss.dindex.text.internal.scoring;

import static java.util.stream.Collectors.joining;

import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.IndexReaderContext;
import org.apache.lucene.index.ReaderUtil;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.Accountable;

/**
 * The documents whose terms cover a text's slots. It lists its terms, so any reader can run it; the
 * one that it was made for need not look them up again.
 *
 * @lucene.internal
 */
public final class CoverQuery extends Query implements Accountable {

  private final List<String> fields;
  final SlotLayout layout;
  final Scoring scoring;
  private final Object readerId;
  private final long bytes;

  /**
   * A query.
   *
   * @param readerId {@link IndexReaderContext#id} of the reader in which its terms were looked up
   * @param bytes what its {@link QueryBudget} has counted
   */
  public CoverQuery(
      List<String> fields, SlotLayout layout, Scoring scoring, Object readerId, long bytes) {
    this.fields = fields;
    this.layout = layout;
    this.scoring = scoring;
    this.readerId = readerId;
    this.bytes = bytes;
  }

  /** The same with other charges for missing slots. */
  CoverQuery withMissingCosts(int[] costs) {
    return new CoverQuery(fields, layout.withMissingCosts(costs), scoring, readerId, bytes);
  }

  /** The same with another limit on a document's penalty. */
  CoverQuery withMostPenalty(int most) {
    Scoring limited = new Scoring(scoring.inBands(), most, scoring.flatShare());
    return new CoverQuery(fields, layout, limited, readerId, bytes);
  }

  /** Whether the frequencies and states of its terms hold in a reader or one of its leaves. */
  boolean wasMadeFor(IndexReaderContext context) {
    return readerId.equals(ReaderUtil.getTopLevelContext(context).id());
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    return SegmentTerms.deletableBy(this, fields, searcher);
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    return LuceneBridge.adapt(new CoverWeight(this, searcher, scoreMode, boost));
  }

  /** The most heap that it takes while it searches one segment, its terms included. */
  @Override
  public long ramBytesUsed() {
    return bytes;
  }

  /** Reports one leaf and no terms: highlighters then ask the weight for the exact matches. */
  @Override
  public void visit(QueryVisitor visitor) {
    if (fields.stream().anyMatch(visitor::acceptField)) {
      visitor.visitLeaf(this);
    }
  }

  @Override
  public String toString(String defaultField) {
    return layout.clauses.stream().map(Clause::toString).collect(joining(" ", "cover(", ")"));
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof CoverQuery other
        && scoring.equals(other.scoring)
        && layout.equals(other.layout);
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), scoring, layout);
  }
}
