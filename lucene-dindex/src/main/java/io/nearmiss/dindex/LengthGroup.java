package io.nearmiss.dindex;

import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/** Where a block keeps its terms of one length. */
final class LengthGroup {
  static final long NO_BITMAPS = -1;

  final int length;

  /** The number of the group's first term within the block. */
  final int first;

  final int count;
  final Levels levels;
  final long summaries;
  final Spread summarySpread;

  /** The bits in which the tags of two of its terms differ on average. */
  final int meanTagFlips;

  final long bitmaps;
  final @Nullable Quarters quarters;
  private final int recordBytes;
  private final long firstSymbols;

  LengthGroup(
      IndexInput meta, int first, Unit unit, Alphabet alphabet, Measures measures, Sketcher tagger)
      throws IOException {
    this.first = first;
    length = Damage.readVInt(meta, "the length of a term", 0, IndexWriter.MAX_TERM_LENGTH);
    levels = Levels.read(meta, measures);
    count = levels.size();
    recordBytes = Records.headerBytes(unit) + (length << alphabet.shift);
    firstSymbols = meta.readVLong() + Records.headerBytes(unit);
    summaries = meta.readVLong();
    summarySpread = new Spread(meta.readVInt());
    meanTagFlips = meta.readVInt();
    bitmaps = meta.readByte() == 0 ? NO_BITMAPS : meta.readVLong();
    quarters =
        meta.readByte() == 0 ? null : new Quarters(meta, length, count, tagger, meanTagFlips);
  }

  /** The address of a term's record, counted from the group's first term. */
  long address(int index) {
    return Records.address(firstSymbols + (long) index * recordBytes, length);
  }

  int end() {
    return first + count;
  }
}
