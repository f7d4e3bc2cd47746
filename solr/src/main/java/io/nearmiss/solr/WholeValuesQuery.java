package io.nearmiss.solr;

import io.nearmiss.sidecar.WholeValues;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.MultiReader;
import org.apache.lucene.search.Explanation;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Matches;
import org.apache.lucene.search.MatchesUtils;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * Runs a query on whole values, since a plugin cannot wrap the reader of Solr's searcher. It looks
 * behind Solr's own wrappers, which hide nothing, so that what is built serves every request.
 */
final class WholeValuesQuery extends Query {
  private final Query query;
  private final WholeValues values;

  /** The query must need no rewriting. */
  WholeValuesQuery(Query query, WholeValues values) {
    this.query = query;
    this.values = values;
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    LeafReader[] segments =
        searcher.getIndexReader().leaves().stream()
            .map(leaf -> values.wrap(FilterLeafReader.unwrap(leaf.reader())))
            .toArray(LeafReader[]::new);
    // It holds no reference of its own, and is never closed.
    IndexSearcher ofValues = new IndexSearcher(new MultiReader(segments));
    ofValues.setTimeout(searcher.getTimeout());
    List<LeafReaderContext> leaves = ofValues.getIndexReader().leaves();
    return LuceneBridge.adapt(
        new FilterWeight(this, query.createWeight(ofValues, scoreMode, boost)) {
          @Override
          public @Nullable ScorerSupplier scorerSupplier(LeafReaderContext leaf)
              throws IOException {
            return in.scorerSupplier(leaves.get(leaf.ord));
          }

          @Override
          public Explanation explain(LeafReaderContext leaf, int doc) throws IOException {
            return in.explain(leaves.get(leaf.ord), doc);
          }

          @Override
          public @Nullable Matches matches(LeafReaderContext leaf, int doc) throws IOException {
            return explain(leaf, doc).isMatch() ? MatchesUtils.MATCH_WITH_NO_TERMS : null;
          }

          @Override
          public int count(LeafReaderContext leaf) {
            return -1;
          }
        });
  }

  @Override
  public void visit(QueryVisitor visitor) {
    query.visit(visitor);
  }

  @Override
  public String toString(String defaultField) {
    return query.toString(defaultField);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof WholeValuesQuery other
        && query.equals(other.query)
        && values.equals(other.values);
  }

  @Override
  public int hashCode() {
    return 31 * classHash() + query.hashCode();
  }
}
