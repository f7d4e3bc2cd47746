package io.nearmiss.closs.internal.candidates;

import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Cached;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.Bits;
import org.jspecify.annotations.Nullable;

/**
 * All the rows that queries are matched against, opened for any number of {@link RowSearch}es.
 * Thread-safe.
 *
 * <p>Parts may lie in files that the cache unmaps when nobody uses them. So they are read only
 * between {@link #open} or {@link #tryReopen} and the {@link #close} that goes with it.
 *
 * @lucene.internal
 */
public final class ReferenceRows implements AutoCloseable {
  /**
   * A segment's rows as its reader shows them.
   *
   * @param ord its number among the reader's leaves
   * @param hidden for each of its parts, what is missing from the part, or null for nothing
   */
  record ShownRows(
      SegmentRows rows,
      int ord,
      int docBase,
      @Nullable Bits live,
      List<@Nullable HiddenCounts> hidden) {}

  final RowShape shape;
  final List<ShownRows> segments;
  private final List<Cached<?>> cached;

  /** Grams are few and looked up most, so on their own they stay in the processor's cache. */
  final WeightCache gramWeights = new WeightCache();

  final WeightCache otherWeights = new WeightCache();

  /** The reader's own time-out. */
  final Deadline deadline;

  private ReferenceRows(
      RowShape shape, List<ShownRows> segments, List<Cached<?>> cached, Deadline deadline) {
    this.cached = cached;
    this.shape = shape;
    this.segments = segments;
    this.deadline = deadline;
  }

  /** The rows of a list, whose documents are its positions. */
  public static ReferenceRows of(List<? extends List<String>> list, RowShape shape)
      throws IOException {
    SegmentRows rows = SegmentRows.of(list, shape);
    List<@Nullable HiddenCounts> hidden = new ArrayList<>();
    Objects.requireNonNull(rows.parts()).forEach(part -> hidden.add(null));
    ShownRows only = new ShownRows(rows, 0, 0, null, hidden);
    return new ReferenceRows(
        shape, list.isEmpty() ? List.of() : List.of(only), List.of(), Deadline.INTERRUPTS);
  }

  /**
   * The rows of an index.
   *
   * @param section the parts of a single field
   * @param neverScan whether to build the parts that the cache has no room for all the same
   */
  public static ReferenceRows open(
      IndexReader index,
      List<String> fields,
      RowShape shape,
      Section<List<RowPart>> section,
      boolean neverScan,
      Deadline callers)
      throws IOException {
    List<Cached<?>> cached = new ArrayList<>();
    try {
      List<ShownRows> segments = new ArrayList<>();
      Deadline readers = Deadline.INTERRUPTS;
      for (LeafReaderContext leaf : index.leaves()) {
        LeafReader reader = leaf.reader();
        List<SegmentTerms> terms = SegmentRows.termsOf(reader, fields);
        if (terms.isEmpty()) {
          continue;
        }
        readers = readers.isTimed() ? readers : terms.get(0).deadline();
        Deadline deadline = callers.or(readers);
        deadline.check();
        List<SegmentRows> blocks = SegmentRows.open(reader, fields, shape, section, deadline);
        Cached<?> reference = blocks.get(0).cached();
        if (reference != null) {
          cached.add(reference);
        }
        for (SegmentRows rows : blocks) {
          segments.add(
              shown(neverScan ? rows.withParts(shape, deadline) : rows, leaf, shape, deadline));
        }
      }
      return new ReferenceRows(shape, segments, cached, readers);
    } catch (Throwable failure) {
      cached.forEach(Cached::decRef);
      throw failure;
    }
  }

  private static ShownRows shown(
      SegmentRows rows, LeafReaderContext leaf, RowShape shape, Deadline deadline)
      throws IOException {
    List<@Nullable HiddenCounts> hidden = new ArrayList<>();
    for (RowPart part : Objects.requireNonNullElse(rows.parts(), List.<RowPart>of())) {
      try {
        hidden.add(HiddenCounts.of(part, shape, rows, leaf.reader(), deadline));
      } catch (IOException | RuntimeException e) {
        rows.source().diagnose(e);
        throw e;
      }
    }
    return new ShownRows(rows, leaf.ord, leaf.docBase, leaf.reader().getLiveDocs(), hidden);
  }

  /** Opens these rows once more, unless the cache has evicted some of their parts. */
  public boolean tryReopen() {
    for (int i = 0; i < cached.size(); i++) {
      if (!cached.get(i).tryIncRef()) {
        cached.subList(0, i).forEach(Cached::decRef);
        return false;
      }
    }
    return true;
  }

  @Override
  public void close() {
    cached.forEach(Cached::decRef);
  }

  /** The list of so many rows that {@link #of} was given. */
  public List<List<String>> list(int size) throws IOException {
    List<List<String>> list = new ArrayList<>(Collections.nCopies(size, List.of()));
    RowSource.RowVisitor place =
        (row, docs) -> {
          for (int doc = docs.nextDoc();
              doc != DocIdSetIterator.NO_MORE_DOCS;
              doc = docs.nextDoc()) {
            list.set(doc, RowBytes.cells(row));
          }
        };
    for (ShownRows only : segments) {
      only.rows.source().forEach(place, deadline);
    }
    return list;
  }

  /** Whether a segment has no parts, so that each step of a search reads all of its rows. */
  public boolean needsScan() {
    return segments.stream().anyMatch(segment -> segment.rows.parts() == null);
  }
}
