package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.store.IndexInput;
import org.jspecify.annotations.Nullable;

/**
 * A block's terms of one length, or <em>group</em>: where their structures lie in the file.
 *
 * @lucene.internal
 */
public final class LengthGroup {
  public static final long NO_BITMAPS = -1;
  private static final long NO_SUMMARIES = -1;

  public final int length;

  /** The number of the group's first term within the block. */
  public final int first;

  public final int count;
  public final Levels levels;

  /** The offset of the terms' summaries, if it {@link #hasSummaries}. */
  public final long summaries;

  public final SketchSpread summarySpread;

  /** The bits in which the tags of two of its terms differ on average. */
  final int meanTagFlips;

  /** The offset of the position bitmaps, or {@link #NO_BITMAPS}. */
  public final long bitmaps;

  public final @Nullable Quarters quarters;
  private final int recordBytes;
  private final long firstSymbols;

  LengthGroup(
      IndexInput meta,
      int first,
      EditUnit unit,
      Alphabet alphabet,
      Measures measures,
      int entryBytes,
      Sketcher tagSketcher)
      throws IOException {
    this.first = first;
    length = Damage.readVInt(meta, "the length of a term", 0, IndexWriter.MAX_TERM_LENGTH);
    levels = Levels.read(meta, measures);
    count = levels.size();
    recordBytes = Records.headerBytes(unit) + (length << alphabet.shift);
    firstSymbols = meta.readVLong() + Records.headerBytes(unit);
    summaries = meta.readByte() == 0 ? NO_SUMMARIES : meta.readVLong();
    summarySpread = new SketchSpread(meta.readVInt());
    meanTagFlips = meta.readVInt();
    bitmaps = meta.readByte() == 0 ? NO_BITMAPS : meta.readVLong();
    quarters =
        meta.readByte() == 0
            ? null
            : new Quarters(meta, length, first, count, entryBytes, tagSketcher, meanTagFlips);
  }

  /** The address of a term's record, counted from the group's first term. */
  public long address(int index) {
    return Records.address(firstSymbols + (long) index * recordBytes, length);
  }

  /** Short terms with bitmaps have none, as those serve every radius at which one would filter. */
  public boolean hasSummaries() {
    return summaries != NO_SUMMARIES;
  }

  public int end() {
    return first + count;
  }
}
