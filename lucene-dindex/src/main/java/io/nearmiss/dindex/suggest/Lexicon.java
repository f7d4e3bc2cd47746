package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.util.List;

/**
 * The live terms that suggestions come from. Questions come in batches, so that a lexicon over many
 * shards needs few round trips: it asks {@link #of} on each shard and sums the counts.
 */
public interface Lexicon {
  /** Counts of documents with a pair of terms all mean the same from here up. */
  int ENOUGH_TOGETHER = 64;

  /** Asks for the terms within a number of edits of a word, a swap counting as one. */
  record Lookup(String word, int radius) {
    /** The same as a tolerance. */
    public Tolerance tolerance() {
      return Tolerance.radius(radius).measuredBy(EditDistance.LEVENSHTEIN.withTranspositions());
    }
  }

  /** Two terms, or one term twice. */
  record Pair(String first, String second) {
    /** Stands for no term at all: it asks for the exact number of live documents. */
    public static final Pair ALL_DOCUMENTS = new Pair("", "");
  }

  /** The terms of one index, in the documents that pass the searcher's filter. */
  static Lexicon of(TermSearcher searcher) {
    return new IndexLexicon(searcher);
  }

  /** For each lookup, all its terms, each once and in any order. */
  List<List<Neighbor>> find(List<Lookup> lookups) throws IOException;

  /** For each pair, how many live documents have both. It may stop at {@link #ENOUGH_TOGETHER}. */
  long[] together(List<Pair> pairs) throws IOException;
}
