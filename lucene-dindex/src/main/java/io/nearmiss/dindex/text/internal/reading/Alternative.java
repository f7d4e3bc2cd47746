package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.IndexTerm;
import java.util.List;

/**
 * A word that a typed one may stand for.
 *
 * @param terms how the searched field holds it; none for a stop word
 * @param weight a factor on its frequency in a document
 * @param odds the number of documents that have it, times the chance of typing it so
 */
record Alternative(List<IndexTerm> terms, int typos, float weight, double odds) {
  /** With its place in the lists and maps that it passes through. */
  static final int BYTES = 128;

  boolean isStopWord() {
    return terms.isEmpty();
  }
}
