package io.nearmiss.dindex.text.internal.reading;

import java.io.IOException;
import java.util.Collection;
import org.apache.lucene.search.IndexSearcher;

/**
 * The ways in which a document's words may differ from the typed ones.
 *
 * @lucene.internal
 */
public record Leeway(TypoLimits typos, boolean splitsAndJoins, Leeway.Breadth breadth) {
  /** Just enough to put the typed word before its synonym or variant among equals. */
  public static final float EQUIVALENT_WEIGHT = 0.99f;

  /** Which of the spellings within a word's typos match. */
  public enum Breadth {
    /** All that would if no document had the word, as one shard has to gather them. */
    GATHERED,
    /** All. */
    EVERY,
    /** All, unless the word is so common that it was surely meant as it is. */
    UNLESS_COMMON,
    /** Those that are likely to have been meant. */
    LIKELY
  }

  /** Gives the spellings of a word that match without a typo. */
  public interface Equivalents {
    /** Those of a word in a field. */
    Collection<String> of(IndexSearcher searcher, String field, String word) throws IOException;
  }
}
