package io.nearmiss.closs.internal.candidates;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * A run of distinct rows in byte order, with the way from each row to its features and back. Rows
 * and features are so few that two bytes number them. Immutable. Only the rows' numbers of grams
 * are kept on the heap.
 *
 * <pre>
 * Part      = rows:int features:int fewestGrams:int postings:int entries:int textBytes:int
 *             documents:long Directory Feature^(features + 1) Row^(rows + 1) gramCount:short^rows
 *             posting:short^postings entry:short^entries text
 * Directory = firstFeature:short^(2^b + 1), by the top b bits of a key
 * Feature   = key:int documents:int firstPosting:int, in the order of the keys
 * Row       = documents:int firstEntry:int firstTextByte:int
 * </pre>
 *
 * A feature's postings are the rows that have it; a word has none. A row's entries are its
 * features, the grams first. Its {@code documents} is their number, or the complement of the only
 * one. The last Feature and the last Row only mark where the others end.
 *
 * @lucene.internal
 */
public final class RowPart {
  static final int MAX_ROWS = 1 << 15;
  static final int MAX_FEATURES = Character.MAX_VALUE;
  static final int ABSENT = -1;

  private static final int RECORD_BYTES = 3 * Integer.BYTES;

  final int rows;
  final int features;
  final int fewestGrams;

  /** The documents of all rows together, deleted ones included. */
  final long documents;

  /** For each row, its number of grams. */
  final char[] gramCounts;

  private final IndexInput bytes;
  private final int directoryBits;
  private final long featuresStart;
  private final long rowsStart;
  private final long postingsStart;
  private final long entriesStart;
  private final long textStart;

  private RowPart(IndexInput in) throws IOException {
    rows = readSize(in, MAX_ROWS);
    features = readSize(in, MAX_FEATURES);
    fewestGrams = readSize(in, MAX_FEATURES);
    directoryBits = directoryBits(features);
    featuresStart = ((1L << directoryBits) + 1) * Short.BYTES;
    rowsStart = featuresStart + (features + 1L) * RECORD_BYTES;
    long gramCountsStart = rowsStart + (rows + 1L) * RECORD_BYTES;
    postingsStart = gramCountsStart + (long) rows * Short.BYTES;
    entriesStart = postingsStart + (long) readSize(in, Integer.MAX_VALUE) * Short.BYTES;
    textStart = entriesStart + (long) readSize(in, Integer.MAX_VALUE) * Short.BYTES;
    long length = textStart + readSize(in, Integer.MAX_VALUE);
    documents = in.readLong();
    if (length > in.length() - in.getFilePointer()) {
      throw new CorruptIndexException("a part of " + length + " bytes is cut short", in);
    }
    bytes = in.slice("rows", in.getFilePointer(), length);
    in.skipBytes(length);
    StoredShorts counts = new StoredShorts();
    bytes.seek(gramCountsStart);
    counts.read(bytes, rows);
    gramCounts = new char[rows];
    for (int row = 0; row < rows; row++) {
      gramCounts[row] = (char) counts.get(row);
    }
  }

  /** Opens the parts from an input's position to its end. */
  public static List<RowPart> openAll(IndexInput in) throws IOException {
    List<RowPart> parts = new ArrayList<>();
    while (in.getFilePointer() < in.length()) {
      parts.add(new RowPart(in));
    }
    return List.copyOf(parts);
  }

  private static int readSize(IndexInput in, int most) throws IOException {
    return checkSize(in.readInt(), most, in);
  }

  private static int checkSize(int size, int most, IndexInput in) throws CorruptIndexException {
    if (size < 0 || size > most) {
      throw new CorruptIndexException("a size of " + size + " is not from 0 to " + most, in);
    }
    return size;
  }

  /** Enough bits for about two features in each of the directory's buckets. */
  static int directoryBits(int features) {
    return Math.max(1, 31 - Integer.numberOfLeadingZeros(features));
  }

  /** A key's bucket. Buckets rise with the keys. */
  static int bucket(int key, int directoryBits) {
    return (key ^ Integer.MIN_VALUE) >>> (Integer.SIZE - directoryBits);
  }

  /** Reads the part for one thread. */
  final class PartReader {
    private final IndexInput in = bytes.clone();
    private final RandomAccessInput at;

    PartReader() throws IOException {
      at = in.randomAccessSlice(0, in.length());
    }

    RowPart part() {
      return RowPart.this;
    }

    /** The number of the feature with a key, or {@link #ABSENT}. */
    int feature(int key) throws IOException {
      long bucket = (long) bucket(key, directoryBits) * Short.BYTES;
      int low = shortAt(bucket);
      int high = checkSize(shortAt(bucket + Short.BYTES), features, in);
      while (low < high) {
        int middle = (low + high) >>> 1;
        int found = field(featuresStart, middle, 0);
        if (found == key) {
          return middle;
        } else if (found < key) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return ABSENT;
    }

    int documentsWith(int feature) throws IOException {
      return field(featuresStart, feature, 1);
    }

    /** The number of a feature's postings. */
    int rowsWith(int feature) throws IOException {
      return checkSize(
          field(featuresStart, feature + 1, 2) - field(featuresStart, feature, 2), rows, in);
    }

    /** Reads the rows that have a feature. */
    void readPostings(int feature, StoredShorts into) throws IOException {
      seek(postingsStart + (long) field(featuresStart, feature, 2) * Short.BYTES);
      into.read(in, rowsWith(feature));
    }

    int featureCount(int row) throws IOException {
      return checkSize(field(rowsStart, row + 1, 1) - field(rowsStart, row, 1), features, in);
    }

    /** Reads the first so many of a row's features. */
    void readFeatures(int row, int count, StoredShorts into) throws IOException {
      seek(entriesStart + (long) field(rowsStart, row, 1) * Short.BYTES);
      into.read(in, count);
    }

    /** The number of a row's documents, or the complement of its only one. */
    int documentsOf(int row) throws IOException {
      return field(rowsStart, row, 0);
    }

    /** A row's bytes, in {@code scratch}. */
    BytesRef text(int row, BytesRefBuilder scratch) throws IOException {
      int start = field(rowsStart, row, 2);
      int length = checkSize(field(rowsStart, row + 1, 2) - start, RowBytes.MAX_LENGTH, in);
      scratch.grow(length);
      scratch.setLength(length);
      seek(textStart + start);
      in.readBytes(scratch.bytes(), 0, length);
      return scratch.get();
    }

    private void seek(long position) throws IOException {
      if (position < 0 || position > in.length()) {
        throw new CorruptIndexException("an offset of " + position + " is outside its part", in);
      }
      in.seek(position);
    }

    private int field(long table, int record, int index) throws IOException {
      return at.readInt(table + (long) record * RECORD_BYTES + (long) index * Integer.BYTES);
    }

    private int shortAt(long position) throws IOException {
      return Short.toUnsignedInt(at.readShort(position));
    }
  }
}
