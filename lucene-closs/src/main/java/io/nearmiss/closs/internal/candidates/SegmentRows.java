package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Cached;
import io.nearmiss.sidecar.internal.cache.Recipe;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.lucene.index.ExitableDirectoryReader.ExitableFilterAtomicReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One segment's rows, or a block of its records, and the parts by which they are searched.
 *
 * @param parts null if the rows have to be scanned
 * @param direct whether the parts show just what the source does. Otherwise a reader stands between
 *     them that may hide terms or renumber documents.
 * @param cached a reference to the parts, which whoever opened these rows gives back. Null unless
 *     they are the segment's own, so that more may be cached for them
 * @lucene.internal
 */
public record SegmentRows(
    RowSource source, @Nullable List<RowPart> parts, boolean direct, @Nullable Cached<?> cached) {
  private static final String RECORDS = "records for matching";

  /** It decides only whether the heap or a file is tried first. */
  private static final int USUAL_BYTES_PER_CELL = 60;

  boolean shared() {
    return cached != null;
  }

  /** The rows of a list, whose documents are its positions. */
  static SegmentRows of(List<? extends List<String>> rows, RowShape shape) throws IOException {
    RowTable table = new RowTable();
    Pacer pacer = new Pacer(Deadline.INTERRUPTS);
    int doc = 0;
    for (List<String> row : rows) {
      BytesRef bytes = RowBytes.of(row);
      pacer.spend(bytes.length);
      table.add(bytes, DocIdSetIterator.range(doc, ++doc)::nextDoc);
    }
    return new SegmentRows(table, table.parts(shape, Deadline.INTERRUPTS), true, null);
  }

  /**
   * The rows of a segment that has one of the fields, with parts if they are stored or fit. There
   * is at least one, and all share one reference.
   */
  static List<SegmentRows> open(
      LeafReader reader,
      List<String> fields,
      RowShape shape,
      Section<List<RowPart>> section,
      Deadline deadline)
      throws IOException {
    LeafReader plain = withoutTimeOut(reader);
    if (fields.size() > 1) {
      Cached<List<RecordBlock>> blocks = cachedRecords(plain, fields, shape, deadline);
      return blocks == null
          ? List.of(new SegmentRows(new RecordRows(plain, fields), null, true, null))
          : blocks.get().stream()
              .map(block -> new SegmentRows(block, block.parts, true, blocks))
              .toList();
    }
    SegmentTerms terms = Objects.requireNonNull(SegmentTerms.of(plain, fields.get(0)));
    // A search by scanning reads the rows several times, which takes longer than the build.
    Cached<List<List<RowPart>>> blocks = terms.await(section, deadline);
    return List.of(
        new SegmentRows(
            new FieldRows(terms),
            blocks == null ? null : blocks.get().stream().flatMap(List::stream).toList(),
            terms.isDirect(),
            blocks));
  }

  /**
   * Shows those of some rows that a segment has, each with its documents in rising order, perhaps
   * in several calls. A field's own dictionary needs no parts for that.
   */
  public static void lookUp(
      LeafReader reader,
      List<String> fields,
      RowShape shape,
      Set<BytesRef> wanted,
      RowSource.RowVisitor visitor,
      Deadline deadline)
      throws IOException {
    List<SegmentTerms> terms = termsOf(reader, fields);
    if (terms.isEmpty()) {
      return;
    }
    if (fields.size() == 1) {
      new FieldRows(terms.get(0)).forEach(wanted, visitor, deadline);
      return;
    }
    Deadline either = deadline.or(terms.get(0).deadline());
    Cached<List<RecordBlock>> blocks = cachedRecords(withoutTimeOut(reader), fields, shape, either);
    if (blocks == null) {
      new RecordRows(reader, fields).forEach(wanted, visitor, deadline);
      return;
    }
    try {
      for (RecordBlock block : blocks.get()) {
        block.forEach(wanted, visitor, deadline);
      }
    } finally {
      blocks.decRef();
    }
  }

  /** The terms of those of the fields that a segment has. */
  static List<SegmentTerms> termsOf(LeafReader reader, List<String> fields) throws IOException {
    List<SegmentTerms> all = new ArrayList<>();
    for (String field : fields) {
      SegmentTerms terms = SegmentTerms.of(reader, field);
      if (terms != null) {
        all.add(terms);
      }
    }
    return all;
  }

  /** Lucene's wrapper for time-outs hides nothing, and its time-out is in the deadline. */
  private static LeafReader withoutTimeOut(LeafReader reader) {
    return reader.getClass() == ExitableFilterAtomicReader.class
        ? ((ExitableFilterAtomicReader) reader).getDelegate()
        : reader;
  }

  /** What is cached serves all readers with the same key, so no wrapper's view may be cached. */
  private static @Nullable Cached<List<RecordBlock>> cachedRecords(
      LeafReader reader, List<String> fields, RowShape shape, Deadline deadline)
      throws IOException {
    IndexReader.CacheHelper core = reader.getCoreCacheHelper();
    List<Boolean> shown = new ArrayList<>();
    for (String field : fields) {
      SegmentTerms terms = SegmentTerms.of(reader, field);
      if (core == null || (terms != null && !terms.isDirect())) {
        return null;
      }
      shown.add(terms != null);
    }
    RecordRows records = new RecordRows(reader, fields);
    return SegmentCache.acquire(
        Objects.requireNonNull(core),
        List.of(RECORDS, fields, shown, shape.compared()),
        deadline,
        true,
        () ->
            new Recipe<List<RecordBlock>>(
                (room, until) -> RecordBlock.build(records, shape, room, until),
                null,
                (1L + reader.maxDoc()) * fields.size() * USUAL_BYTES_PER_CELL));
  }

  /** These rows with parts, which are built outside the cache's budget if they are missing. */
  SegmentRows withParts(RowShape shape, Deadline deadline) throws IOException {
    if (parts != null) {
      return this;
    }
    RowTable table = new RowTable();
    source.forEach(table::add, deadline);
    return new SegmentRows(table, table.parts(shape, deadline), true, null);
  }
}
