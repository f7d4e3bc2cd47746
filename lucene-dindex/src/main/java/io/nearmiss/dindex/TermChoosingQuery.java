package io.nearmiss.dindex;

import io.nearmiss.sidecar.internal.lucene.InsideWriter;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/**
 * A query that rewrites to the terms that it chooses from the searcher's reader. Past a time-out it
 * stays as it is, so that some of its terms never pass for all, in a search or in a later delete.
 *
 * @lucene.internal
 */
public abstract class TermChoosingQuery extends Query {
  /** For subclasses. */
  protected TermChoosingQuery() {}

  /** The query for the chosen terms. It throws {@link TimedOutException} at the time-out. */
  protected abstract Query choose(IndexSearcher searcher) throws IOException;

  /** Whether a writer, which shows the query one segment at a time, can delete by it. */
  protected boolean canDelete(IndexSearcher segment) throws IOException {
    return false;
  }

  /** A query for the documents that also match a filter, if there is one. */
  protected static Query among(Query query, @Nullable Query filter) {
    return filter == null
        ? query
        : new BooleanQuery.Builder().add(query, Occur.MUST).add(filter, Occur.FILTER).build();
  }

  @Override
  public final Query rewrite(IndexSearcher searcher) throws IOException {
    if (!canDelete(searcher) && InsideWriter.cancelsDelete(searcher, this)) {
      return new MatchNoDocsQuery();
    }
    try {
      return choose(searcher);
    } catch (TimedOutException e) {
      return this;
    }
  }

  @Override
  public final Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    Query chosen = searcher.rewrite(this);
    // The weight of no terms meets the same time-out, and has the searcher report it.
    return (chosen.equals(this) ? new NeighborsQuery("", List.of()) : chosen)
        .createWeight(searcher, scoreMode, boost);
  }
}
