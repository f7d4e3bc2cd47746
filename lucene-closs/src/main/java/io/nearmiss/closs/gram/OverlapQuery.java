package io.nearmiss.closs.gram;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.sidecar.SegmentTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.ConstantScoreQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * Matches the documents with a term that shares at least so many q-grams with a text. All get the
 * same score, and the number of terms has no cap. Only stored values that are not indexed each
 * count against {@link IndexSearcher#getMaxClauseCount}.
 */
public final class OverlapQuery extends Query {
  private final String field;
  private final String text;
  private final int leastOverlap;
  private final int q;

  /** A query by bigrams. */
  public OverlapQuery(String field, String text, int leastOverlap) {
    this(field, text, leastOverlap, QGramBag.DEFAULT_GRAM_SIZE);
  }

  /** A query by grams of q code points. */
  public OverlapQuery(String field, String text, int leastOverlap, int q) {
    this.field = Objects.requireNonNull(field, "field");
    this.text = Objects.requireNonNull(text, "text");
    this.leastOverlap = BagSearcher.checkOverlap(leastOverlap);
    this.q = QGramBag.checkGramSize(q);
  }

  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    List<BytesRef> terms = new ArrayList<>();
    new BagSearcher(searcher.getIndexReader(), field, q)
        .forEach(
            new QGramBag(text, q),
            leastOverlap,
            (term, overlap) -> terms.add(BytesRef.deepCopyOf(term)));
    return isIndexed(searcher) ? new TermInSetQuery(field, terms) : storedValues(terms);
  }

  private boolean isIndexed(IndexSearcher searcher) throws IOException {
    for (LeafReaderContext leaf : searcher.getIndexReader().leaves()) {
      if (leaf.reader().terms(field) == null && SegmentTerms.of(leaf.reader(), field) != null) {
        return false;
      }
    }
    return true;
  }

  /** Stored values have no postings, but an exact search knows the way to their documents. */
  private Query storedValues(List<BytesRef> values) {
    BooleanQuery.Builder any = new BooleanQuery.Builder();
    for (BytesRef value : values) {
      any.add(DIndexQuery.within(field, value.utf8ToString(), 0), BooleanClause.Occur.SHOULD);
    }
    return new ConstantScoreQuery(any.build());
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
