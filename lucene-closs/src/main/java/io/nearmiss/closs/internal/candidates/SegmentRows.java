package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Cached;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.ExitableDirectoryReader.ExitableFilterAtomicReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.search.DocIdSetIterator;
import org.jspecify.annotations.Nullable;

/**
 * One segment's rows, and the parts by which they are searched.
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

  boolean shared() {
    return cached != null;
  }

  /** The rows of a list, whose documents are its positions. */
  static SegmentRows of(List<? extends List<String>> rows, RowShape shape) throws IOException {
    RowTable table =
        RowTable.build(
            visitor -> {
              int doc = 0;
              for (List<String> row : rows) {
                visitor.visit(RowBytes.of(row), DocIdSetIterator.range(doc, ++doc)::nextDoc);
              }
            },
            shape,
            bytes -> true,
            Deadline.INTERRUPTS);
    return of(Objects.requireNonNull(table), null);
  }

  private static SegmentRows of(RowTable table, @Nullable Cached<?> cached) {
    return new SegmentRows(table, table.parts(), true, cached);
  }

  /** The rows of a segment that has one of the fields, with parts if they are stored or fit. */
  static SegmentRows open(
      LeafReader reader,
      List<String> fields,
      RowShape shape,
      Section<List<RowPart>> section,
      Deadline deadline)
      throws IOException {
    LeafReader plain = withoutTimeOut(reader);
    if (fields.size() > 1) {
      Cached<RowTable> table = cachedRecords(plain, fields, shape, deadline);
      return table != null
          ? of(table.get(), table)
          : new SegmentRows(new RecordRows(plain, fields), null, true, null);
    }
    SegmentTerms terms = Objects.requireNonNull(SegmentTerms.of(plain, fields.get(0)));
    // A search by scanning reads the rows several times, which takes longer than the build.
    Cached<List<List<RowPart>>> blocks = terms.await(section, deadline);
    return new SegmentRows(
        new FieldRows(terms),
        blocks == null ? null : blocks.get().stream().flatMap(List::stream).toList(),
        terms.isDirect(),
        blocks);
  }

  /**
   * The quickest way from a segment's rows to their documents, or null if it has no rows. A field's
   * own dictionary needs no parts for that.
   */
  public static @Nullable RowSource lookUp(
      LeafReader reader, List<String> fields, RowShape shape, Deadline deadline)
      throws IOException {
    List<SegmentTerms> terms = termsOf(reader, fields);
    if (terms.isEmpty()) {
      return null;
    }
    if (fields.size() == 1) {
      return new FieldRows(terms.get(0));
    }
    Deadline either = deadline.or(terms.get(0).deadline());
    Cached<RowTable> table = cachedRecords(withoutTimeOut(reader), fields, shape, either);
    return table != null ? table.detach() : new RecordRows(reader, fields);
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
  private static @Nullable Cached<RowTable> cachedRecords(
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
        reservation ->
            reservation.borrow(RecordRows.WORKING_BYTES)
                ? RowTable.build(
                    visitor -> records.forEach(visitor, deadline),
                    shape,
                    reservation::resize,
                    deadline)
                : null);
  }

  /** These rows with parts, which are built outside the cache's budget if they are missing. */
  SegmentRows withParts(RowShape shape, Deadline deadline) throws IOException {
    return parts != null
        ? this
        : of(
            Objects.requireNonNull(
                RowTable.build(
                    visitor -> source.forEach(visitor, deadline), shape, bytes -> true, deadline)),
            null);
  }
}
