package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.ReferenceRows;
import io.nearmiss.closs.internal.candidates.RowSearch;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.FilteredDocs;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.Terms;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.FixedBitSet;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Finds the rows that are most like a name, a title or a record. Rare grams and words count most,
 * words may come in any order, and typos, initials and short forms are allowed. Immutable and
 * thread-safe, and valid while its reader is open.
 *
 * <pre>{@code
 * List<ScoredMatch> best = new MatchSearcher(reader, "name").best("Okafor, J. R.", 3);
 * }</pre>
 *
 * <p>Rarity is counted over the live documents, so a result does not depend on segments. Equal rows
 * are one match, and a row that shares nothing rare with the query is none.
 */
public final class MatchSearcher {
  /** The most matches that one search gives. */
  public static final int MAX_MATCHES = MatchRanking.MAX_K;

  private final IOSupplier<IndexReader> reader;
  private final MatchFields fields;
  private final @Nullable List<FixedBitSet> filtered;
  private final @Nullable QueryTimeout timeout;

  /** The rows once no segment has to be scanned, shared with the searchers made from this one. */
  private final AtomicReference<@Nullable ReferenceRows> opened;

  /**
   * A searcher of one field, each of whose terms is a row.
   *
   * @throws IllegalArgumentException if the reader has documents but no such indexed field, or the
   *     field is text that was split into words
   */
  public MatchSearcher(IndexReader reader, String field) throws IOException {
    this(reader, MatchFields.of(field));
  }

  /**
   * A searcher of records.
   *
   * @throws IllegalArgumentException if the reader has documents but lacks a field, or does not
   *     index it, or the only field is text that was split into words
   */
  public MatchSearcher(IndexReader reader, MatchFields fields) throws IOException {
    this(() -> reader, fields, null, null, new AtomicReference<>());
    for (String field : fields.names()) {
      var unused = new TermSearcher(reader, field);
    }
    if (fields.names().size() == 1) {
      requireWholeValues(reader, fields.names().get(0));
    }
  }

  /** Each word would be a row, and {@code Peter Smith} would match {@code smith}. */
  private static void requireWholeValues(IndexReader reader, String field) throws IOException {
    for (LeafReaderContext leaf : reader.leaves()) {
      Terms terms = leaf.reader().terms(field);
      if (terms != null && terms.hasFreqs() && terms.getSumDocFreq() > terms.getDocCount()) {
        throw new IllegalArgumentException(
            "field \"%s\" has single words, and a match needs whole values. Index them as a StringField does, or wrap the reader with WholeValues if they are stored"
                .formatted(field));
      }
    }
  }

  private MatchSearcher(
      IOSupplier<IndexReader> reader,
      MatchFields fields,
      @Nullable List<FixedBitSet> filtered,
      @Nullable QueryTimeout timeout,
      AtomicReference<@Nullable ReferenceRows> opened) {
    this.reader = reader;
    this.fields = fields;
    this.filtered = filtered;
    this.timeout = timeout;
    this.opened = opened;
  }

  /** Unlike the constructor, this does not refuse a reader that lacks a field. */
  static MatchSearcher lenient(IndexReader reader, MatchFields fields) {
    return new MatchSearcher(() -> reader, fields, null, null, new AtomicReference<>());
  }

  /**
   * A searcher of rows that are in no index. Their positions in the list are their documents.
   *
   * @throws IllegalArgumentException as {@link MatchFields#check} does
   */
  public static MatchSearcher ofRows(MatchFields fields, List<? extends List<String>> rows)
      throws IOException {
    rows.forEach(fields::check);
    ReferenceRows listed = ReferenceRows.of(rows, fields.shape);
    return new MatchSearcher(
        new ListIndex(listed, fields.names(), rows.size()),
        fields,
        null,
        null,
        new AtomicReference<>(listed));
  }

  /**
   * A searcher that finds only the rows of documents that match a filter, in place of any earlier
   * one. The filter runs at once, so set a time-out first. As in Lucene's own scores, rarity is
   * still counted over the whole index. To a filter, a row of {@link #ofRows} is a document with
   * each value as one term.
   */
  public MatchSearcher withFilter(Query filter) throws IOException {
    return withFilter(new IndexSearcher(reader.get()), filter);
  }

  /** The same with a searcher of this reader, whose query cache the filter may use. */
  MatchSearcher withFilter(IndexSearcher searcher, Query filter) throws IOException {
    List<FixedBitSet> passing =
        FilteredDocs.of(searcher, filter, TimedOutException.deadline(timeout));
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
    try (ReferenceRows rows = rows(false)) {
      // A scan counts many features for the price of one, as a round trip to a shard does.
      return rows.needsScan()
          ? MatchShards.best(new MatchShard(this), fields, values, k)
          : ranking.best(search(rows), true);
    }
  }

  /** The documents that have a row and pass the filter, in rising order. */
  public int[] documents(List<String> row) throws IOException {
    fields.check(row);
    try (ReferenceRows rows = rows(false)) {
      return search(rows).documents(row, Integer.MAX_VALUE);
    }
  }

  /**
   * Opens the rows, which the caller closes.
   *
   * @param neverScan whether to build what the cache has no room for, as many searches repay
   */
  ReferenceRows rows(boolean neverScan) throws IOException {
    Deadline deadline = TimedOutException.deadline(timeout);
    deadline.check();
    ReferenceRows rows = opened.get();
    if (rows == null || !rows.tryReopen()) {
      rows =
          ReferenceRows.open(
              reader.get(),
              fields.names(),
              fields.shape,
              MatchSection.INSTANCE,
              neverScan,
              deadline);
      opened.set(neverScan || rows.needsScan() ? null : rows);
    }
    return rows;
  }

  RowSearch search(ReferenceRows rows) throws IOException {
    return new RowSearch(rows, filtered, TimedOutException.deadline(timeout));
  }
}
