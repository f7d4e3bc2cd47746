package io.nearmiss.sidecar;

import static io.nearmiss.sidecar.SidecarPostingsFormat.DATA_CODEC;
import static io.nearmiss.sidecar.SidecarPostingsFormat.DATA_EXTENSION;
import static io.nearmiss.sidecar.SidecarPostingsFormat.META_CODEC;
import static io.nearmiss.sidecar.SidecarPostingsFormat.META_EXTENSION;
import static io.nearmiss.sidecar.SidecarPostingsFormat.VERSION;

import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.IndexFormatTooNewException;
import org.apache.lucene.index.IndexFormatTooOldException;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.DataInput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** Serves the stock postings, with each field's sections attached to its terms. */
final class SidecarReader extends FieldsProducer {
  private final IndexInput data;
  private final FieldsProducer stock;
  private final String stockFormat;
  private final Map<String, Map<String, StoredSection>> sectionsByField;

  SidecarReader(SegmentReadState state) throws IOException {
    data = open(state, DATA_EXTENSION);
    boolean success = false;
    try (IndexInput meta = open(state, META_EXTENSION)) {
      // Checksummed before it is parsed, so that damage is always reported as such.
      CodecUtil.checksumEntireFile(meta);
      checkHeader(meta, META_CODEC, state);
      long afterHeader = meta.getFilePointer();
      meta.seek(meta.length() - CodecUtil.footerLength() - Long.BYTES);
      CodecUtil.retrieveChecksum(data, meta.readLong());
      checkDataHeader(state);
      meta.seek(afterHeader);
      stockFormat = meta.readString();
      sectionsByField = new HashMap<>();
      while (meta.readByte() != 0) {
        sectionsByField.put(meta.readString(), readSections(meta, data));
      }
      stock = PostingsFormat.forName(stockFormat).fieldsProducer(state);
      success = true;
    } finally {
      if (!success) {
        IOUtils.closeWhileHandlingException(data);
      }
    }
  }

  private static IndexInput open(SegmentReadState state, String extension) throws IOException {
    return state.directory.openInput(
        IndexFileNames.segmentFileName(state.segmentInfo.name, state.segmentSuffix, extension),
        state.context);
  }

  private static void checkHeader(IndexInput in, String codec, SegmentReadState state)
      throws IOException {
    CodecUtil.checkIndexHeader(
        in, codec, 1, VERSION, state.segmentInfo.getId(), state.segmentSuffix);
  }

  /** The metadata is sound and of a known version, so any surprise here is damage. */
  private void checkDataHeader(SegmentReadState state) throws IOException {
    data.seek(0);
    try {
      checkHeader(data, DATA_CODEC, state);
    } catch (EOFException | IndexFormatTooNewException | IndexFormatTooOldException e) {
      throw new CorruptIndexException("damaged header", data, e);
    }
  }

  private static Map<String, StoredSection> readSections(DataInput meta, IndexInput data)
      throws IOException {
    Map<String, StoredSection> sections = new HashMap<>();
    for (int left = meta.readVInt(); left > 0; left--) {
      String name = meta.readString();
      int version = meta.readVInt();
      List<IndexInput> blocks = new ArrayList<>();
      for (int count = meta.readVInt(); blocks.size() < count; ) {
        blocks.add(data.slice(name, meta.readVLong(), meta.readVLong()));
      }
      sections.put(name, new StoredSection(version, blocks));
    }
    return Map.copyOf(sections);
  }

  @Override
  public @Nullable Terms terms(String field) throws IOException {
    Terms terms = stock.terms(field);
    Map<String, StoredSection> sections = sectionsByField.get(field);
    return terms == null || sections == null
        ? terms
        : new SidecarTerms(terms, stockFormat, sections);
  }

  @Override
  public Iterator<String> iterator() {
    return stock.iterator();
  }

  @Override
  public int size() {
    return stock.size();
  }

  /** Merges and copies build from the postings alone, which also mends a damaged side-car. */
  @Override
  public FieldsProducer getMergeInstance() {
    return stock.getMergeInstance();
  }

  @Override
  public void checkIntegrity() throws IOException {
    CodecUtil.checksumEntireFile(data);
    stock.checkIntegrity();
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(stock, data);
  }

  @Override
  public String toString() {
    return "SidecarReader(" + stock + ")";
  }
}
