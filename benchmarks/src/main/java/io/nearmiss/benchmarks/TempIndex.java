package io.nearmiss.benchmarks;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.IOUtils;

/** A memory-mapped index in a temporary folder, which closing deletes. */
public final class TempIndex implements Closeable {
  /** The field that {@link #of} fills. */
  public static final String FIELD = "value";

  /** Adds an index's documents. */
  public interface Contents {
    /** Adds them; the writer is committed and closed afterwards. */
    void addTo(IndexWriter writer) throws IOException;
  }

  private final TempFolder folder = new TempFolder();
  private final Directory directory = FSDirectory.open(folder.path());
  private final DirectoryReader reader;

  /** An index with any settings and documents. */
  public TempIndex(IndexWriterConfig config, Contents contents) throws IOException {
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      contents.addTo(writer);
    }
    reader = DirectoryReader.open(directory);
  }

  /** One segment with a document for each value, and a D-index of a layout. */
  public static TempIndex of(List<String> values, DIndexSection layout) throws IOException {
    return of(values, new SidecarCodec().with(FIELD, layout));
  }

  /** One segment with a document for each value, which is indexed and stored. */
  public static TempIndex of(List<String> values, Codec codec) throws IOException {
    return new TempIndex(
        new IndexWriterConfig().setCodec(codec).setRAMBufferSizeMB(1024).setUseCompoundFile(false),
        writer -> {
          for (String value : values) {
            writer.addDocument(List.of(new StringField(FIELD, value, Field.Store.YES)));
          }
          writer.forceMerge(1);
        });
  }

  /** The open reader. */
  public DirectoryReader reader() {
    return reader;
  }

  /** A searcher of {@link #FIELD}. */
  public TermSearcher searcher() throws IOException {
    return new TermSearcher(reader, FIELD);
  }

  /** The size of all files. */
  public long bytes() throws IOException {
    long bytes = 0;
    for (String file : directory.listAll()) {
      bytes += directory.fileLength(file);
    }
    return bytes;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(reader, directory, folder);
  }
}
