package io.nearmiss.closs.expand;

import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.internal.typos.Boldness;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.dindex.text.Typos;
import io.nearmiss.dindex.text.Variants;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.jspecify.annotations.Nullable;

/**
 * Expands a word to its group of spellings. The group scores as one term, with the typed spelling
 * first among equals. Thread-safe; keep one for as long as the application runs.
 *
 * <pre>{@code
 * Expander expander = Expander.fromIndex();
 * Query word = expander.query("body", "recieve");
 * Query text = queries.withVariants(expander).allWords("recieve mail");
 * }</pre>
 */
public final class Expander implements Variants {
  private static final Analyzer AS_IT_IS = new KeywordAnalyzer();

  /** Where groups come from. */
  interface GroupFinder {
    List<String> find(IndexReader reader, @Nullable QueryTimeout timeout, String field, String word)
        throws IOException;
  }

  private final GroupFinder groups;
  private final boolean fromIndex;

  private Expander(GroupFinder groups, boolean fromIndex) {
    this.groups = groups;
    this.fromIndex = fromIndex;
  }

  /** An expander by saved clusters, whose values must be terms as the index holds them. */
  public static Expander from(ClusterSource clusters) {
    Objects.requireNonNull(clusters, "clusters");
    return new Expander(
        (reader, timeout, field, word) ->
            clusters.current().find(word).map(Cluster::terms).orElse(List.of()),
        /* fromIndex= */ false);
  }

  /**
   * An expander for one index that needs no offline step: it finds the group that the guarded
   * method gives a word among the index's live terms, also for a word that the index lacks.
   *
   * <p>A field's first query makes one pass over its vocabulary; see {@link #warm}. What that
   * learns serves every later reader, until the field has doubled in size. A query that times out
   * or is interrupted meanwhile leaves its work to the next.
   *
   * <p>One segment's counts are not the index's, so a word has no group in a bare segment, and
   * {@code IndexWriter.deleteDocuments} deletes nothing by such a query until a searcher has
   * rewritten it.
   */
  public static Expander fromIndex() {
    return fromIndexWithErrorRate(Clusterer.DEFAULT_ERROR_RATE);
  }

  /** The same with another aim, as {@link Clusterer#withErrorRate} sets it. */
  public static Expander fromIndexWithErrorRate(double rate) {
    return new Expander(new IndexGroups(Boldness.ofErrorRate(rate)), /* fromIndex= */ true);
  }

  /** The same with a fixed threshold, as {@link Clusterer#withThreshold} sets it. */
  public static Expander fromIndex(double threshold) {
    return new Expander(new IndexGroups(Boldness.ofThreshold(threshold)), /* fromIndex= */ true);
  }

  /** The documents with a term or another of its group, as that is when the query is run. */
  public Query query(String field, String term) {
    return new TextQueryBuilder(AS_IT_IS)
        .withField(field)
        .withTypos(Typos.NONE)
        .withVariants(this)
        .allWords(term);
  }

  /** Does now any loading or learning that the next query on a field would have to wait for. */
  public void warm(IndexReader reader, String field) throws IOException {
    of(reader, field, "");
  }

  @Override
  public boolean dependOnReader() {
    return fromIndex;
  }

  /** The terms of a word's group, the canonical one first, or none if it is in no group. */
  @Override
  public List<String> of(IndexReader reader, String field, String word) throws IOException {
    return groups.find(reader, null, field, word);
  }

  /**
   * The same within a searcher's time-out.
   *
   * @throws io.nearmiss.dindex.TimedOutException if that passes first
   */
  @Override
  public List<String> of(IndexSearcher searcher, String field, String word) throws IOException {
    return groups.find(searcher.getIndexReader(), searcher.getTimeout(), field, word);
  }
}
