package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.KeyNumbers;
import io.nearmiss.closs.internal.candidates.ReferenceRows;
import io.nearmiss.closs.internal.candidates.RowSearch;
import io.nearmiss.closs.internal.likeness.Profile;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.Query;

/**
 * One shard of a collection, which answers what {@link MatchShards} asks. Only a server needs it.
 * Immutable and thread-safe, and valid while its reader is open.
 *
 * <p>Experimental: it may change in any release.
 */
public final class MatchShard implements MatchShards {
  private final MatchSearcher searcher;

  /** A shard, which may well have no document with one of the fields. */
  public MatchShard(IndexReader reader, MatchFields fields) {
    this(MatchSearcher.lenient(reader, fields));
  }

  MatchShard(MatchSearcher searcher) {
    this.searcher = searcher;
  }

  /** As {@link MatchSearcher#withFilter}. */
  public MatchShard withFilter(Query filter) throws IOException {
    return new MatchShard(searcher.withFilter(filter));
  }

  /** As {@link MatchSearcher#withTimeout}. */
  public MatchShard withTimeout(QueryTimeout timeout) {
    return new MatchShard(searcher.withTimeout(timeout));
  }

  /** How many of this shard's documents have the features of some rows. */
  @Override
  public MatchStatistics statistics(List<List<String>> rows) throws IOException {
    if (rows.size() > 2 * MatchSearcher.MAX_MATCHES + 1) {
      throw new IllegalArgumentException(
          "statistics are of a query and its candidates, not of " + rows.size() + " rows");
    }
    MatchFields fields = searcher.fields();
    try (ReferenceRows reference = searcher.rows(false)) {
      RowSearch search = searcher.search(reference);
      KeyNumbers features = new KeyNumbers();
      for (List<String> row : rows) {
        search.deadline().check();
        fields.check(row);
        for (int key : new Profile(row, fields.shape).features()) {
          features.add(key);
        }
      }
      int[] keys = features.sorted();
      long[] counts = new long[keys.length];
      return new MatchStatistics(search.count(keys, counts), keys, counts);
    }
  }

  /**
   * This shard's rows that may be among the collection's best k.
   *
   * @param statistics those of the values, over all shards
   */
  @Override
  public List<List<String>> candidates(List<String> values, int k, MatchStatistics statistics)
      throws IOException {
    MatchRanking ranking = new MatchRanking(searcher.fields(), values, k);
    try (ReferenceRows reference = searcher.rows(false)) {
      return searcher
          .search(reference)
          .candidates(ranking.gramQuery(statistics.rarity()), ranking.candidateCount());
    }
  }
}
