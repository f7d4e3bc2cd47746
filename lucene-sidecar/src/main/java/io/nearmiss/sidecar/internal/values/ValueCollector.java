package io.nearmiss.sidecar.internal.values;

import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefHash;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/** Inverts (document, value) pairs into a {@link ValueTable}. */
final class ValueCollector {
  // What a value and a pair take at the peak, when the table is made beside the collector.
  private static final int PEAK_BYTES_PER_VALUE = 40;
  private static final int PEAK_BYTES_PER_PAIR = 16;

  private final int maxDoc;
  private final int mostListedDocs;
  private final ValueTable.Range range;
  private final BytesRefHash ids = new BytesRefHash();
  private final Map<Integer, FixedBitSet> frequent = new HashMap<>();
  private int[] counts = new int[0];
  private long[] pairs = new long[0];
  private int pairCount;
  private int valueBytes;
  private long peakBytes;

  ValueCollector(int maxDoc, ValueTable.Range range) {
    this.maxDoc = maxDoc;
    this.mostListedDocs = Math.max(16, maxDoc / Long.SIZE);
    this.range = range;
  }

  ValueTable.Range range() {
    return range;
  }

  int size() {
    return ids.size();
  }

  long peakBytes() {
    return peakBytes;
  }

  /** Each value's documents must come in order. */
  void add(int doc, BytesRef value) {
    int id = ids.add(value);
    if (id >= 0) {
      counts = ArrayUtil.grow(counts, id + 1);
      valueBytes += value.length;
      peakBytes += PEAK_BYTES_PER_VALUE + 2L * value.length;
    } else {
      id = ~id;
    }
    if (++counts[id] <= mostListedDocs) {
      pairs = ArrayUtil.grow(pairs, pairCount + 1);
      pairs[pairCount++] = (long) id << 32 | doc;
      peakBytes += PEAK_BYTES_PER_PAIR;
    } else {
      frequent.computeIfAbsent(id, absent -> newBitSet()).set(doc);
    }
  }

  private FixedBitSet newBitSet() {
    FixedBitSet docs = new FixedBitSet(maxDoc);
    peakBytes += docs.ramBytesUsed();
    return docs;
  }

  /** Ends this collector, and returns one whose range stops at the middle of its 2+ values. */
  ValueCollector lowerHalf() throws IOException {
    ValueTable all = finish(new ValueTable.Totals(0, 0, 0));
    int half = all.size() / 2;
    BytesRef until = BytesRef.deepCopyOf(all.value(half, new BytesRef()));
    ValueCollector lower = new ValueCollector(maxDoc, new ValueTable.Range(range.from(), until));
    BytesRef view = new BytesRef();
    for (int index = 0; index < half; index++) {
      DocIdSetIterator docs = all.docs(index);
      while (docs.nextDoc() != DocIdSetIterator.NO_MORE_DOCS) {
        lower.add(docs.docID(), all.value(index, view));
      }
    }
    return lower;
  }

  /** Ends this collector. */
  ValueTable finish(ValueTable.Totals totals) {
    int size = ids.size();
    int[] sortedIds = ids.sort();
    byte[] bytes = new byte[valueBytes];
    int[] byteStarts = new int[size + 1];
    int[] docStarts = new int[size + 1];
    int[] nextSlot = new int[size];
    Map<Integer, ValueTable.Frequent> frequentByIndex = new HashMap<>();
    BytesRef value = new BytesRef();
    for (int index = 0; index < size; index++) {
      int id = sortedIds[index];
      ids.get(id, value);
      System.arraycopy(value.bytes, value.offset, bytes, byteStarts[index], value.length);
      byteStarts[index + 1] = byteStarts[index] + value.length;
      nextSlot[id] = docStarts[index];
      FixedBitSet set = bitSetOf(id);
      docStarts[index + 1] = docStarts[index] + (set == null ? counts[id] : 0);
      if (set != null) {
        frequentByIndex.put(index, new ValueTable.Frequent(set, counts[id]));
      }
    }
    int[] docs = new int[docStarts[size]];
    for (int pair = 0; pair < pairCount; pair++) {
      int id = (int) (pairs[pair] >>> 32);
      FixedBitSet set = bitSetOf(id);
      if (set == null) {
        docs[nextSlot[id]++] = (int) pairs[pair];
      } else {
        set.set((int) pairs[pair]);
      }
    }
    return new ValueTable(range, totals, bytes, byteStarts, docs, docStarts, frequentByIndex);
  }

  private @Nullable FixedBitSet bitSetOf(int id) {
    return counts[id] > mostListedDocs ? frequent.get(id) : null;
  }
}
