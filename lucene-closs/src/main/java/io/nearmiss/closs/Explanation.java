package io.nearmiss.closs;

import io.nearmiss.closs.gram.ProximityGraph;
import java.util.List;
import java.util.Optional;

/**
 * Why a value is where it is.
 *
 * @param value the value that was asked about
 * @param count how often it occurs, which may be never
 * @param graph its proximity graph
 * @param border the border in that graph, which the guarded method does not go by
 * @param cluster its cluster, unless it is alone
 * @param neighbors the rest of its cluster and the nearest other values, by distance
 */
public record Explanation(
    String value,
    long count,
    ProximityGraph graph,
    Border border,
    Optional<Cluster> cluster,
    List<Verdict> neighbors) {

  /** Copies the list. */
  public Explanation {
    neighbors = List.copyOf(neighbors);
  }

  /**
   * Why one neighbour is in the value's cluster or out of it.
   *
   * @param term the neighbour
   * @param count how often it occurs
   * @param distance Levenshtein's distance from the value
   * @param overlap the grams that it shares with the value
   * @param together whether the two are in one cluster
   * @param why the reason, as a sentence
   */
  public record Verdict(
      String term, long count, int distance, int overlap, boolean together, String why) {}
}
