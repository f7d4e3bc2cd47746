package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.store.ByteArrayDataOutput;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOConsumer;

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

  /** Roughly what a row takes while a part is written, with room for arrays to grow. */
  private static final int BYTES_PER_ROW = 32;

  private final int equalCells;
  private final Inverter inverter = new Inverter();
  private final ByteBuffersDataOutput rowRecords = new ByteBuffersDataOutput();
  private final ByteBuffersDataOutput sketches = new ByteBuffersDataOutput();
  private final ByteBuffersDataOutput equalKeys = new ByteBuffersDataOutput();
  private final ByteBuffersDataOutput text = new ByteBuffersDataOutput();

  private int[] keysOfRow = new int[0];
  private int rows;
  private int textBytes;

  private long documents;

  private RowPartWriter(RowShape shape) {
    equalCells = shape.emptyAgrees().size();
  }

  /** Writes as many parts as the rows need. A row without a word is left out. */
  public static void write(SortedRows rows, RowShape shape, DataOutput out, Deadline deadline)
      throws IOException {
    forEachPart(rows, shape, part -> part.writeTo(out), deadline);
  }

  /** The same parts on the heap. Each is one array, which is the quickest to read and to clone. */
  static List<RowPart> onHeap(SortedRows rows, RowShape shape, Deadline deadline)
      throws IOException {
    List<RowPart> parts = new ArrayList<>();
    forEachPart(rows, shape, part -> parts.add(part.toHeap()), deadline);
    return List.copyOf(parts);
  }

  private RowPart toHeap() throws IOException {
    long tables =
        rowRecords.size()
            + sketches.size()
            + equalKeys.size()
            + textBytes
            + inverter.postingBytes();
    byte[] bytes = new byte[Math.toIntExact(tables + RowPart.otherBytes(inverter.features()))];
    writeTo(new ByteArrayDataOutput(bytes));
    return RowPart.onHeap(bytes);
  }

  private static void forEachPart(
      SortedRows rows, RowShape shape, IOConsumer<RowPartWriter> full, Deadline deadline)
      throws IOException {
    RowPartWriter part = new RowPartWriter(shape);
    Pacer pacer = new Pacer(deadline);
    for (int i = 0; i < rows.size(); i++) {
      BytesRef row = rows.row(i);
      pacer.spend(row.length);
      Profile profile = new Profile(RowBytes.cells(row), shape);
      if (part.isFull()) {
        full.accept(part);
        part = new RowPartWriter(shape);
      }
      if (profile.hasWords()) {
        part.add(row, rows.documents(i), profile);
      }
    }
    if (part.rows > 0) {
      full.accept(part);
    }
  }

  /** The number of documents that a row's {@code documents} stands for. */
  static int count(int documents) {
    return documents < 0 ? 1 : documents;
  }

  private boolean isFull() {
    return (long) rows * BYTES_PER_ROW + textBytes + inverter.bytes() > MAX_BYTES;
  }

  private void add(BytesRef row, int itsDocuments, Profile profile) {
    keysOfRow = ArrayUtil.grow(keysOfRow, profile.mostFeatures());
    inverter.add(keysOfRow, profile.addFeatures(keysOfRow), count(itsDocuments));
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

  private void writeTo(DataOutput out) throws IOException {
    int[] sorted = inverter.sortedKeys();
    for (int size :
        new int[] {rows, sorted.length, equalCells, inverter.postingBytes(), textBytes}) {
      out.writeInt(size);
    }
    out.writeLong(documents);
    writeDirectory(sorted, out);
    byte[] postings = inverter.finish(sorted, out);
    rowRecords.writeInt(0);
    rowRecords.writeInt(textBytes);
    for (ByteBuffersDataOutput table : List.of(rowRecords, sketches, equalKeys)) {
      table.copyTo(out);
    }
    out.writeBytes(postings, postings.length);
    text.copyTo(out);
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
