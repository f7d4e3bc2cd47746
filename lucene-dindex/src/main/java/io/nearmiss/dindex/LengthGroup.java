package io.nearmiss.dindex;

import java.io.IOException;
import org.apache.lucene.store.DataInput;
import org.jspecify.annotations.Nullable;

/** Where a block keeps its terms of one length. */
final class LengthGroup {
  static final long NO_BITMAPS = -1;

  // A record's fields, by their offsets.
  static final int RANK = 0;
  static final int DOCS = 4;
  static final int TEXT_OFFSET = 8;

  final int length;

  /** The number of the group's first term within the block. */
  final int first;

  final int count;
  final int headerBytes;
  final int recordBytes;
  final Levels levels;
  final long summaries;
  final long bitmaps;
  final @Nullable Quarters quarters;
  private final long records;

  LengthGroup(DataInput meta, int first, Unit unit, Alphabet alphabet, Measures measures)
      throws IOException {
    this.first = first;
    length = meta.readVInt();
    levels = Levels.read(meta, measures);
    count = levels.size();
    headerBytes = headerBytes(unit);
    recordBytes = headerBytes + (length << alphabet.shift);
    records = meta.readVLong();
    summaries = meta.readVLong();
    bitmaps = meta.readByte() == 0 ? NO_BITMAPS : meta.readVLong();
    quarters = meta.readByte() == 0 ? null : new Quarters(meta, length, count);
  }

  static int headerBytes(Unit unit) {
    return unit == Unit.WORD ? TEXT_OFFSET + Integer.BYTES : TEXT_OFFSET;
  }

  /** The offset of a record, counted from the group's first term. */
  long record(int index) {
    return records + (long) index * recordBytes;
  }

  int end() {
    return first + count;
  }
}
