package io.nearmiss.sidecar.internal.values;

import java.util.Arrays;
import java.util.Map;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BitSetIterator;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** The distinct values of a field within a range, sorted, each with its documents. Immutable. */
final class ValueTable {
  /** Counts over the whole segment, whatever the table's range. */
  record Totals(int docCount, long sumDocFreq, long tooLong) {}

  /** The values from {@code from} on and below {@code until}, which is null for no end. */
  record Range(BytesRef from, @Nullable BytesRef until) {
    static final Range ALL = new Range(new BytesRef(), null);

    boolean contains(BytesRef value) {
      return value.compareTo(from) >= 0 && (until == null || value.compareTo(until) < 0);
    }
  }

  /** The documents of a value that so many have that a bit for each is the smaller form. */
  record Frequent(FixedBitSet docs, int count) {}

  private final Range range;
  private final Totals totals;
  private final byte[] bytes;
  private final int[] byteStarts;
  private final int[] docs;
  private final int[] docStarts;
  private final Map<Integer, Frequent> frequent;

  ValueTable(
      Range range,
      Totals totals,
      byte[] bytes,
      int[] byteStarts,
      int[] docs,
      int[] docStarts,
      Map<Integer, Frequent> frequent) {
    this.range = range;
    this.totals = totals;
    this.bytes = bytes;
    this.byteStarts = byteStarts;
    this.docs = docs;
    this.docStarts = docStarts;
    this.frequent = frequent;
  }

  Range range() {
    return range;
  }

  Totals totals() {
    return totals;
  }

  int size() {
    return byteStarts.length - 1;
  }

  long heapBytes() {
    long bitSets = frequent.values().stream().mapToLong(set -> set.docs().ramBytesUsed()).sum();
    return bytes.length + Integer.BYTES * (2L * byteStarts.length + docs.length) + bitSets;
  }

  /** Points {@code view} at a value and returns it. */
  BytesRef value(int index, BytesRef view) {
    view.bytes = bytes;
    view.offset = byteStarts[index];
    view.length = byteStarts[index + 1] - view.offset;
    return view;
  }

  /** The index of the first value that is not below the target, or the size. */
  int ceiling(BytesRef target) {
    int low = 0;
    int high = size();
    int end = target.offset + target.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      int order =
          Arrays.compareUnsigned(
              bytes, byteStarts[middle], byteStarts[middle + 1], target.bytes, target.offset, end);
      if (order < 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  int docFreq(int index) {
    int listed = docStarts[index + 1] - docStarts[index];
    return listed > 0 ? listed : (int) docs(index).cost();
  }

  DocIdSetIterator docs(int index) {
    Frequent set = docStarts[index] == docStarts[index + 1] ? frequent.get(index) : null;
    return set != null
        ? new BitSetIterator(set.docs(), set.count())
        : new ListedDocs(docStarts[index], docStarts[index + 1]);
  }

  private final class ListedDocs extends DocIdSetIterator {
    private final int start;
    private final int end;
    private int next;
    private int doc = -1;

    ListedDocs(int start, int end) {
      this.start = start;
      this.end = end;
      this.next = start;
    }

    @Override
    public int docID() {
      return doc;
    }

    @Override
    public int nextDoc() {
      doc = next < end ? docs[next++] : NO_MORE_DOCS;
      return doc;
    }

    @Override
    public int advance(int target) {
      int found = Arrays.binarySearch(docs, next, end, target);
      next = found < 0 ? ~found : found;
      return nextDoc();
    }

    @Override
    public long cost() {
      return (long) end - start;
    }
  }
}
