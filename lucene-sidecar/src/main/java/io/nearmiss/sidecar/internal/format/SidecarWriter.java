package io.nearmiss.sidecar.internal.format;

import static io.nearmiss.sidecar.internal.format.SidecarFiles.DATA_CODEC;
import static io.nearmiss.sidecar.internal.format.SidecarFiles.DATA_EXTENSION;
import static io.nearmiss.sidecar.internal.format.SidecarFiles.META_CODEC;
import static io.nearmiss.sidecar.internal.format.SidecarFiles.META_EXTENSION;
import static io.nearmiss.sidecar.internal.format.SidecarFiles.VERSION;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.TermBlock;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.codecs.FieldsConsumer;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.codecs.NormsProducer;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.index.Fields;
import org.apache.lucene.index.IndexFileNames;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.IndexOutput;

/**
 * Writes the stock postings, then reads their dictionary back to build the sections. What is read
 * back has its counts ready and lacks the terms whose documents a merge has dropped.
 *
 * @lucene.internal
 */
public final class SidecarWriter extends FieldsConsumer {
  private final SegmentWriteState state;
  private final PostingsFormat delegate;
  private final List<Section<?>> sections;
  private final int termsPerBlock;

  public SidecarWriter(
      SegmentWriteState state,
      PostingsFormat delegate,
      List<Section<?>> sections,
      int termsPerBlock) {
    this.state = state;
    this.delegate = delegate;
    this.sections = sections;
    this.termsPerBlock = termsPerBlock;
  }

  @Override
  public void write(Fields fields, NormsProducer norms) throws IOException {
    try (FieldsConsumer stock = delegate.fieldsConsumer(state)) {
      stock.write(fields, norms);
    }
    SegmentReadState written =
        new SegmentReadState(
            state.directory,
            state.segmentInfo,
            state.fieldInfos,
            state.context,
            state.segmentSuffix);
    try (FieldsProducer stock = delegate.fieldsProducer(written);
        IndexOutput meta = create(META_EXTENSION);
        IndexOutput data = create(DATA_EXTENSION)) {
      byte[] id = state.segmentInfo.getId();
      CodecUtil.writeIndexHeader(meta, META_CODEC, VERSION, id, state.segmentSuffix);
      CodecUtil.writeIndexHeader(data, DATA_CODEC, VERSION, id, state.segmentSuffix);
      meta.writeString(delegate.getName());
      for (String field : stock) {
        Terms terms = stock.terms(field);
        if (terms != null) {
          meta.writeByte((byte) 1);
          meta.writeString(field);
          writeSections(terms, meta, data);
        }
      }
      meta.writeByte((byte) 0);
      CodecUtil.writeFooter(data);
      meta.writeLong(data.getFilePointer());
      CodecUtil.writeFooter(meta);
    }
  }

  private void writeSections(Terms terms, IndexOutput meta, IndexOutput data) throws IOException {
    List<ByteBuffersDataOutput> extents = new ArrayList<>();
    sections.forEach(section -> extents.add(new ByteBuffersDataOutput()));
    // An aborted merge is noticed by the output, which Lucene checks after every megabyte.
    TermBlock block = new TermBlock(terms.iterator(), termsPerBlock);
    int blocks = 0;
    for (; block.advance(Deadline.INTERRUPTS); blocks++) {
      for (int i = 0; i < sections.size(); i++) {
        long start = data.alignFilePointer(Long.BYTES);
        sections.get(i).write(block, data, Deadline.INTERRUPTS);
        extents.get(i).writeVLong(start);
        extents.get(i).writeVLong(data.getFilePointer() - start);
      }
    }
    meta.writeVInt(sections.size());
    for (int i = 0; i < sections.size(); i++) {
      meta.writeString(sections.get(i).name());
      meta.writeVInt(sections.get(i).version());
      meta.writeVInt(blocks);
      extents.get(i).copyTo(meta);
    }
  }

  private IndexOutput create(String extension) throws IOException {
    return state.directory.createOutput(
        IndexFileNames.segmentFileName(state.segmentInfo.name, state.segmentSuffix, extension),
        state.context);
  }

  @Override
  public void close() {
    // Lucene calls write once, and write closes what it opens.
  }
}
