package io.nearmiss.dindex.text;

import io.nearmiss.dindex.text.internal.reading.Leeway;
import java.io.IOException;
import java.util.Collection;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;

/**
 * Gives the other spellings of a word, which then match without counting as typos. It is asked when
 * a query is run, from any thread, and takes part in the query's {@code equals}.
 */
@FunctionalInterface
public interface Variants {
  /**
   * A factor on a variant's frequency: just enough to put the typed spelling first among equals.
   */
  float WEIGHT = Leeway.EQUIVALENT_WEIGHT;

  /** No word has another spelling. */
  Variants NONE = (reader, field, word) -> List.of();

  /**
   * The terms that stand for the same word. The word itself may be among them.
   *
   * @param field a field that has terms in the reader: the searched one, or else its companion
   */
  Collection<String> of(IndexReader reader, String field, String word) throws IOException;

  /** What queries call. A source that may take long overrides it, to heed the time-out. */
  default Collection<String> of(IndexSearcher searcher, String field, String word)
      throws IOException {
    return of(searcher.getIndexReader(), field, word);
  }

  /**
   * Whether the answers may differ from reader to reader. A writer shows a query one segment at a
   * time, so it deletes by a query with variants only if they may not.
   */
  default boolean dependOnReader() {
    return !NONE.equals(this);
  }
}
