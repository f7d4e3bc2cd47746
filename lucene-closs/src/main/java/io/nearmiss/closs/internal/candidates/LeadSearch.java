package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import java.io.IOException;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * Scores the rows of a part that have one of a query's leads. For one thread, which uses it for one
 * part after another until it throws.
 */
final class LeadSearch {
  /**
   * Arrays of zeros for the sums. One has up to a few megabytes, and allocating that for each query
   * took several times as long as the search.
   */
  private static final Queue<char[]> SPARE_SUMS =
      new ArrayBlockingQueue<>(2 * Runtime.getRuntime().availableProcessors());

  private final Pacer pacer;
  private final BytesRefBuilder scratch = new BytesRefBuilder();

  /** For each row, the mass of its leads. Valid during a search. */
  private char[] sums = new char[0];

  /** The rows whose sums are above 0. */
  private int[] reached = new int[0];

  private int count;

  /** The score of the row at which {@link #next} stopped. */
  private float score;

  LeadSearch(Pacer pacer) {
    this.pacer = pacer;
  }

  /** Offers the rows of a part that may be among the best. */
  void search(GramQuery query, PartReader part, BestRows best) throws IOException {
    char[] spare = SPARE_SUMS.poll();
    int rows = part.part().rows;
    sums = spare != null && spare.length >= rows ? spare : new char[rows];
    count = 0;
    for (int i = 0; i < query.keys.length; i++) {
      int feature = part.feature(query.keys[i]);
      if (feature != RowPart.ABSENT) {
        add(part.postings(feature, scratch), query.masses[i]);
      }
    }
    for (int i = next(query, part, 0, best.threshold);
        i < count;
        i = next(query, part, i + 1, best.threshold)) {
      int row = reached[i];
      pacer.spend(0);
      if (agrees(query, part, row)) {
        best.offer(row, score);
      }
    }
    // After a failure the sums are not all 0, and are not given back.
    SPARE_SUMS.offer(sums);
  }

  /**
   * Scores and clears the rows from a place in {@link #reached} until one is good enough, and
   * returns its place. This is the hottest loop, and on its own it is compiled early.
   */
  private int next(GramQuery query, PartReader part, int from, float threshold) throws IOException {
    for (int i = from; i < count; i++) {
      int row = reached[i];
      float rough = query.score(sums[row], part.sketch(row));
      sums[row] = 0;
      if (rough >= threshold) {
        score = rough;
        return i;
      }
    }
    return count;
  }

  private void add(BytesRef postings, int mass) throws IOException {
    pacer.spend(postings.length / Byte.SIZE);
    reached = ArrayUtil.grow(reached, count + postings.length + 1);
    byte[] gaps = postings.bytes;
    int listed = count;
    for (int at = 0, row = 0; at < postings.length; ) {
      // Most gaps take one byte or two, at random, so the second is read without a branch.
      int first = gaps[at];
      int more = first >> 31;
      int second = gaps[at - more] & more;
      row += (first & Byte.MAX_VALUE) | ((second & Byte.MAX_VALUE) << 7);
      at += 1 - more;
      for (int next = second, shift = 14; next < 0; shift += 7) {
        next = gaps[at++];
        row += (next & Byte.MAX_VALUE) << shift;
      }
      int before = sums[row];
      sums[row] = (char) (before + mass);
      // Without a branch, which could not be predicted: the row stays listed if it is new.
      reached[listed] = row;
      listed += (before - 1) >>> 31;
    }
    count = listed;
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
