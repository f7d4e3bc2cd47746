package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/**
 * Writes {@link RowPart}s, whose comment has the layout. Each is inverted on the heap.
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

  /**
   * A search looks each lead up in each part, so parts are as large as the heap safely allows: up
   * to about a twentieth of it.
   */
  private static final long MAX_BYTES = Math.min(128 << 20, Runtime.getRuntime().maxMemory() / 20);

  /**
   * Roughly what a row and a feature take while a part is written, with room for arrays to grow.
   */
  private static final int BYTES_PER_ROW = 32;

  private static final int BYTES_PER_FEATURE = 96;

  private static final int MAX_VINT_BYTES = 5;

  private final int equalCells;
  private final KeyNumbers keys = new KeyNumbers();
  private final ByteBuffersDataOutput rowRecords = new ByteBuffersDataOutput();
  private final ByteBuffersDataOutput sketches = new ByteBuffersDataOutput();
  private final ByteBuffersDataOutput equalKeys = new ByteBuffersDataOutput();
  private final ByteBuffersDataOutput text = new ByteBuffersDataOutput();

  /** By each feature's number in {@link #keys}. */
  private FeatureRows[] features = new FeatureRows[0];

  private int[] keysOfRow = new int[0];
  private int rows;
  private int textBytes;
  private int postingBytes;
  private long documents;

  /** A feature's postings so far. */
  private static final class FeatureRows {
    byte[] gaps = new byte[Long.BYTES];
    int length;
    int lastRow = -1;
    int documents;

    /** Returns the number of bytes that were added. */
    int add(int row, int itsDocuments) {
      if (row == lastRow) {
        return 0;
      }
      int before = length;
      gaps = ArrayUtil.grow(gaps, length + MAX_VINT_BYTES);
      int gap = row - Math.max(0, lastRow);
      for (; gap > Byte.MAX_VALUE; gap >>>= 7) {
        gaps[length++] = (byte) (gap | 0x80);
      }
      gaps[length++] = (byte) gap;
      lastRow = row;
      documents += itsDocuments;
      return length - before;
    }
  }

  private RowPartWriter(RowShape shape) {
    equalCells = shape.emptyAgrees().size();
  }

  /** Writes as many parts as the rows need. A row without a word is left out. */
  public static void write(SortedRows rows, RowShape shape, DataOutput out, Deadline deadline)
      throws IOException {
    RowPartWriter part = new RowPartWriter(shape);
    Pacer pacer = new Pacer(deadline);
    for (int i = 0; i < rows.size(); i++) {
      BytesRef row = rows.row(i);
      pacer.spend(row.length);
      Profile profile = new Profile(RowBytes.cells(row), shape);
      if (part.isFull()) {
        part.writeTo(out);
        part = new RowPartWriter(shape);
      }
      if (profile.grams().length > 0) {
        part.add(row, rows.documents(i), profile);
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

  private boolean isFull() {
    long tables = (long) rows * BYTES_PER_ROW + (long) keys.size() * BYTES_PER_FEATURE;
    return tables + textBytes + postingBytes > MAX_BYTES;
  }

  private void add(BytesRef row, int itsDocuments, Profile profile) {
    keysOfRow = ArrayUtil.grow(keysOfRow, profile.mostFeatures());
    for (int i = profile.addFeatures(keysOfRow) - 1; i >= 0; i--) {
      postingBytes += rowsOf(keysOfRow[i]).add(rows, count(itsDocuments));
    }
    rowRecords.writeInt(itsDocuments);
    rowRecords.writeInt(textBytes);
    sketches.writeLong(RowSketch.of(profile));
    for (int cell = 0; cell < equalCells; cell++) {
      equalKeys.writeInt(profile.equalKey(cell));
    }
    text.writeBytes(row.bytes, row.offset, row.length);
    textBytes += row.length;
    documents += count(itsDocuments);
    rows++;
  }

  private FeatureRows rowsOf(int key) {
    int known = keys.size();
    int number = keys.add(key);
    if (number == known) {
      features = ArrayUtil.grow(features, known + 1);
      features[number] = new FeatureRows();
    }
    return features[number];
  }

  private void writeTo(DataOutput out) throws IOException {
    int[] sorted = keys.sorted();
    for (int size : new int[] {rows, sorted.length, equalCells, postingBytes, textBytes}) {
      out.writeInt(size);
    }
    out.writeLong(documents);
    writeDirectory(sorted, out);
    ByteBuffersDataOutput postings = new ByteBuffersDataOutput(postingBytes);
    int start = 0;
    for (int key : sorted) {
      FeatureRows feature = rowsOf(key);
      out.writeInt(key);
      out.writeInt(feature.documents);
      out.writeInt(start);
      postings.writeBytes(feature.gaps, feature.length);
      start += feature.length;
    }
    out.writeLong(0);
    out.writeInt(postingBytes);
    rowRecords.writeInt(0);
    rowRecords.writeInt(textBytes);
    for (ByteBuffersDataOutput table : List.of(rowRecords, sketches, equalKeys, postings, text)) {
      table.copyTo(out);
    }
  }

  private static void writeDirectory(int[] sorted, DataOutput out) throws IOException {
    int bits = RowPart.directoryBits(sorted.length);
    for (int bucket = 0, feature = 0; bucket <= 1 << bits; bucket++) {
      while (feature < sorted.length && RowPart.bucket(sorted[feature], bits) < bucket) {
        feature++;
      }
      out.writeInt(feature);
    }
  }
}
