package io.nearmiss.closs.internal.candidates;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.util.BytesRef;

/**
 * The distinct rows with the best rough scores. Ties go to the first in byte order, so the list
 * does not depend on the order in which rows are offered.
 *
 * @lucene.internal
 */
public final class Shortlist {
  private record Listed(float score, BytesRef row) {}

  final int capacity;

  /** The best first. */
  private final List<Listed> best = new ArrayList<>();

  /** A list of at most so many rows. */
  public Shortlist(int capacity) {
    this.capacity = capacity;
  }

  /** The least score that may still enter, which is above 0. */
  float threshold() {
    return best.size() < capacity ? Float.MIN_NORMAL : best.get(capacity - 1).score;
  }

  /** Lists a copy of a row, if it is good enough. */
  public void offer(float score, BytesRef row) {
    if (score < threshold()) {
      return;
    }
    // A part offers its best row first, so the place is mostly the last.
    int place = best.size();
    for (; place > 0 && best.get(place - 1).score <= score; place--) {
      Listed before = best.get(place - 1);
      int order = before.score < score ? 1 : before.row.compareTo(row);
      if (order == 0) {
        return;
      } else if (order < 0) {
        break;
      }
    }
    best.add(place, new Listed(score, BytesRef.deepCopyOf(row)));
    if (best.size() > capacity) {
      best.remove(capacity);
    }
  }

  /** The number of rows. */
  public int size() {
    return best.size();
  }

  /** The cells of the row at a place, counted from the best. */
  public List<String> row(int place) {
    return RowBytes.cells(best.get(place).row);
  }

  /** The rough score of that row, as a share of the best. */
  public float share(int place) {
    return best.get(place).score / best.get(0).score;
  }

  /** The rows' cells, the best row first. */
  public List<List<String>> rows() {
    return IntStream.range(0, size()).mapToObj(this::row).toList();
  }
}
