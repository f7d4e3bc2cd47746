package io.nearmiss.closs.internal.candidates;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.ArrayUtil;

/**
 * Turns the features of each row into the rows of each feature. A first pass notes the features and
 * measures their postings, and a second writes each posting in its final place. Flat arrays miss
 * the processor's cache far less often than a growing list for each feature does.
 */
final class Inverter {
  /** Roughly the heap that a feature takes, with room for arrays to grow. */
  private static final int BYTES_PER_FEATURE = 64;

  private static final int PAGE_INTS = 1 << 14;

  // What is kept for each feature. LAST_ROW counts from 1, so that 0 is none. POSITION is the
  // length of its postings in the first pass, and where its next one goes in the second.
  private static final int LAST_ROW = 0;
  private static final int DOCUMENTS = 1;
  private static final int POSITION = 2;
  private static final int FIELDS = 3;

  private final KeyNumbers numbers = new KeyNumbers();
  private int[] features = new int[0];

  /** For each row, the number of its features, and then where each is in {@link #features}. */
  private final List<int[]> pages = new ArrayList<>();

  private int[] page = new int[0];
  private int used;
  private int rows;
  private int postingBytes;

  /** Adds the next row, whose keys may have repeats and are overwritten. */
  void add(int[] keys, int count, int documents) {
    for (int i = 0; i < count; i++) {
      keys[i] = numbers.add(keys[i]) * FIELDS;
    }
    features = ArrayUtil.grow(features, numbers.size() * FIELDS);
    if (used + count >= page.length) {
      page = new int[Math.max(PAGE_INTS, count + 1)];
      pages.add(page);
      used = 0;
    }
    int head = used++;
    int row = rows++;
    for (int i = 0; i < count; i++) {
      int feature = keys[i];
      if (features[feature + LAST_ROW] != row + 1) {
        int bytes = vIntBytes(step(feature, row));
        features[feature + DOCUMENTS] += documents;
        features[feature + POSITION] += bytes;
        postingBytes += bytes;
        page[used++] = feature;
      }
    }
    page[head] = used - head - 1;
  }

  /** Moves a feature on to a row, and returns the gap. */
  private int step(int feature, int row) {
    int gap = row - Math.max(0, features[feature + LAST_ROW] - 1);
    features[feature + LAST_ROW] = row + 1;
    return gap;
  }

  private static int vIntBytes(int value) {
    return (Integer.SIZE + 6 - Integer.numberOfLeadingZeros(value | 1)) / 7;
  }

  /** The keys of all features, in rising order. */
  int[] sortedKeys() {
    return numbers.sorted();
  }

  int features() {
    return numbers.size();
  }

  int postingBytes() {
    return postingBytes;
  }

  /** Roughly the bytes of the features and their postings. */
  long bytes() {
    return (long) numbers.size() * BYTES_PER_FEATURE + postingBytes;
  }

  /** Writes the Features of a {@link RowPart}, and returns its postings. Nothing may follow. */
  byte[] finish(int[] sortedKeys, DataOutput out) throws IOException {
    int start = 0;
    for (int key : sortedKeys) {
      start = writeFeature(key, start, out);
    }
    out.writeLong(0);
    out.writeInt(postingBytes);
    byte[] postings = new byte[postingBytes];
    int row = 0;
    for (int[] next : pages) {
      // Every row has a feature, so 0 ends a page.
      for (int head = 0; head < next.length && next[head] > 0; head += next[head] + 1) {
        writePostings(row++, next, head, postings);
      }
    }
    pages.clear();
    return postings;
  }

  /** Returns where the next feature's postings start. */
  private int writeFeature(int key, int start, DataOutput out) throws IOException {
    int feature = numbers.add(key) * FIELDS;
    out.writeInt(key);
    out.writeInt(features[feature + DOCUMENTS]);
    out.writeInt(start);
    int end = start + features[feature + POSITION];
    features[feature + LAST_ROW] = 0;
    features[feature + POSITION] = start;
    return end;
  }

  private void writePostings(int row, int[] noted, int head, byte[] postings) {
    for (int i = head + noted[head]; i > head; i--) {
      int feature = noted[i];
      int at = features[feature + POSITION];
      int gap = step(feature, row);
      features[feature + POSITION] = at + vIntBytes(gap);
      for (; gap > Byte.MAX_VALUE; gap >>>= 7) {
        postings[at++] = (byte) (gap | 0x80);
      }
      postings[at] = (byte) gap;
    }
  }
}
