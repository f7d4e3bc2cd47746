package io.nearmiss.closs.server.dsl;

import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.FilterWeight;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.ScorerSupplier;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * A filter that runs on the server's own searcher, and so under its time-out and with its query
 * cache, when it is given to another reader of the same segments.
 */
final class ServersFilter extends Query {
  private final Query filter;
  private final IndexSearcher server;

  ServersFilter(Query filter, IndexSearcher server) {
    this.filter = filter;
    this.server = server;
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    List<LeafReaderContext> leaves = server.getIndexReader().leaves();
    assert searcher.getIndexReader().leaves().size() == leaves.size();
    return LuceneBridge.adapt(
        new FilterWeight(this, server.createWeight(server.rewrite(filter), scoreMode, boost)) {
          @Override
          public @Nullable ScorerSupplier scorerSupplier(LeafReaderContext leaf)
              throws IOException {
            return in.scorerSupplier(leaves.get(leaf.ord));
          }

          @Override
          public boolean isCacheable(LeafReaderContext leaf) {
            return false;
          }
        });
  }

  @Override
  public void visit(QueryVisitor visitor) {
    visitor.visitLeaf(this);
  }

  @Override
  public String toString(String defaultField) {
    return filter.toString(defaultField);
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof ServersFilter other
        && filter.equals(other.filter)
        && server.equals(other.server);
  }

  @Override
  public int hashCode() {
    return 31 * classHash() + filter.hashCode();
  }
}
