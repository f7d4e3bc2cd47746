package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * Scores the rows of a part that have one of a query's leads. For one thread, which uses it for one
 * part after another until it throws.
 */
final class LeadSearch {
  private final Pacer pacer;
  private final BytesRefBuilder scratch = new BytesRefBuilder();

  /** How many postings the search under way has listed. */
  private int count;

  /** The score of the row at which {@link #next} stopped. */
  private float score;

  LeadSearch(Pacer pacer) {
    this.pacer = pacer;
  }

  /** Offers the rows of a part that may be among the best. */
  void search(GramQuery query, PartReader part, BestRows best) throws IOException {
    LeadArrays arrays = LeadArrays.take(part.part().rows);
    count = 0;
    for (int i = 0; i < query.keys.length; i++) {
      int feature = part.feature(query.keys[i]);
      if (feature != RowPart.ABSENT) {
        BytesRef postings = part.postings(feature, scratch);
        pacer.spend(postings.length / Byte.SIZE);
        arrays.reached = ArrayUtil.grow(arrays.reached, count + postings.length);
        int first = count;
        count = decode(postings.bytes, postings.length, arrays.reached, first);
        add(query.masses[i], arrays.reached, first, count, arrays.sums);
      }
    }
    for (int i = next(query, part, arrays, 0, best.threshold);
        i < count;
        i = next(query, part, arrays, i + 1, best.threshold)) {
      int row = arrays.reached[i];
      pacer.spend(0);
      if (agrees(query, part, row)) {
        best.offer(row, score);
      }
    }
    // After a failure the sums are not all 0, and are not given back.
    arrays.giveBack();
  }

  /**
   * Scores and clears the rows from a place in {@link LeadArrays#reached} until one is good enough,
   * and returns its place. This is the hottest loop, and on its own it is compiled early.
   */
  private int next(GramQuery query, PartReader part, LeadArrays arrays, int from, float threshold)
      throws IOException {
    int[] reached = arrays.reached;
    char[] sums = arrays.sums;
    for (int i = from; i < count; i++) {
      int row = reached[i];
      int mass = sums[row];
      sums[row] = 0;
      float rough = query.score(mass, part.sketch(row));
      if (rough >= threshold && mass > 0) {
        score = rough;
        return i;
      }
    }
    return count;
  }

  /** Lists the rows of some postings from a place on, and returns the place after the last. */
  private static int decode(byte[] gaps, int length, int[] rows, int from) {
    int listed = from;
    // Whether a byte ends its gap cannot be predicted, so nothing branches on it.
    for (int at = 0, row = 0, shift = 0; at < length; at++) {
      int next = gaps[at];
      int goesOn = next >> 31;
      row += (next & Byte.MAX_VALUE) << shift;
      rows[listed] = row;
      listed += 1 + goesOn;
      shift = (shift + 7) & goesOn;
    }
    return listed;
  }

  /** No step waits for the one before, so the processor fetches many sums at once. */
  private static void add(int mass, int[] rows, int from, int to, char[] sums) {
    for (int i = from; i < to; i++) {
      sums[rows[i]] += (char) mass;
    }
  }

  /** {@code RowShape.agree} by the cells' keys. */
  private static boolean agrees(GramQuery query, PartReader part, int row) throws IOException {
    for (int cell = 0; cell < part.part().equalCells; cell++) {
      if (!query.shape.agree(cell, query.profile.equalKey(cell), part.equalKey(row, cell))) {
        return false;
      }
    }
    return true;
  }
}
