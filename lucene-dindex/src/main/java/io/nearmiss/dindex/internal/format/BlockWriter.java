package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import io.nearmiss.dindex.internal.symbols.Symbols;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.TermBlock;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.util.BytesRef;

/**
 * Writes one block in the layout that {@code DIndexSection} describes.
 *
 * @lucene.internal
 */
public final class BlockWriter {
  /** Fewer terms than this are scanned faster than they are looked up. */
  private static final int MIN_TERMS_FOR_TABLES = 32;

  /** Long terms gain from tables sooner, since a scan has to sketch the whole query first. */
  private static final int MIN_TERMS_FOR_PIECES = 8;

  /** Summaries of longer terms still filter at more edits than bitmaps serve. */
  private static final int MAX_LENGTH_WITHOUT_SUMMARIES = 20;

  /** Terms so long that each of four pieces has this many possible values need no quarters. */
  private static final int KEYS_WITHOUT_QUARTERS = 30_000;

  /** Records and summaries are written in batches of about this many bytes. */
  private static final int BATCH_BYTES = 1 << 16;

  private final BlockLayout layout;
  private final TermBlock source;
  private final BlockOutput out;
  private final DataOutput meta;
  private final EncodedTerms terms;
  private final Measures measures;
  private final int entryBytes;
  private final Sketcher tagSketcher;
  private final PositionBitmaps bitmaps;
  private final int[] ranks;
  private final int[] textOffsets;
  private final long[] tags;
  private final KeyTable.Writer tables;
  private final byte[] sketchSpace = new byte[Sketcher.MAX_BITS];

  /** Writes the block at the output's position. */
  public static void write(BlockLayout layout, TermBlock terms, IndexOutput out, Deadline deadline)
      throws IOException {
    new BlockWriter(layout, terms, new BlockOutput(out, deadline)).writeAll();
  }

  private BlockWriter(BlockLayout layout, TermBlock source, BlockOutput out) {
    this.layout = layout;
    this.source = source;
    this.out = out;
    meta = out.meta();
    ranks = ranks(source);
    terms = new EncodedTerms(source, layout.unit(), ranks);
    measures = layout.usesPivots() ? PivotMeasures.of(terms) : CountMeasures.of(terms);
    entryBytes = KeyTable.entryBytes(terms);
    tagSketcher = Sketcher.of(terms, KeyTable.tagBits(entryBytes));
    bitmaps = new PositionBitmaps(terms.alphabet);
    textOffsets = new int[layout.unit() == EditUnit.WORD ? source.size() : 0];
    tags = new long[layout.hasShortcuts() ? source.size() : 0];
    tables = new KeyTable.Writer(out, entryBytes, tags);
  }

  /** Each term's place by falling count and then dictionary order. */
  private static int[] ranks(TermBlock source) {
    int[] ranks = new int[source.size()];
    // Most terms have one document, and those are in order already.
    Arrays.setAll(ranks, term -> source.docFreq(term) - 1);
    int[] repeated = Alphabet.commonestFirst(ranks);
    for (int term = 0, next = repeated.length; term < ranks.length; term++) {
      ranks[term] = ranks[term] == 0 ? next++ : 0;
    }
    for (int rank = 0; rank < repeated.length; rank++) {
      ranks[repeated[rank]] = rank;
    }
    return ranks;
  }

  private void writeAll() throws IOException {
    meta.writeVInt(terms.size());
    terms.alphabet.write(meta);
    writeFlag(layout.usesPivots());
    measures.write(meta);
    meta.writeVInt(entryBytes);
    tagSketcher.write(meta);
    writeTexts();
    int minLengthWithoutQuarters =
        PieceCut.MIN_PIECES * terms.alphabet.symbolsFor(KEYS_WITHOUT_QUARTERS) + 1;
    for (int length = 0; length <= terms.longest(); length++) {
      if (terms.count(length) > 0) {
        writeGroup(length, length < minLengthWithoutQuarters);
      }
    }
    writePrefixTree();
    if (layout.hasShortcuts()) {
      writePieces();
    }
    meta.writeVInt(0);
    out.finish();
  }

  private void writePrefixTree() throws IOException {
    if (!layout.hasShortcuts() || layout.unit() == EditUnit.WORD) {
      writeFlag(false);
      return;
    }
    PrefixTreeWriter tree = new PrefixTreeWriter(terms);
    if (writeFlag(tree.beatsTheDictionary())) {
      tree.write(out);
    }
  }

