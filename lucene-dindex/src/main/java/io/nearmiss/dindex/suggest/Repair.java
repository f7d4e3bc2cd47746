package io.nearmiss.dindex.suggest;

import java.util.List;

/**
 * Terms that may have been meant by the typed words from one index up to another.
 *
 * @param terms one term, or two if a space was left out
 * @param cost on the scale of {@link RepairCosts}, before the words around it are considered
 */
record Repair(int from, int to, List<String> terms, double cost) {
  boolean covers(int word) {
    return from <= word && word < to;
  }
}
