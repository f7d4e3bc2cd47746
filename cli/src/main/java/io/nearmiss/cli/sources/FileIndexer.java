package io.nearmiss.cli.sources;

import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.NewIndex;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Predicate;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.document.Field;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LogDocMergePolicy;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;

/**
 * Writes a file as a Lucene index: one document a row, in the file's order, in one segment.
 *
 * @param sections the structures to build over the values
 * @param storesRows whether every cell is kept as a stored field
 * @param wanted the terms to index; rows without one are checked and then left out
 */
public record FileIndexer(
    ValueRules rules, List<Section<?>> sections, boolean storesRows, Predicate<String> wanted) {
  private static final long MOST_BUFFER_MEGABYTES = 512;

  /** An indexer of every value. */
  public FileIndexer(ValueRules rules, List<Section<?>> sections, boolean storesRows) {
    this(rules, sections, storesRows, term -> true);
  }

  /** Writes the index into a new or empty directory, all or nothing. */
  public void write(RowFile file, Path directory, ProgressLine progress) throws IOException {
    LastSegmentCodec codec = new LastSegmentCodec(fieldOf(file), sections);
    NewIndex.write(directory, config(codec), writer -> fill(writer, codec, file, progress));
  }

  /** Writes the index into the heap. */
  Directory inMemory(RowFile file, ProgressLine progress) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    LastSegmentCodec codec = new LastSegmentCodec(fieldOf(file), sections);
    try (IndexWriter writer = new IndexWriter(directory, config(codec))) {
      fill(writer, codec, file, progress);
      writer.commit();
    }
    return directory;
  }

  private static String fieldOf(RowFile file) {
    return file.columnName(file.valueColumn());
  }

  private void fill(IndexWriter writer, LastSegmentCodec codec, RowFile file, ProgressLine progress)
      throws IOException {

    RowDocuments documents = new RowDocuments(file, FileOrigin.of(file, rules), storesRows, wanted);
    long bufferBytes = Math.min(MOST_BUFFER_MEGABYTES << 20, Runtime.getRuntime().maxMemory() / 6);
    int rows = 0;
    for (Row row = file.next(); row != null; row = file.next()) {
      Deadline.INTERRUPTS.check();
      List<Field> document = documents.of(row);
      if (!document.isEmpty()) {
        // Flushing before a row, never after, leaves the last segment to be written below.
        if (writer.ramBytesUsed() > bufferBytes) {
          writer.flush();
        }
        writer.addDocument(document);
        rows++;
      }
      progress.update(row.line(), 0);
    }
    progress.stage("Building the index");
    if (writer.numRamDocs() < rows) {
      writer.flush();
    }
    codec.isLast = true;
    writer.forceMerge(1);
    writer.setLiveCommitData(FileOrigin.of(file, rules).userData().entrySet());
  }

  private static IndexWriterConfig config(Codec codec) {
    LogDocMergePolicy onceAtTheEnd = new LogDocMergePolicy();
    onceAtTheEnd.setMergeFactor(10_000);
    onceAtTheEnd.setNoCFSRatio(0);
    return new IndexWriterConfig(null)
        .setOpenMode(IndexWriterConfig.OpenMode.CREATE)
        .setCodec(codec)
        .setCommitOnClose(false)
        .setUseCompoundFile(false)
        .setRAMBufferSizeMB(4 * MOST_BUFFER_MEGABYTES)
        .setMergePolicy(onceAtTheEnd)
        .setMergeScheduler(new SerialMergeScheduler());
  }

  /**
   * Writes side-cars only for the final segment, not for the flushed ones that are merged into it.
   */
  private static final class LastSegmentCodec extends FilterCodec {
    private final Codec withSidecars;
    boolean isLast;

    LastSegmentCodec(String field, List<Section<?>> sections) {
      super(Codec.getDefault().getName(), Codec.getDefault());
      SidecarCodec codec = new SidecarCodec();
      for (Section<?> section : sections) {
        codec = codec.with(field, section);
      }
      withSidecars = codec;
    }

    @Override
    public PostingsFormat postingsFormat() {
      return (isLast ? withSidecars : delegate).postingsFormat();
    }
  }
}
