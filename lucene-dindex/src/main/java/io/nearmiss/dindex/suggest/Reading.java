package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.suggest.Lexicon.Pair;
import java.util.List;

/**
 * One way to read the typed words from one index up to another.
 *
 * @param terms one term, or two if a space was left out
 * @param cost lower the likelier; for two terms, without the part that their count gives
 */
record Reading(int from, int to, List<String> terms, double cost, boolean isAsTyped) {
  Pair pairWith(Reading next) {
    return new Pair(terms.get(terms.size() - 1), next.terms.get(0));
  }

  boolean isSplit() {
    return terms.size() > 1;
  }

  Pair parts() {
    return new Pair(terms.get(0), terms.get(1));
  }
}
