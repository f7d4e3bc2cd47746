package io.nearmiss.closs.internal.candidates;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.RandomAccessInput;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;
import org.jspecify.annotations.Nullable;

/**
 * A run of distinct rows in byte order, with the way from each feature to its rows. Immutable, and
 * read in place.
 *
 * <pre>
 * Part      = rows:int features:int equalCells:int postingBytes:int textBytes:int documents:long
 *             Directory Feature^(features + 1) Row^(rows + 1) sketch:long^rows
 *             equalKey:int^(rows · equalCells) gap:vInt* text
 * Directory = firstFeature:int^(2^b + 1), by the top b bits of a key
 * Feature   = key:int documents:int firstPostingByte:int, in the order of the keys
 * Row       = documents:int firstTextByte:int
 * </pre>
 *
 * A feature's postings are the gaps between the rows that have it. A row's {@code documents} is
 * their number, or the complement of the only one. The last Feature and the last Row only mark
 * where the others end.
 *
 * @lucene.internal
 */
public final class RowPart {
  static final int ABSENT = -1;

  private static final int SIZES_BYTES = 5 * Integer.BYTES + Long.BYTES;
  private static final int FEATURE_BYTES = 3 * Integer.BYTES;
  private static final int ROW_BYTES = 2 * Integer.BYTES;

  final int rows;
  final int features;
  final int equalCells;

  /** The documents of all rows together, deleted ones included. */
  final long documents;

  private final IndexInput bytes;
  private final int directoryBits;
  private final int postingBytes;
  private final long featuresStart;
  private final long rowsStart;
  private final long sketchesStart;
  private final long equalKeysStart;
  private final long postingsStart;
  private final long textStart;

  /** A copy of the sketches, which a search reads far more often than anything else, or null. */
  private final long @Nullable [] sketches;

  private RowPart(IndexInput in, boolean copiesSketches) throws IOException {
    rows = readSize(in, Integer.MAX_VALUE);
    features = readSize(in, Integer.MAX_VALUE);
    equalCells = readSize(in, Long.SIZE);
    postingBytes = readSize(in, Integer.MAX_VALUE);
    directoryBits = directoryBits(features);
    featuresStart = ((1L << directoryBits) + 1) * Integer.BYTES;
    rowsStart = featuresStart + (features + 1L) * FEATURE_BYTES;
    sketchesStart = rowsStart + (rows + 1L) * ROW_BYTES;
    equalKeysStart = sketchesStart + (long) rows * Long.BYTES;
    postingsStart = equalKeysStart + (long) rows * equalCells * Integer.BYTES;
    textStart = postingsStart + postingBytes;
    long length = textStart + readSize(in, Integer.MAX_VALUE);
    documents = in.readLong();
    if (length > in.length() - in.getFilePointer()) {
      throw new CorruptIndexException("a part of " + length + " bytes is cut short", in);
    }
    bytes = in.slice("rows", in.getFilePointer(), length);
    in.skipBytes(length);
    sketches = copiesSketches ? new long[rows] : null;
    if (sketches != null) {
      IndexInput stored = bytes.clone();
      stored.seek(sketchesStart);
      stored.readLongs(sketches, 0, rows);
    }
  }

  /** Opens the parts from an input's position to its end. */
  public static List<RowPart> openAll(IndexInput in) throws IOException {
    List<RowPart> parts = new ArrayList<>();
    while (in.getFilePointer() < in.length()) {
      parts.add(new RowPart(in, false));
    }
    return List.copyOf(parts);
  }

  /** Opens one part, for 8 more bytes of heap a row, which make many searches quicker. */
  static RowPart onHeap(byte[] bytes) throws IOException {
    // Over a lone buffer, ByteBuffersDataInput reads each int a byte at a time.
    int page = Integer.highestOneBit(bytes.length);
    ByteBuffer all = ByteBuffer.wrap(bytes);
    ByteBuffersDataInput in =
        new ByteBuffersDataInput(List.of(all.slice(0, page), all.slice(page, bytes.length - page)));
    return new RowPart(new ByteBuffersIndexInput(in, "rows in memory"), true);
  }

  /** The bytes of a part's sizes, directory, features and last Row. */
  static long otherBytes(int features) {
    long directory = ((1L << directoryBits(features)) + 1) * Integer.BYTES;
    return SIZES_BYTES + directory + (features + 1L) * FEATURE_BYTES + ROW_BYTES;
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

  /** Enough bits for about three features in each of the directory's buckets. */
  static int directoryBits(int features) {
    return Math.max(1, 30 - Integer.numberOfLeadingZeros(features));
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
      long bucket = (long) bucket(key, directoryBits) * Integer.BYTES;
      int low = checkSize(at.readInt(bucket), features, in);
      int high = checkSize(at.readInt(bucket + Integer.BYTES), features, in);
      while (low < high) {
        int middle = (low + high) >>> 1;
        int found = ofFeature(middle, 0);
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
      return ofFeature(feature, 1);
    }

    /** The gaps between the rows that have a feature, in {@code scratch}. */
    BytesRef postings(int feature, BytesRefBuilder scratch) throws IOException {
      int start = ofFeature(feature, 2);
      int length = checkSize(ofFeature(feature + 1, 2) - start, postingBytes, in);
      return read(postingsStart + start, length, scratch);
    }

    long sketch(int row) throws IOException {
      return sketches != null
          ? sketches[row]
          : at.readLong(sketchesStart + (long) row * Long.BYTES);
    }

    int equalKey(int row, int cell) throws IOException {
      return at.readInt(equalKeysStart + ((long) row * equalCells + cell) * Integer.BYTES);
    }

    /** The number of a row's documents, or the complement of its only one. */
    int documentsOf(int row) throws IOException {
      return ofRow(row, 0);
    }

    /** A row's bytes, in {@code scratch}. */
    BytesRef text(int row, BytesRefBuilder scratch) throws IOException {
      int start = ofRow(row, 1);
      int length = checkSize(ofRow(row + 1, 1) - start, RowBytes.MAX_LENGTH, in);
      return read(textStart + start, length, scratch);
    }

    private BytesRef read(long position, int length, BytesRefBuilder scratch) throws IOException {
      if (position < 0 || position > in.length()) {
        throw new CorruptIndexException("an offset of " + position + " is outside its part", in);
      }
      scratch.grow(length);
      scratch.setLength(length);
      in.seek(position);
      in.readBytes(scratch.bytes(), 0, length);
      return scratch.get();
    }

    private int ofFeature(int feature, int field) throws IOException {
      return at.readInt(
          featuresStart + (long) feature * FEATURE_BYTES + (long) field * Integer.BYTES);
    }

    private int ofRow(int row, int field) throws IOException {
      return at.readInt(rowsStart + (long) row * ROW_BYTES + (long) field * Integer.BYTES);
    }
  }
}
