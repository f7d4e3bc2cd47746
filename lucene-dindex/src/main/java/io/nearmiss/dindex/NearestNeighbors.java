package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.search.MatchSink;
import io.nearmiss.dindex.internal.search.TermMatch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;

/**
 * Collects the k nearest live terms of any number of segments. Every term as near as the k-th is
 * kept until all segments have added their counts, since those decide the ties.
 */
final class NearestNeighbors {
  static final int ALL = Integer.MAX_VALUE;

  private final int k;
  private final Map<String, Neighbor> found = new HashMap<>();
  private final PriorityQueue<Integer> nearestDistances =
      new PriorityQueue<>(Collections.reverseOrder());
  private int limit;

  NearestNeighbors(int k, int radius) {
    this.k = k;
    this.limit = radius;
  }

  MatchSink sinkFor(TermDocs segment) {
    return new MatchSink() {
      @Override
      public int limit() {
        return limit;
      }

      @Override
      public void accept(TermMatch match) throws IOException {
        long count =
            match.distance <= limit ? segment.count(match.term(), match.docs) : TermDocs.NONE;
        if (count != TermDocs.NONE) {
          add(new Neighbor(match.term(), match.distance, count));
        }
      }
    };
  }

  private void add(Neighbor neighbor) {
    Neighbor earlier = found.put(neighbor.term(), neighbor);
    if (earlier != null) {
      assert earlier.distance() == neighbor.distance();
      long count = TermDocs.sum(earlier.count(), neighbor.count());
      found.put(neighbor.term(), new Neighbor(neighbor.term(), neighbor.distance(), count));
    } else if (k != ALL) {
      nearestDistances.add(neighbor.distance());
      if (nearestDistances.size() > k) {
        nearestDistances.remove();
      }
      if (found.size() >= k) {
        limit = nearestDistances.element();
      }
    }
  }

  List<Neighbor> sorted() {
    List<Neighbor> near = new ArrayList<>(found.values());
    near.removeIf(neighbor -> neighbor.distance() > limit);
    Collections.sort(near);
    return List.copyOf(near.subList(0, Math.min(k, near.size())));
  }
}
