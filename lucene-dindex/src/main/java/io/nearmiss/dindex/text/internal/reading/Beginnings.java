package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ObjIntConsumer;

/**
 * Reduces the terms that complete an unfinished word to the shortest beginnings that match it.
 * Those are few, where the terms may be millions.
 */
final class Beginnings implements ObjIntConsumer<String> {
  private final String typed;
  private final int leastTypos;
  private final TypoLimits typos;
  private final QueryBudget budget;
  private final Map<String, Integer> distances = new TreeMap<>();

  /** Terms come in dictionary order, so most share the beginning of the last at their distance. */
  private final Map<Integer, String> lastAtDistance = new HashMap<>();

  Beginnings(String typed, int leastTypos, TypoLimits typos, QueryBudget budget) {
    this.typed = typed;
    this.leastTypos = leastTypos;
    this.typos = typos;
    this.budget = budget;
  }

  @Override
  public void accept(String term, int distance) {
    String last = lastAtDistance.get(distance);
    if (distance >= leastTypos && (last == null || !term.startsWith(last))) {
      String beginning = beginningOf(term, distance);
      lastAtDistance.put(distance, beginning);
      if (distances.put(beginning, distance) == null) {
        budget.hold(Alternative.BYTES + 2L * beginning.length());
      }
    }
  }

  /** The beginnings, with their distances. */
  Map<String, Integer> distances() {
    return distances;
  }

  private String beginningOf(String term, int distance) {
    int length = typed.codePointCount(0, typed.length());
    int shortest = Math.max(length - distance, Math.min(length, typos.requiredPrefix()));
    int end = term.offsetByCodePoints(0, shortest);
    while (TypoLimits.DISTANCE.between(typed, term.substring(0, end)) > distance) {
      end = term.offsetByCodePoints(end, 1);
    }
    return term.substring(0, end);
  }
}
