package io.nearmiss.closs.internal.candidates;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.TreeSet;
import org.apache.lucene.util.BytesRef;

/**
 * The distinct rows with the best rough scores. Ties go to the first in byte order, so the list
 * does not depend on the order in which rows are offered.
 *
 * @lucene.internal
 */
public final class Shortlist {
  private record Listed(float score, BytesRef row) {}

  private static final Comparator<Listed> BEST_FIRST =
      (one, other) ->
          one.score != other.score
              ? Float.compare(other.score, one.score)
              : one.row.compareTo(other.row);

  final int capacity;
  private final TreeSet<Listed> best = new TreeSet<>(BEST_FIRST);

  /** A list of at most so many rows. */
  public Shortlist(int capacity) {
    this.capacity = capacity;
  }

  /** The least score that may still enter, which is above 0. */
  float threshold() {
    return best.size() < capacity ? Float.MIN_NORMAL : best.last().score;
  }

  /** Lists a copy of a row, if it is good enough. */
  public void offer(float score, BytesRef row) {
    if (score >= threshold()
        && best.add(new Listed(score, BytesRef.deepCopyOf(row)))
        && best.size() > capacity) {
      best.pollLast();
    }
  }

  /** The cells of the best so many rows, and of others that have a share of the best score. */
  public List<List<String>> rows(int fewest, float share) {
    List<List<String>> rows = new ArrayList<>();
    for (Listed listed : best) {
      if (rows.size() < fewest || listed.score >= share * best.first().score) {
        rows.add(RowBytes.cells(listed.row));
      }
    }
    return rows;
  }

  /** The rows' cells, the best row first. */
  public List<List<String>> rows() {
    return rows(capacity, 0);
  }
}
