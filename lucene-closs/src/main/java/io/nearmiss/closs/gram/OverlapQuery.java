package io.nearmiss.closs.gram;

import io.nearmiss.closs.internal.bags.SortedGrams;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermChoosingQuery;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.jspecify.annotations.Nullable;

/**
 * Matches the documents with a term that shares at least so many q-grams with a text. All get the
 * same score, and the number of terms has no cap.
 */
public final class OverlapQuery extends TermChoosingQuery {
  private final String field;
  private final String text;
  private final int leastOverlap;
  private final int q;

  /** A query by bigrams. */
  public OverlapQuery(String field, String text, int leastOverlap) {
    this(field, text, leastOverlap, SortedGrams.DEFAULT_GRAM_SIZE);
  }

  /** A query by grams of q code points. */
  public OverlapQuery(String field, String text, int leastOverlap, int q) {
    this.field = Objects.requireNonNull(field, "field");
    this.text = Objects.requireNonNull(text, "text");
    this.leastOverlap = SortedGrams.checkOverlap(leastOverlap);
    this.q = SortedGrams.checkGramSize(q);
  }

  @Override
  protected boolean canDelete(IndexSearcher segment) throws IOException {
    return !SegmentTerms.isUnindexed(segment.getIndexReader(), field);
  }

  @Override
  protected Query choose(IndexSearcher searcher) throws IOException {
    List<Neighbor> terms = new ArrayList<>();
    new BagSearcher(searcher.getIndexReader(), field, q)
        .forEach(
            new SortedGrams(text, q),
            leastOverlap,
            TimedOutException.deadline(searcher.getTimeout()),
            (term, overlap) -> terms.add(new Neighbor(term.utf8ToString(), 0, 0)));

    return new ConstantScoreQuery(DIndexQuery.of(field, terms));
  }

  @Override
  public void visit(QueryVisitor visitor) {
    if (visitor.acceptField(field)) {
      visitor.visitLeaf(this);
    }
  }

  @Override
  public String toString(@Nullable String defaultField) {
    String prefix = field.equals(defaultField) ? "" : field + ":";
    return prefix + "overlap(" + text + ", " + leastOverlap + ", q=" + q + ")";
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof OverlapQuery that
        && field.equals(that.field)
        && text.equals(that.text)
        && leastOverlap == that.leastOverlap
        && q == that.q;
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), field, text, leastOverlap, q);
  }
}
