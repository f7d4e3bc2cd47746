package io.nearmiss.sidecar.internal.copy;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.internal.values.FieldValues;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiTerms;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.Terms;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Adds derived fields to a view of one segment, and holds what they need until it is closed.
 *
 * @lucene.internal
 */
public final class SegmentEnricher implements Closeable {
  /**
   * A field to add.
   *
   * @param wholeValues whether it is made from stored values even if {@code from} is indexed
   */
  public record NewField(
      String from, String into, boolean wholeValues, UnaryOperator<BytesRef> mapping) {}

  /** Hears of each live document's value that is too long for a term. */
  public interface LongValues {
    /** Returns to have the value left out, or throws to stop the copy. */
    void skipOrStop(int doc, String field, BytesRef value);
  }

  private static final int BUFFER_MB = 64;

  private final Path scratch;
  private final LongValues longValues;
  private final List<Closeable> open = new ArrayList<>();
  private CodecReader reader;

  public SegmentEnricher(CodecReader segment, Path scratch, LongValues longValues) {
    this.reader = segment;

    this.scratch = scratch;
    this.longValues = longValues;
  }

  public CodecReader reader() {
    return reader;
  }

  public void add(NewField field, int number) throws IOException {
    FieldInfo from = reader.getFieldInfos().fieldInfo(field.from());
    if (from == null) {
      return;
    }
    boolean fromValues = field.wholeValues() || from.getIndexOptions() == IndexOptions.NONE;
    Terms terms = fromValues ? invertValues(from, field) : reader.terms(field.from());
    if (terms != null) {
      terms = fromValues ? terms : new CanonicalTerms(terms, field.mapping());
      reader = new WithAddedField(reader, field.into(), number, terms, fromValues ? null : from);
    }
  }

  /** Sorts the values in a bounded heap, as a temporary index with the same document numbers. */
  private @Nullable Terms invertValues(FieldInfo from, NewField field) throws IOException {
    Directory directory = FSDirectory.open(scratch.resolve(Integer.toString(open.size())));
    open.add(directory);
    double heapMegabytes = Runtime.getRuntime().maxMemory() / 1e6;
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setMergePolicy(NoMergePolicy.INSTANCE)
            .setRAMBufferSizeMB(Math.min(BUFFER_MB, heapMegabytes / 8))
            .setUseCompoundFile(false)
            .setCommitOnClose(false);
    IndexWriter writer = new IndexWriter(directory, config);
    open.add(0, writer);
    FieldValues values = new FieldValues(reader, from, Deadline.INTERRUPTS);
    List<Field> document = new ArrayList<>();
    for (int doc = 0; doc < reader.maxDoc(); doc++) {
      document.clear();
      for (BytesRef value : values.of(doc)) {
        if (value.length <= IndexWriter.MAX_TERM_LENGTH) {
          document.add(new StringField(field.into(), field.mapping().apply(value), Field.Store.NO));
        } else if (isLive(doc)) {
          longValues.skipOrStop(doc, from.name, value);
        }
      }
      writer.addDocument(document);
    }
    DirectoryReader inverted = DirectoryReader.open(writer);
    open.add(0, inverted);
    return MultiTerms.getTerms(inverted, field.into());
  }

  private boolean isLive(int doc) throws IOException {
    Bits live = reader.getLiveDocs();
    String softDeletes = reader.getFieldInfos().getSoftDeletesField();
    NumericDocValues marks = softDeletes == null ? null : reader.getNumericDocValues(softDeletes);
    return (live == null || live.get(doc)) && (marks == null || !marks.advanceExact(doc));
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(open);
    IOUtils.rm(scratch);
  }
}
