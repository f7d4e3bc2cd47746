package io.nearmiss.closs.internal.pairs;

import io.nearmiss.dindex.Neighbor;
import java.util.List;

/**
 * What lies around a word.
 *
 * @param crowd the number of common words one edit away
 * @param commoner the centres that are more frequent than the word, in no particular order
 * @lucene.internal
 */
public record Surroundings(int crowd, List<Neighbor> commoner) {
  /** From a word's neighbours, which may include those that do not matter. */
  public static Surroundings of(String word, long count, List<Neighbor> neighbors) {
    List<Neighbor> common =
        neighbors.stream().filter(near -> PairLimits.matters(word, count, near)).toList();
    return new Surroundings(
        (int) common.stream().filter(near -> near.distance() == 1).count(),
        common.stream().filter(near -> near.count() > count).toList());
  }
}
