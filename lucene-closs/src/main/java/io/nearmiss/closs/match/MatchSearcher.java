package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.KeyNumbers;
import io.nearmiss.closs.internal.candidates.ReferenceRows;
import io.nearmiss.closs.internal.candidates.RowSearch;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.FilteredDocs;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that are most like a name, a title or a record. Rare grams and words count most,
 * words may come in any order, and typos, initials and short forms are allowed. Immutable and
 * thread-safe, and valid while its reader is open.
 *
 * <pre>{@code
 * ScoredMatch best = new MatchSearcher(reader, "name").best("Okafor, J. R.", 1).get(0);
 * }</pre>
 *
 * <p>Rarity is counted over the live documents, so a result does not depend on segments. Equal rows
 * are one match, and a row that shares no run of three characters with the query is none.
 */
public final class MatchSearcher {
  /** The most matches that one search gives. */
  public static final int MAX_MATCHES = MatchRanking.MAX_K;

  private final @Nullable IndexReader reader;
  private final MatchFields fields;
  private final @Nullable List<Bits> filtered;
  private final @Nullable QueryTimeout timeout;

  /** The rows once no segment has to be scanned, shared with the searchers made from this one. */
  private final AtomicReference<@Nullable ReferenceRows> opened;

  /**
   * A searcher of one field, each of whose terms is a row.
   *
   * @throws IllegalArgumentException if the reader has documents but no such indexed field
   */
  public MatchSearcher(IndexReader reader, String field) throws IOException {
    this(reader, MatchFields.of(field));
  }

  /**
   * A searcher of records.
   *
   * @throws IllegalArgumentException if the reader has documents but lacks a field, or does not
   *     index it
   */
  public MatchSearcher(IndexReader reader, MatchFields fields) throws IOException {
    this(reader, fields, null, null, new AtomicReference<>());
    for (String field : fields.names()) {
      var unused = new TermSearcher(reader, field);
    }
  }

  private MatchSearcher(
      @Nullable IndexReader reader,
      MatchFields fields,
      @Nullable List<Bits> filtered,
      @Nullable QueryTimeout timeout,
      AtomicReference<@Nullable ReferenceRows> opened) {
    this.reader = reader;
    this.fields = fields;
    this.filtered = filtered;
    this.timeout = timeout;
    this.opened = opened;
  }

  /**
   * A searcher of one shard of a collection, which may well have no document with one of the
   * fields. Unlike the constructor, it does not refuse that.
   */
  public static MatchSearcher ofShard(IndexReader reader, MatchFields fields) {
    return new MatchSearcher(reader, fields, null, null, new AtomicReference<>());
  }

  /**
   * A searcher of rows that are in no index. Their positions in the list are their documents.
   *
   * @throws IllegalArgumentException as {@link MatchFields#check} does
   */
  public static MatchSearcher ofRows(MatchFields fields, List<? extends List<String>> rows)
      throws IOException {
    rows.forEach(fields::check);
    return new MatchSearcher(
        null, fields, null, null, new AtomicReference<>(ReferenceRows.of(rows, fields.shape)));
  }

  /**
   * A searcher that finds only the rows of documents that match a filter, in place of any earlier
   * one. As in Lucene's own scores, rarity is still counted over the whole index.
   *
   * @throws IllegalStateException if the rows are in no index
   */
  public MatchSearcher withFilter(Query filter) throws IOException {
    if (reader == null) {
      throw new IllegalStateException(
          "a filter needs an index; leave rows out of the list instead");
    }
    return withFilter(new IndexSearcher(reader), filter);
  }

  /** The same with a searcher of this reader, whose query cache the filter may use. */
  MatchSearcher withFilter(IndexSearcher searcher, Query filter) throws IOException {
    List<Bits> passing = FilteredDocs.of(searcher, filter, TimedOutException.deadline(timeout));
    return new MatchSearcher(reader, fields, passing, timeout, opened);
  }

  /**
   * A searcher whose searches and filters throw {@link TimedOutException} once a time-out has
   * passed, in place of any earlier one.
   */
  public MatchSearcher withTimeout(QueryTimeout timeout) {
    return new MatchSearcher(reader, fields, filtered, timeout, opened);
  }

  /** The fields that are searched. */
  public MatchFields fields() {
    return fields;
  }

  /** The k values of a single field that are most like a text, the best first. */
  public List<ScoredMatch> best(String text, int k) throws IOException {
    return best(List.of(text), k);
  }

  /**
   * The k rows that are most like some values, the best first.
   *
   * @param values one for each of {@link MatchFields#names}
   * @param k from 1 to {@link #MAX_MATCHES}
   */
  public List<ScoredMatch> best(List<String> values, int k) throws IOException {
    MatchRanking ranking = new MatchRanking(fields, values, k);
    ReferenceRows rows = rows(false);
    if (rows.needsScan()) {
      // A scan counts many features for the price of one, as a round trip to a shard does.
      return MatchShards.best(asShards(), fields, values, k);
    }
    return ranking.best(search(rows), true);
  }

  private MatchShards asShards() {
    return new MatchShards() {
      @Override
      public MatchStatistics statistics(List<List<String>> rows) throws IOException {
        return MatchSearcher.this.statistics(rows);
      }

      @Override
      public List<List<String>> candidates(List<String> values, int k, MatchStatistics statistics)
          throws IOException {
        return MatchSearcher.this.candidates(values, k, statistics);
      }
    };
  }

  /** The documents that have a row and pass the filter, in rising order. */
  public int[] documents(List<String> row) throws IOException {
    fields.check(row);
    return search(rows(false)).documents(row, Integer.MAX_VALUE);
  }

  /** For {@link MatchShards}: how many of this shard's documents have the features of some rows. */
  public MatchStatistics statistics(List<List<String>> rows) throws IOException {
    if (rows.size() > 2 * MAX_MATCHES + 1) {
      throw new IllegalArgumentException(
          "statistics are of a query and its candidates, not of " + rows.size() + " rows");
    }
    RowSearch search = search(rows(false));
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

  /**
   * For {@link MatchShards}: this shard's rows that may be among the collection's best k.
   *
   * @param statistics those of the values, over all shards
   */
  public List<List<String>> candidates(List<String> values, int k, MatchStatistics statistics)
      throws IOException {
    MatchRanking ranking = new MatchRanking(fields, values, k);
    return search(rows(false))
        .candidates(ranking.gramQuery(statistics.rarity()), ranking.candidateCount());
  }

  /**
   * Opens the rows.
   *
   * @param neverScan whether to build what the cache has no room for, as many searches repay
   */
  ReferenceRows rows(boolean neverScan) throws IOException {
    Deadline deadline = TimedOutException.deadline(timeout);
    deadline.check();
    ReferenceRows rows = opened.get();
    if (rows == null) {
      rows =
          ReferenceRows.open(
              Objects.requireNonNull(reader),
              fields.names(),
              fields.shape,
              MatchSection.INSTANCE,
              neverScan,
              deadline);
      if (!neverScan && !rows.needsScan()) {
        opened.set(rows);
      }
    }
    return rows;
  }

  RowSearch search(ReferenceRows rows) throws IOException {
    return new RowSearch(rows, filtered, TimedOutException.deadline(timeout));
  }
}
