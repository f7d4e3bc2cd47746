package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Cached;
import io.nearmiss.sidecar.internal.values.ValueTerms;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.SearcherFactory;
import org.jspecify.annotations.Nullable;

/**
 * Fills the {@link SidecarCache} on the caller's thread, ahead of the first query. Immutable.
 *
 * <p>It is both the {@link SearcherFactory} to give a {@code SearcherManager} and the warmer to
 * give {@code IndexWriterConfig.setMergedSegmentWarmer}.
 */
public final class SidecarWarmer extends SearcherFactory implements IndexWriter.IndexReaderWarmer {
  /**
   * What warming achieved.
   *
   * @param ready the structures that can be used, one for each field, section and segment
   * @param notReady those that did not fit the cache, or had to leave the heap to another build
   * @param heapBytes the heap that the {@link SidecarCache} holds for the reader's segments
   * @param skippedValues the stored values that are too long to be searched
   */
  public record Report(int ready, int notReady, long heapBytes, long skippedValues) {}

  private record Target(String field, Section<?> section) {}

  private final List<Target> targets;
  private final @Nullable SidecarCache cache;

  /** A warmer with nothing to warm yet. */
  public SidecarWarmer() {
    this(List.of(), null);
  }

  private SidecarWarmer(List<Target> targets, @Nullable SidecarCache cache) {
    this.targets = targets;
    this.cache = cache;
  }

  /** A warmer like this one that also prepares a section for a field. */
  public SidecarWarmer with(String field, Section<?> section) {
    List<Target> more = new ArrayList<>(targets);
    more.add(new Target(field, section));
    return new SidecarWarmer(List.copyOf(more), cache);
  }

  /** A warmer like this one that first has a cache {@link SidecarCache#serve} each reader. */
  public SidecarWarmer withCache(SidecarCache cache) {
    return new SidecarWarmer(targets, cache);
  }

  /**
   * Warms every segment of a reader. Segments that are warm already cost nothing.
   *
   * @throws IllegalArgumentException if a field has no terms to search
   */
  public Report warmAll(IndexReader reader) throws IOException {
    for (Target target : targets) {
      SegmentTerms.requireTerms(reader, target.field());
    }
    return build(reader);
  }

  /** Refuses no field: an exception would close an IndexWriter, or stop every reopening. */
  private Report build(IndexReader reader) throws IOException {
    if (cache != null) {
      cache.serve(reader);
    }
    int ready = 0;
    int notReady = 0;
    long skipped = 0;
    for (LeafReaderContext leaf : reader.leaves()) {
      List<String> counted = new ArrayList<>();
      for (Target target : targets) {
        SegmentTerms segment = SegmentTerms.of(leaf.reader(), target.field());
        if (segment == null) {
          continue;
        }
        Cached<?> built = segment.await(target.section(), Deadline.INTERRUPTS);
        if (built == null) {
          notReady++;
          continue;
        }
        built.decRef();
        ready++;
        ValueTerms values = segment.wholeValues();
        if (values != null && !counted.contains(target.field())) {
          counted.add(target.field());
          skipped += values.tooLong();
        }
      }
    }
    return new Report(ready, notReady, SidecarCache.bytesUsed(reader), skipped);
  }

  /** Warms a segment that has just been merged. */
  @Override
  public void warm(LeafReader segment) throws IOException {
    build(segment);
  }

  /** Warms a reader that has just been opened, and returns a plain searcher over it. */
  @Override
  public IndexSearcher newSearcher(IndexReader reader, @Nullable IndexReader previous)
      throws IOException {
    build(reader);
    return new IndexSearcher(reader);
  }
}
