package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.likeness.FeatureKeys;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * Writes {@link RowPart}s, whose comment has the layout. Each is inverted in a few megabytes.
 *
 * @lucene.internal
 */
public final class RowPartWriter {
  /** Distinct rows in byte order. */
  public interface SortedRows {
    /** The number of rows. */
    int size();

    /** A row's {@link RowBytes}, in bytes that may be reused. */
    BytesRef row(int index);

    /** The number of a row's documents, or the complement of its only one. */
    int documents(int index);
  }

  private static final int MAX_ENTRIES = 1 << 21;
  private static final int MAX_TEXT_BYTES = 1 << 22;

  private final KeyNumbers keys = new KeyNumbers();
  private final StoredShorts entries = new StoredShorts();
  private final StoredShorts gramCounts = new StoredShorts();
  private final BytesRefBuilder text = new BytesRefBuilder();
  private int[] rowDocuments = new int[0];
  private int[] entryStarts = new int[1];
  private int[] textStarts = new int[1];
  private int rows;
  private int fewestGrams = RowPart.MAX_FEATURES;
  private long documents;

  private RowPartWriter() {}

  /** Writes as many parts as the rows need. A row without a word is left out. */
  public static void write(SortedRows rows, RowShape shape, DataOutput out, Deadline deadline)
      throws IOException {
    RowPartWriter part = new RowPartWriter();
    Pacer pacer = new Pacer(deadline);
    for (int i = 0; i < rows.size(); i++) {
      BytesRef row = rows.row(i);
      pacer.spend(row.length);
      Profile profile = new Profile(RowBytes.cells(row), shape);
      int[] features = profile.features();
      if (!part.hasRoomFor(features.length)) {
        part.writeTo(out);
        part = new RowPartWriter();
      }
      if (features.length > 0) {
        part.add(row, rows.documents(i), features, profile.grams().length);
      }
    }
    if (part.rows > 0) {
      part.writeTo(out);
    }
  }

  /** The number of documents that a row's {@code documents} stands for. */
  static int count(int documents) {
    return documents < 0 ? 1 : documents;
  }

  private boolean hasRoomFor(int features) {
    return rows < RowPart.MAX_ROWS
        && keys.size() + features <= RowPart.MAX_FEATURES
        && entries.size() < MAX_ENTRIES
        && text.length() < MAX_TEXT_BYTES;
  }

  private void add(BytesRef row, int itsDocuments, int[] features, int grams) {
    for (int key : features) {
      entries.add(keys.add(key));
    }
    text.append(row);
    gramCounts.add(grams);
    fewestGrams = Math.min(fewestGrams, grams);
    documents += count(itsDocuments);
    rowDocuments = ArrayUtil.grow(rowDocuments, rows + 2);
    entryStarts = ArrayUtil.grow(entryStarts, rows + 2);
    textStarts = ArrayUtil.grow(textStarts, rows + 2);
    rowDocuments[rows++] = itsDocuments;
    entryStarts[rows] = entries.size();
    textStarts[rows] = text.length();
  }

  private void writeTo(DataOutput out) throws IOException {
    int[] sorted = keys.sorted();
    renumberEntries(sorted);
    int[] featureDocuments = new int[sorted.length + 1];
    int[] postingStarts = new int[sorted.length + 1];
    StoredShorts postings = invert(sorted, featureDocuments, postingStarts);

    for (int size :
        new int[] {
          rows, sorted.length, fewestGrams, postings.size(), entries.size(), text.length()
        }) {
      out.writeInt(size);
    }
    out.writeLong(documents);
    directory(sorted).writeTo(out);
    for (int feature = 0; feature <= sorted.length; feature++) {
      out.writeInt(feature < sorted.length ? sorted[feature] : 0);
      out.writeInt(featureDocuments[feature]);
      out.writeInt(postingStarts[feature]);
    }
    for (int row = 0; row <= rows; row++) {
      out.writeInt(rowDocuments[row]);
      out.writeInt(entryStarts[row]);
      out.writeInt(textStarts[row]);
    }
    gramCounts.writeTo(out);
    postings.writeTo(out);
    entries.writeTo(out);
    out.writeBytes(text.bytes(), text.length());
  }

  /** Numbers the features in the order of their keys, where they had the order of arrival. */
  private void renumberEntries(int[] sorted) {
    int[] ranks = new int[sorted.length];
    for (int rank = 0; rank < sorted.length; rank++) {
      ranks[keys.find(sorted[rank])] = rank;
    }
    for (int entry = 0; entry < entries.size(); entry++) {
      entries.set(entry, ranks[entries.get(entry)]);
    }
  }

  /** A counting sort of the entries by feature, which fills the two arrays on its way. */
  private StoredShorts invert(int[] sorted, int[] featureDocuments, int[] postingStarts) {
    for (int entry = 0; entry < entries.size(); entry++) {
      postingStarts[entries.get(entry) + 1]++;
    }
    for (int feature = 0; feature < sorted.length; feature++) {
      int length = FeatureKeys.isWord(sorted[feature]) ? 0 : postingStarts[feature + 1];
      postingStarts[feature + 1] = postingStarts[feature] + length;
    }
    StoredShorts postings = new StoredShorts();
    postings.resize(postingStarts[sorted.length]);
    int[] next = postingStarts.clone();
    for (int row = 0; row < rows; row++) {
      for (int entry = entryStarts[row]; entry < entryStarts[row + 1]; entry++) {
        int feature = entries.get(entry);
        featureDocuments[feature] += count(rowDocuments[row]);
        if (!FeatureKeys.isWord(sorted[feature])) {
          postings.set(next[feature]++, row);
        }
      }
    }
    return postings;
  }

  private static StoredShorts directory(int[] sorted) {
    int bits = RowPart.directoryBits(sorted.length);
    StoredShorts directory = new StoredShorts();
    for (int bucket = 0, feature = 0; bucket <= 1 << bits; bucket++) {
      while (feature < sorted.length && RowPart.bucket(sorted[feature], bits) < bucket) {
        feature++;
      }
      directory.add(feature);
    }
    return directory;
  }
}
