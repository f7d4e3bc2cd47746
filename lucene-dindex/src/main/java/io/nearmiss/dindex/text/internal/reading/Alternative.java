package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.IndexTerm;
import java.util.List;

/**
 * A word that a typed one may stand for.
 *
 * @param terms how the searched field holds it in this index, if at all
 * @param weight a factor on its frequency in a document
 * @param odds the number of documents that have it, times the chance of typing it so
 */
record Alternative(
    List<IndexTerm> terms, int typos, float weight, double odds, boolean isStopWord) {
  /** With its place in the lists and maps that it passes through. */
  static final int BYTES = 96;

  static Alternative stopWord(int typos, double odds) {
    return new Alternative(List.of(), typos, 1, odds, true);
  }
}
