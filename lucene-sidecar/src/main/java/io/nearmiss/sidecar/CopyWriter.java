package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.copy.ScalarQuantization;
import io.nearmiss.sidecar.internal.copy.SegmentEnricher;
import io.nearmiss.sidecar.internal.copy.SegmentEnricher.NewField;
import io.nearmiss.sidecar.internal.copy.SourceFormats;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FilterMergePolicy;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.SegmentCommitInfo;
import org.apache.lucene.index.SegmentInfos;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.search.Sort;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** One run of an {@link IndexCopy}. */
final class CopyWriter {
  private static final int QUOTED_CHARS = 30;

  private final ExistingIndex source;
  private final List<NewField> newFields;
  private final boolean skipLongValues;
  private final LongConsumer progress;
  private boolean compound;
  private int docBase;
  private long skippedValues;

  CopyWriter(
      ExistingIndex source,
      List<NewField> newFields,
      boolean skipLongValues,
      LongConsumer progress) {
    this.source = source;
    this.newFields = newFields;
    this.skipLongValues = skipLongValues;
    this.progress = progress;
  }

  /**
   * Writes the copy.
   *
   * @param base the codec that {@code codec} adds side-cars to
   */
  IndexCopy.Result write(Path target, Codec base, Codec codec, UnaryOperator<Directory> wrapper)
      throws IOException {
    NewIndex.write(
        target, config(codec), wrapper, writer -> copy(writer, base, NewIndex.scratch(target)));
    return new IndexCopy.Result(source.reader().numDocs(), skippedValues);
  }

  /** What belongs to the index as a whole, and {@code addIndexes} would drop silently. */
  private IndexWriterConfig config(Codec codec) {
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(codec)
            .setMergePolicy(new SameSegments())
            .setMergeScheduler(new SerialMergeScheduler())
            .setIndexCreatedVersionMajor(source.segmentInfos().getIndexCreatedVersionMajor())
            .setSoftDeletesField(source.softDeletesField());
    for (SegmentReader segment : source.segments()) {
      String parent = segment.getFieldInfos().getParentField();
      if (parent != null) {
        config.setParentField(parent);
      }
    }
    Sort sort = commonSort();
    return sort == null ? config : config.setIndexSort(sort);
  }

  /** Lucene lets a writer's sort be a prefix of a segment's, so the shortest holds for all. */
  private @Nullable Sort commonSort() {
    Sort shortest = null;
    for (SegmentCommitInfo segment : source.segmentInfos()) {
      Sort sort = segment.info.getIndexSort();
      if (sort == null) {
        return null;
      }
      if (shortest == null || sort.getSort().length < shortest.getSort().length) {
        shortest = sort;
      }
    }
    return shortest;
  }

  private void copy(IndexWriter writer, Codec base, Path scratch) throws IOException {
    int firstFreeNumber = firstFreeFieldNumber();

    long done = 0;
    for (SegmentReader segment : source.segments()) {
      Deadline.INTERRUPTS.check();
      compound = segment.getSegmentInfo().info.getUseCompoundFile();
      CodecReader copied = segment;
      if (base instanceof SourceFormats formats) {
        formats.follow(segment);
      } else {
        copied = ScalarQuantization.hiddenIn(segment);
      }
      try (SegmentEnricher enricher = new SegmentEnricher(copied, scratch, this::skipOrStop)) {
        for (int i = 0; i < newFields.size(); i++) {
          enricher.add(newFields.get(i), firstFreeNumber + i);
        }
        writer.addIndexes(enricher.reader());
      }
      docBase += segment.maxDoc();
      done += segment.numDocs() - segment.getSegmentInfo().getSoftDelCount();
      progress.accept(done);
    }
    writer.setLiveCommitData(source.segmentInfos().getUserData().entrySet());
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

  /** Stored fields are copied in bulk only while every old field keeps its number. */
  private int firstFreeFieldNumber() {
    int free = 0;
    for (SegmentReader segment : source.segments()) {
      for (FieldInfo info : segment.getFieldInfos()) {
        free = Math.max(free, info.number + 1);
      }
    }
    return free;
  }

  /** Merges nothing, drops no soft-deleted segment, and makes compound what was compound. */
  private final class SameSegments extends FilterMergePolicy {
    SameSegments() {
      super(NoMergePolicy.INSTANCE);
    }

    @Override
    public boolean useCompoundFile(
        SegmentInfos infos, SegmentCommitInfo segment, MergeContext context) {
      return compound;
    }

    @Override
    public boolean keepFullyDeletedSegment(IOSupplier<CodecReader> reader) {
      return true;
    }
  }
}