  private void writePieces() throws IOException {
    for (int length = PieceCut.minLength(terms.alphabet), next;
        length <= terms.longest();
        length = next) {
      next = terms.count(length) == 0 ? length + 1 : PieceCut.longestWith(length) + 1;
      if (terms.first(next) - terms.first(length) >= MIN_TERMS_FOR_PIECES) {
        List<PieceCut> cuts = PieceCut.of(terms, length, tagSketcher);
        meta.writeVInt(cuts.size());
        for (PieceCut cut : cuts) {
          cut.write(terms, tables, out);
        }
      }
    }
  }

  /** Stores the terms' text where the symbols are hashes of words, which cannot be decoded. */
  private void writeTexts() throws IOException {
    BytesRef view = new BytesRef();
    for (int term = 0; term < textOffsets.length; term++) {
      textOffsets[term] = Math.toIntExact(out.position());
      source.term(term, view);
      out.data().writeVInt(view.length);
      out.data().writeBytes(view.bytes, view.offset, view.length);
    }
  }

  private void writeGroup(int length, boolean isShort) throws IOException {
    int count = terms.count(length);
    boolean hasBitmaps =
        layout.hasShortcuts()
            && length <= PositionBitmaps.MAX_LENGTH
            && count >= PositionBitmaps.MIN_TERMS;
    assert length <= IndexWriter.MAX_TERM_LENGTH : "a length must fit an address";
    meta.writeVInt(length);
    // Bitmaps serve these lengths better than splits, and need them in order of rank.
    if (hasBitmaps || measures.splitsFor(0, count) == 0) {
      Levels.writeUnsplit(count, meta);
    } else {
      writeLevels(length);
    }
    writeRecords(length);
    if (writeFlag(!hasBitmaps || length > MAX_LENGTH_WITHOUT_SUMMARIES)) {
      writeSummaries(length);
    }
    meta.writeVInt(measures.meanFlips(terms, length));
    meta.writeVInt(tagSketcher.meanFlips(terms, length));
    for (int i = 0; layout.hasShortcuts() && i < count; i++) {
      tags[terms.first(length) + i] =
          tagSketcher.sketch(terms.symbols, terms.start(length, i), length, sketchSpace);
    }
    if (writeFlag(hasBitmaps)) {
      bitmaps.write(terms, length, out);
    }
    if (writeFlag(layout.hasShortcuts() && isShort && count >= MIN_TERMS_FOR_TABLES)) {
      Quarters.write(terms, length, tables, out);
    }
  }

  private void writeLevels(int length) throws IOException {
    int count = terms.count(length);
    int functions = measures.functions();
    int[] values = new int[count * functions];
    for (int i = 0; i < count; i++) {
      if (i % 1024 == 0) {
        out.check();
      }
      measures.evaluate(terms.symbols, terms.start(length, i), length, values, i * functions);
    }
    terms.reorder(length, Levels.write(measures, values, count, meta));
  }

  private void writeRecords(int length) throws IOException {
    int headerBytes = Records.headerBytes(layout.unit());
    int recordBytes = headerBytes + terms.bytes(length);
    int count = terms.count(length);
    int perBatch = Math.min(count, BATCH_BYTES / recordBytes + 1);
    byte[] batch = new byte[perBatch * recordBytes];
    out.startArray();
    for (int from = 0; from < count; from += perBatch) {
      int at = 0;
      for (int i = from; i < Math.min(count, from + perBatch); i++, at += recordBytes) {
        int term = terms.sources[terms.first(length) + i];
        int symbols = at + headerBytes;
        Symbols.setInt(batch, symbols + Records.RANK, ranks[term]);
        Symbols.setInt(batch, symbols + Records.DOCS, StoredDocs.of(source, term));
        if (layout.unit() == EditUnit.WORD) {
          Symbols.setInt(batch, symbols + Records.TEXT_OFFSET, textOffsets[term]);
        }
        System.arraycopy(
            terms.symbols, terms.start(length, i), batch, symbols, terms.bytes(length));
      }
      out.data().writeBytes(batch, at);
    }
  }

  private void writeSummaries(int length) throws IOException {
    int longs = measures.summaryLongs();
    int count = terms.count(length);
    int perBatch = Math.min(count, BATCH_BYTES / Long.BYTES / longs);
    long[] batch = new long[perBatch * longs];
    out.startArray();
    for (int from = 0; from < count; from += perBatch) {
      Arrays.fill(batch, 0);
      int at = 0;
      for (int i = from; i < Math.min(count, from + perBatch); i++, at += longs) {
        measures.summarize(terms.symbols, terms.start(length, i), length, batch, at, sketchSpace);
      }
      out.writeLongs(batch, at);
      out.check();
    }
  }

  private boolean writeFlag(boolean flag) throws IOException {
    meta.writeByte((byte) (flag ? 1 : 0));
    return flag;
  }
}
