package io.nearmiss.dindex.text;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.FixedBitSet;
import org.jspecify.annotations.Nullable;

/**
 * The postings of many rare terms, read into one list. An open enum takes kilobytes, and a word may
 * have thousands of spellings that occur once.
 */
final class MergedPostings extends PostingsEnum {
  /** Each document's frequency, which spares a long list the sorting. */
  private static final class Dense {
    final FixedBitSet docs;
    final char[] freqs;

    Dense(int maxDoc) {
      docs = new FixedBitSet(maxDoc);
      freqs = new char[maxDoc];
    }

    void add(int doc, int freq) {
      docs.set(doc);
      freqs[doc] = (char) Math.min(Character.MAX_VALUE, freqs[doc] + freq);
    }
  }

  private final long denseFrom;
  private final int maxDoc;
  private final boolean withPositions;

  /** Document in the upper half; in the lower a position, or without those a frequency. */
  private long[] entries = new long[0];

  private @Nullable Dense dense;
  private long cost;
  private int size;
  private int doc = -1;
  private int next;
  private int end;
  private int freq;

  /**
   * An empty list.
   *
   * @param mayBeDense whether it may take memory for every document, as few in a query can
   */
  MergedPostings(int maxDoc, boolean withPositions, boolean mayBeDense) {
    denseFrom = mayBeDense && !withPositions ? maxDoc >>> 8 : Long.MAX_VALUE;
    this.maxDoc = maxDoc;
    this.withPositions = withPositions;
  }

  /** Whether it takes at most a few bytes for each document of the segment, whatever is added. */
  boolean hasBoundedSize() {
    return denseFrom != Long.MAX_VALUE;
  }

  void addAll(PostingsEnum postings) throws IOException {
    cost += postings.cost();
    if (dense == null && cost > denseFrom) {
      dense = new Dense(maxDoc);
      for (int i = 0; i < size; i++) {
        dense.add((int) (entries[i] >>> 32), (int) entries[i]);
      }
    }
    for (int id; (id = postings.nextDoc()) != NO_MORE_DOCS; ) {
      if (dense != null) {
        dense.add(id, postings.freq());
      } else if (withPositions) {
        for (int left = postings.freq(); left > 0; left--) {
          append(id, postings.nextPosition());
        }
      } else {
        append(id, postings.freq());
      }
    }
  }

  private void append(int id, int value) {
    entries = ArrayUtil.grow(entries, size + 1);
    entries[size++] = (long) id << 32 | value;
  }

  @Override
  public int advance(int target) {
    if (dense == null) {
      advanceInList(target);
    } else {
      doc = target < maxDoc ? dense.docs.nextSetBit(target) : NO_MORE_DOCS;
    }
    return doc;
  }

  private void advanceInList(int target) {
    if (doc < 0) {
      Arrays.sort(entries, 0, size);
    }
    next = end;
    while (next < size && entries[next] >>> 32 < target) {
      next++;
    }
    doc = next < size ? (int) (entries[next] >>> 32) : NO_MORE_DOCS;
    freq = 0;
    for (end = next; end < size && entries[end] >>> 32 == doc; end++) {
      freq += withPositions ? 1 : (int) entries[end];
    }
  }

  @Override
  public int nextDoc() {
    return advance(doc + 1);
  }

  @Override
  public int docID() {
    return doc;
  }

  @Override
  public long cost() {
    return cost;
  }

  @Override
  public int freq() {
    return dense == null ? freq : dense.freqs[doc];
  }

  @Override
  public int nextPosition() {
    return (int) entries[next++];
  }

  @Override
  public int startOffset() {
    return -1;
  }

  @Override
  public int endOffset() {
    return -1;
  }

  @Override
  public @Nullable BytesRef getPayload() {
    return null;
  }
}
