package io.nearmiss.sidecar;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.Terms;
import org.jspecify.annotations.Nullable;

/** One field's terms in one segment, and the way to the structures over them. Thread-safe. */
public final class SegmentTerms {
  private final LeafReader reader;
  private final String field;
  private final Terms terms;

  private SegmentTerms(LeafReader reader, String field, Terms terms) {
    this.reader = reader;
    this.field = field;
    this.terms = terms;
  }

  /**
   * The terms of a field, or null if the segment has none.
   *
   * @throws IllegalArgumentException if the field is of a kind that has no text to search
   */
  public static @Nullable SegmentTerms of(LeafReader reader, String field) throws IOException {
    Terms terms = reader.terms(field);
    if (terms != null) {
      return new SegmentTerms(reader, field, terms);
    }
    FieldInfo info = reader.getFieldInfos().fieldInfo(field);
    if (info != null && info.getIndexOptions() == IndexOptions.NONE) {
      throw new IllegalArgumentException(
          "field \"" + field + "\" cannot be searched: it has no indexed terms");
    }
    return null;
  }

  /** The terms as the reader shows them, which is the only way to their postings. */
  public Terms terms() {
    return terms;
  }

  /**
   * Whether no other reader stands between the caller and the segment. If one does, it may hide
   * terms or renumber documents, so what a structure says must be confirmed through {@link #terms}.
   */
  public boolean isDirect() {
    return terms instanceof SidecarTerms || reader instanceof SegmentReader;
  }

  /** Ends a long loop over a structure when the thread is interrupted or the reader times out. */
  public Checkpoint checkpoint() {
    if (isDirect()) {
      return Checkpoint.INTERRUPTS;
    }
    return () -> {
      Checkpoint.INTERRUPTS.check();
      // ExitableDirectoryReader looks at its clock whenever an enum is made.
      terms.iterator();
    };
  }

  /**
   * A section's structures, one for each block of terms in dictionary order: from the side-car, or
   * else built in memory on first use.
   *
   * @return null if the caller has to use the terms dictionary instead, because the segment has no
   *     cache key, does not fit the {@link SidecarCache}, or is being built by another thread
   */
  public <T> @Nullable List<T> open(Section<T> section, Checkpoint checkpoint) throws IOException {
    StoredSection stored = SidecarTerms.sectionsOf(terms).get(section.name());
    IndexReader.CacheHelper core = reader.getCoreCacheHelper();
    if (stored == null && core != null) {
      stored =
          SidecarCache.get(
              core,
              List.of(field, section.name()),
              StoredSection.class,
              reservation -> MemorySection.build(terms, section, reservation, checkpoint));
    }
    return stored == null ? null : stored.open(section);
  }
}
