package io.nearmiss.benchmarks.race;

import java.util.Comparator;
import java.util.PriorityQueue;

/** The k nearest terms: lengths outward from the query's, under a shrinking limit. */
final class NearestScan extends Rival {
  private final int k;

  NearestScan(PackedTerms terms, int k) {
    super(terms, 0);
    this.k = k;
  }

  @Override
  void propose(char[] query) {
    var best = new PriorityQueue<Hit>(Comparator.comparingInt(Hit::distance).reversed());
    int limit = Math.max(query.length, terms.maxLength);
    for (int step = 0; (step + 1) / 2 <= limit; step++) {
      int length = query.length + (step % 2 == 0 ? step / 2 : -(step + 1) / 2);
      for (int id = terms.firstOfLength(length); id < terms.firstOfLength(length + 1); id++) {
        int distance = distance(id, limit);
        if (distance > limit) {
          continue;
        }
        best.add(new Hit(terms.text[id], distance));
        if (best.size() > k) {
          best.poll();
        }
        if (best.size() == k) {
          limit = best.element().distance() - 1;
        }
      }
    }
    hits.addAll(best);
  }
}
