package io.nearmiss.sidecar.internal.copy;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.IndexCopy;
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

  private static final int BUFFER_MB = 64;
  private static final int QUOTED_CHARS = 30;

  private final int docBase;
  private final Path scratch;
  private final boolean skipLongValues;
  private final List<Closeable> open = new ArrayList<>();
  private CodecReader reader;
  private long skippedValues;

  public SegmentEnricher(CodecReader segment, int docBase, Path scratch, boolean skipLongValues) {
    this.reader = segment;
    this.docBase = docBase;
    this.scratch = scratch;
    this.skipLongValues = skipLongValues;
  }

  public CodecReader reader() {
    return reader;
  }

  public long skippedValues() {
    return skippedValues;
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
          skipOrStop(doc, from.name, value);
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

  private void skipOrStop(int doc, String field, BytesRef value) {
    if (!skipLongValues) {
      String text = value.utf8ToString();
      String start = text.substring(0, text.offsetByCodePoints(0, QUOTED_CHARS));
      throw new IndexCopy.ValueTooLongException(
          "document %s has a value of %s bytes in \"%s\" (\"%s...\"), and a term holds %s; shorten it, or ask to skip such values"
              .formatted(
                  docBase + doc,
                  value.length,
                  field,
                  start.replaceAll("\\p{Cc}", " "),
                  IndexWriter.MAX_TERM_LENGTH));
    }
    skippedValues++;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(open);
    IOUtils.rm(scratch);
  }
}
