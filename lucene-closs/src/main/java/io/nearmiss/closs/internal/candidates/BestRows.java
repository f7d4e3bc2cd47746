package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import java.io.IOException;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.LongHeap;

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

  /** High 32 bits: the score. Low 32: the complement of the row's number . */
  private final LongHeap heap;

  /** The least score that may still enter. */
  float threshold;

  BestRows(PartReader part, RowTest accepted, Shortlist shortlist) {
    this.part = part;
    this.accepted = accepted;
    this.shortlist = shortlist;
    heap = new LongHeap(shortlist.capacity);
    threshold = shortlist.threshold();
  }

  void offer(int row, float score) throws IOException {
    long entry = (long) Float.floatToIntBits(score) << Integer.SIZE | Integer.toUnsignedLong(~row);
    if ((heap.size() < shortlist.capacity || entry > heap.top()) && accepted.test(row)) {
      heap.insertWithOverflow(entry);
      if (heap.size() == shortlist.capacity) {
        threshold = scoreOf(heap.top());
      }
    }
  }

  /** Hands the rows over to the shortlist of all parts. */
  void finish() throws IOException {
    BytesRefBuilder text = new BytesRefBuilder();
    while (heap.size() > 0) {
      long entry = heap.pop();

      shortlist.offer(scoreOf(entry), part.text(~(int) entry, text));
    }
  }

  private static float scoreOf(long entry) {
    return Float.intBitsToFloat((int) (entry >>> Integer.SIZE));
  }
}
