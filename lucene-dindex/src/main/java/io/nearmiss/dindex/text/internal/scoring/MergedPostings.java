package io.nearmiss.dindex.text.internal.scoring;

import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * The postings of many rare terms, read into one list. An open enum takes kilobytes, and a word may
 * have thousands of spellings that occur once.
 */
final class MergedPostings extends PostingsEnum {
  private final boolean withPositions;

  /** Document in the upper half; in the lower a position, or without those a frequency. */
  private long[] entries = new long[0];

  private long cost;
  private int size;
  private int doc = -1;
  private int next;
  private int end;
  private int freq;

  MergedPostings(boolean withPositions) {
    this.withPositions = withPositions;
  }

  void addAll(PostingsEnum postings) throws IOException {
    assert doc == -1 : "the list is sorted on its first step";
    for (int id; (id = postings.nextDoc()) != NO_MORE_DOCS; cost++) {
      if (withPositions) {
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
    return doc;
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
    return freq;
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
