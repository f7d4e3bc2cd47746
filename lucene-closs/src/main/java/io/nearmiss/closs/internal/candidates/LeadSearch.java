package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import java.io.IOException;
import org.apache.lucene.store.ByteArrayDataInput;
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
  private final ByteArrayDataInput gaps = new ByteArrayDataInput();

  /** For each row, the mass of its leads. All 0 between searches. */
  private char[] sums = new char[0];

  /** The rows whose sums are above 0. */
  private int[] reached = new int[0];

  private int count;

  LeadSearch(Pacer pacer) {
    this.pacer = pacer;
  }

  /** Offers the rows of a part that may be among the best. */
  void search(GramQuery query, PartReader part, BestRows best) throws IOException {
    if (sums.length < part.part().rows) {
      sums = new char[part.part().rows];
    }
    count = 0;
    for (int i = 0; i < query.keys.length; i++) {
      int feature = part.feature(query.keys[i]);
      if (feature != RowPart.ABSENT) {
        add(part.postings(feature, scratch), query.masses[i]);
      }
    }
    for (int i = 0; i < count; i++) {
      int row = reached[i];
      float score = query.score(sums[row], part.sketch(row));
      sums[row] = 0;
      if (score >= best.threshold && agrees(query, part, row)) {
        pacer.spend(0);
        best.offer(row, score);
      }
    }
  }

  private void add(BytesRef postings, int mass) throws IOException {
    pacer.spend(postings.length / Byte.SIZE);
    reached = ArrayUtil.grow(reached, count + postings.length + 1);
    gaps.reset(postings.bytes, 0, postings.length);
    int listed = count;
    for (int row = 0; gaps.getPosition() < postings.length; ) {
      row += gaps.readVInt();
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
