package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.candidates.RowPart.PartReader;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.util.BytesRefBuilder;
import org.apache.lucene.util.LongHeap;

/**
 * One segment's best rows so far, by number. A segment's rows are distinct and in byte order, so
 * their numbers settle ties as the {@link Shortlist} does, and only the winners' text is read.
 */
final class BestRows {
  /** Whether a row may be a candidate. */
  interface RowTest {
    boolean test(PartReader part, int row) throws IOException;
  }

  private final List<PartReader> parts;
  private final RowTest accepted;
  private final Shortlist shortlist;

  /** High 32 bits: the score. Low 32: the complement of the row's number in the segment. */
  private final LongHeap heap;

  /** The least score that may still enter. */
  float threshold;

  BestRows(List<PartReader> parts, RowTest accepted, Shortlist shortlist) {
    this.parts = parts;
    this.accepted = accepted;
    this.shortlist = shortlist;
    heap = new LongHeap(shortlist.capacity);
    threshold = shortlist.threshold();
  }

  void offer(int part, int row, float score) throws IOException {
    long entry =
        (long) Float.floatToIntBits(score) << Integer.SIZE
            | Integer.toUnsignedLong(~(part * RowPart.MAX_ROWS + row));
    if ((heap.size() < shortlist.capacity || entry > heap.top())
        && accepted.test(parts.get(part), row)) {
      heap.insertWithOverflow(entry);
      if (heap.size() == shortlist.capacity) {
        threshold = scoreOf(heap.top());
      }
    }
  }

  /** Hands the rows over to the shortlist of all segments. */
  void finish() throws IOException {
    BytesRefBuilder text = new BytesRefBuilder();
    while (heap.size() > 0) {
      long entry = heap.pop();
      int number = ~(int) entry;
      PartReader part = parts.get(number / RowPart.MAX_ROWS);
      shortlist.offer(scoreOf(entry), part.text(number % RowPart.MAX_ROWS, text));
    }
  }

  private static float scoreOf(long entry) {
    return Float.intBitsToFloat((int) (entry >>> Integer.SIZE));
  }
}
