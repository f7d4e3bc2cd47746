package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.Neighbor;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;

/** Orders terms by how likely each was meant: a noisy channel of {@link Slips} and counts. */
final class Ranking {
  /** Below 1, since people misspell a common word less often than a rare one. */
  private static final double COUNT_WEIGHT = 0.5;

  /** A term, and a cost that is lower the likelier it was meant. */
  record Guess(Neighbor neighbor, double cost) {}

  private static final Comparator<Guess> BEST_FIRST =
      Comparator.comparingDouble(Guess::cost).thenComparing(Guess::neighbor);

  private Ranking() {}

  /** The k likeliest terms other than the word itself. */
  static List<Guess> best(String word, Collection<Neighbor> neighbors, int k) {
    Slips slips = new Slips(word);
    PriorityQueue<Guess> kept = new PriorityQueue<>(Collections.reverseOrder(BEST_FIRST));
    for (Neighbor neighbor : neighbors) {
      double rarity = rarity(neighbor.count());
      boolean mayEnter =
          kept.size() < k || rarity + neighbor.distance() * Slips.CHEAPEST <= kept.element().cost();
      if (mayEnter && !neighbor.term().equals(word)) {
        kept.add(new Guess(neighbor, rarity + slips.costOf(neighbor.term())));
        if (kept.size() > k) {
          kept.remove();
        }
      }
    }
    return kept.stream().sorted(BEST_FIRST).toList();
  }

  /** The part of a cost that a term's count gives. */
  static double rarity(long count) {
    return -COUNT_WEIGHT * Math.log((double) Math.max(1, count));
  }
}
