package io.nearmiss.sidecar.internal.format;

import static io.nearmiss.sidecar.internal.format.SidecarFiles.DATA_CODEC;
import static io.nearmiss.sidecar.internal.format.SidecarFiles.DATA_EXTENSION;
import static io.nearmiss.sidecar.internal.format.SidecarFiles.META_CODEC;
import static io.nearmiss.sidecar.internal.format.SidecarFiles.META_EXTENSION;
import static io.nearmiss.sidecar.internal.format.SidecarFiles.VERSION;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Serves the stock postings, with each field's sections attached to its terms.
 *
 * @lucene.internal
 */
public final class SidecarReader extends FieldsProducer {
  private final FieldsProducer stock;
  private final String stockFormat;
  private final Map<String, Map<String, StoredSection>> sectionsByField = new HashMap<>();

  /** Null if the files are of a version that is not read, which leaves only the postings. */
  private @Nullable DataFile data;

  public SidecarReader(SegmentReadState state) throws IOException {
    boolean success = false;
    try (IndexInput meta =
        state.directory.openInput(fileName(state, META_EXTENSION), state.context)) {
      // Checksummed before it is parsed, so that damage is never taken for another version.
      CodecUtil.checksumEntireFile(meta);
      int version =
          CodecUtil.checkIndexHeader(
              meta,
              META_CODEC,
              1,
              Integer.MAX_VALUE,
              state.segmentInfo.getId(),
              state.segmentSuffix);
      stockFormat = meta.readString();
      if (version == VERSION) {
        readFields(meta, openData(meta, state));
      }
      stock = PostingsFormat.forName(stockFormat).fieldsProducer(state);
      success = true;
    } finally {
      if (!success) {
        IOUtils.closeWhileHandlingException(data);
      }
    }
  }

  private static String fileName(SegmentReadState state, String extension) {
    return IndexFileNames.segmentFileName(state.segmentInfo.name, state.segmentSuffix, extension);
  }

  /** Opens the data file, and checks its length, header and footer. */
  private DataFile openData(IndexInput meta, SegmentReadState state) throws IOException {
    long position = meta.getFilePointer();
    meta.seek(meta.length() - CodecUtil.footerLength() - Long.BYTES);
    long length = meta.readLong();
    meta.seek(position);

    String name = fileName(state, DATA_EXTENSION);
    IndexInput in = state.directory.openInput(name, state.context);
    data = new DataFile(name, in);
    CodecUtil.retrieveChecksum(in, length);
    // Lucene's own check of a header would allocate whatever length it finds for the codec's name.
    ByteBuffersDataOutput expected = new ByteBuffersDataOutput();
    CodecUtil.writeIndexHeader(
        expected, DATA_CODEC, VERSION, state.segmentInfo.getId(), state.segmentSuffix);
    byte[] header = new byte[(int) Math.min(length, expected.size())];
    in.seek(0);
    in.readBytes(header, 0, header.length);
    if (!Arrays.equals(header, expected.toArrayCopy())) {
      throw new CorruptIndexException("the header is damaged, or another segment's", in);
    }
    return data;
  }

  private void readFields(IndexInput meta, DataFile file) throws IOException {
    while (meta.readByte() != 0) {
      String field = meta.readString();
      Map<String, StoredSection> sections = new HashMap<>();
      for (int left = meta.readVInt(); left > 0; left--) {
        String name = meta.readString();
        int version = meta.readVInt();
        List<IndexInput> blocks = new ArrayList<>();
        for (int count = meta.readVInt(); blocks.size() < count; ) {
          blocks.add(file.block(name, meta.readVLong(), meta.readVLong()));
        }
        sections.put(name, new StoredSection(version, blocks, file));
      }
      sectionsByField.put(field, Map.copyOf(sections));
    }
  }

  @Override
  public @Nullable Terms terms(String field) throws IOException {
    Terms terms = stock.terms(field);
    return terms == null
        ? null
        : new SidecarTerms(terms, stockFormat, sectionsByField.getOrDefault(field, Map.of()));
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
    if (data != null) {
      data.checkIntegrity();
    }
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
