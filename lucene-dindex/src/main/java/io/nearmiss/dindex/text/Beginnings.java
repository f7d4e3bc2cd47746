package io.nearmiss.dindex.text;

import io.nearmiss.dindex.Neighbor;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Reduces the terms that complete an unfinished word to the shortest beginnings that match it.
 * Those are few, where the terms may be millions.
 */
final class Beginnings implements Consumer<Neighbor> {
  private final String typed;
  private final Typos typos;
  private final Word.Builder word;

  /** Terms come in dictionary order, so most share the beginning of the last at their distance. */
  private final Map<Integer, String> lastAtDistance = new HashMap<>();

  Beginnings(String typed, Typos typos, Word.Builder word) {
    this.typed = typed;
    this.typos = typos;
    this.word = word;
  }

  @Override
  public void accept(Neighbor near) {
    String last = lastAtDistance.get(near.distance());
    if (last == null || !near.term().startsWith(last)) {
      String beginning = beginningOf(near.term(), near.distance());
      lastAtDistance.put(near.distance(), beginning);
      word.add(beginning, near.distance(), Word.COMPLETION_WEIGHT);
      word.addCompletions(beginning, near.distance());
    }
  }

  private String beginningOf(String term, int distance) {
    int length = typed.codePointCount(0, typed.length());
    int shortest = Math.max(length - distance, Math.min(length, typos.requiredPrefix));
    int end = term.offsetByCodePoints(0, shortest);
    while (Typos.DISTANCE.between(typed, term.substring(0, end)) > distance) {
      end = term.offsetByCodePoints(end, 1);
    }
    return term.substring(0, end);
  }
}
