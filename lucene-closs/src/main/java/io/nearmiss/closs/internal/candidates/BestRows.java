package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import java.io.IOException;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * One part's best rows so far, by number. A part's rows are distinct and in byte order, so their
 * numbers settle ties as the {@link Shortlist} does, and only the winners' text is read.
 */
final class BestRows {
  /** Whether a row may be a candidate. */
  interface RowTest {
    boolean test(int row) throws IOException;
  }

  private final PartReader part;
  private final RowTest accepted;
  private final Shortlist shortlist;

  /** High 32 bits: the score. Low 32: the complement of the row's number. */
  private final long[] bestFirst;

  private int size;

  /** The least score that may still enter. */
  float threshold;

  BestRows(PartReader part, RowTest accepted, Shortlist shortlist) {
    this.part = part;
    this.accepted = accepted;
    this.shortlist = shortlist;
    bestFirst = new long[shortlist.capacity];
    threshold = shortlist.threshold();
  }

  void offer(int row, float score) throws IOException {
    long entry = (long) Float.floatToIntBits(score) << Integer.SIZE | Integer.toUnsignedLong(~row);
    int last = bestFirst.length - 1;
    if (entry > bestFirst[last] && accepted.test(row)) {
      int place = Math.min(size, last);
      size = place + 1;
      for (; place > 0 && bestFirst[place - 1] < entry; place--) {
        bestFirst[place] = bestFirst[place - 1];
      }
      bestFirst[place] = entry;
      threshold = Math.max(threshold, scoreOf(bestFirst[last]));
    }
  }

  /** Hands the rows over to the shortlist of all parts. */
  void finish() throws IOException {
    BytesRefBuilder text = new BytesRefBuilder();
    for (int i = 0; i < size; i++) {
      long entry = bestFirst[i];

      shortlist.offer(scoreOf(entry), part.text(~(int) entry, text));
    }
  }

  private static float scoreOf(long entry) {
    return Float.intBitsToFloat((int) (entry >>> Integer.SIZE));
  }
}
