package io.nearmiss.sidecar.internal;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.internal.cache.Cached;
import io.nearmiss.sidecar.internal.cache.Recipe;
import io.nearmiss.sidecar.internal.cache.Reservation;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import io.nearmiss.sidecar.internal.format.CachedSection;
import io.nearmiss.sidecar.internal.format.SidecarTerms;
import io.nearmiss.sidecar.internal.format.StoredSection;
import io.nearmiss.sidecar.internal.lucene.InsideWriter;
import io.nearmiss.sidecar.internal.lucene.LuceneBridge;
import io.nearmiss.sidecar.internal.lucene.ReopenedTerms;
import io.nearmiss.sidecar.internal.values.ReaderDeadline;
import io.nearmiss.sidecar.internal.values.ValueTerms;
import io.nearmiss.sidecar.internal.values.WholeValuesLeaf;
import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FieldInfos;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentInfo;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One field's terms in one segment, and the way to the structures over them. Thread-safe.
 *
 * @lucene.internal
 */
public final class SegmentTerms {

  /** So few terms are built in about a millisecond, and the search that asks does that itself. */
  private static final int MOST_TERMS_BUILT_BY_A_SEARCH = 1024;

  private final LeafReader core;
  private final String field;
  private final Terms terms;
  private final boolean direct;
  private final Deadline deadline;

  private SegmentTerms(
      LeafReader core, String field, Terms terms, boolean direct, Deadline deadline) {
    this.core = core;
    this.field = field;
    this.terms = terms;
    this.direct = direct;
    this.deadline = deadline;
  }

  /**
   * Whether a reader has a field.
   *
   * @throws IllegalArgumentException as {@link #requireTerms} does
   */
  public static boolean exists(IndexReader reader, String field) throws IOException {
    requireTerms(reader, field);
    for (LeafReaderContext leaf : reader.leaves()) {
      if (leaf.reader().terms(field) != null
          || leaf.reader().getFieldInfos().fieldInfo(field) != null) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a reader has a field, but no terms under that name, so that no search could match: the
   * field is not indexed, or the name is that of its whole values.
   */
  public static boolean isUnindexed(IndexReader reader, String name) throws IOException {
    String field = WholeValuesLeaf.fieldOf(name);
    boolean isWhole = !field.equals(name);
    boolean unindexed = false;
    for (LeafReaderContext leaf : reader.leaves()) {
      if (leaf.reader().terms(name) != null) {
        return false;
      }
      FieldInfo info = leaf.reader().getFieldInfos().fieldInfo(field);
      unindexed |= info != null && (isWhole || info.getIndexOptions() == IndexOptions.NONE);
    }
    return unindexed;
  }

  /**
   * Rewrites a query that needs no rewriting, unless a writer is deleting by it and has no terms
   * for one of its fields. A writer never sees whole values, so that delete is called off.
   */
  public static Query deletableBy(Query query, List<String> fields, IndexSearcher searcher)
      throws IOException {
    if (searcher.getIndexReader() instanceof LeafReader segment) {
      for (String field : fields) {
        if (isUnindexed(segment, field) && InsideWriter.cancelsDelete(searcher, query)) {
          return new MatchNoDocsQuery();
        }
      }
    }
    return query;
  }

  /**
   * Refuses a field that {@link #isUnindexed}, where finding nothing would mislead.
   *
   * @throws IllegalArgumentException naming the field
   */
  public static void requireTerms(IndexReader reader, String field) throws IOException {
    if (isUnindexed(reader, field)) {
      throw new IllegalArgumentException(
          "field \"%s\" cannot be searched: it has no indexed terms. If it stores text, wrap the reader with WholeValues"
              .formatted(field));
    }
  }

  /** The terms of a field, or null if the segment has none. */
  public static @Nullable SegmentTerms of(LeafReader reader, String field) throws IOException {
    Terms terms = reader.terms(field);
    if (terms == null) {
      return null;
    }
    LeafReader core = coreOf(reader, field);
    if (terms instanceof ValueTerms values) {
      return new SegmentTerms(core, field, terms, true, values.deadline());
    }
    boolean direct =
        terms instanceof SidecarTerms
            || reader instanceof SegmentReader
            || (core instanceof SegmentReader && core.terms(field) == terms);
    return new SegmentTerms(
        core, field, terms, direct, direct ? Deadline.INTERRUPTS : ReaderDeadline.of(terms));
  }

  /**
   * The innermost reader with the same terms, as its core cache key tells. What is cached under
   * that key serves every reader that has it, so it must not be built from one wrapper's view.
   */
  private static LeafReader coreOf(LeafReader reader, String field) {
    if (reader instanceof WholeValuesLeaf values) {
      return values.hasValuesAs(field) ? reader : coreOf(values.getDelegate(), field);
    }
    LeafReader inner = LuceneBridge.delegateOf(reader);
    IndexReader.CacheHelper outerCore = inner == null ? null : reader.getCoreCacheHelper();
    IndexReader.CacheHelper innerCore = inner == null ? null : inner.getCoreCacheHelper();
    boolean shared =
        outerCore != null && innerCore != null && outerCore.getKey() == innerCore.getKey();
    return inner != null && shared ? coreOf(inner, field) : reader;
  }

  /** The terms as the reader shows them, which is the only way to their postings. */
  public Terms terms() {
    return terms;
  }

  /** The same, where reading whole values from the documents ends at a deadline. */
  public Terms terms(Deadline until) {
    return ValueTerms.until(terms, until);
  }

  /** A field's terms as {@link #terms(Deadline)} gives them, or null if the segment has none. */
  public static @Nullable Terms termsOf(LeafReader reader, String field, Deadline until)
      throws IOException {
    Terms terms = reader.terms(field);
    return terms == null ? null : ValueTerms.until(terms, until);
  }

  /**
   * An enum that has every term that may match, and perhaps others. Whole values that do not fit
   * the cache are sorted a part at a time, so leaving most of them out saves passes over the
   * documents.
   *
   * @param mayMatch sees values in any order and perhaps more than once, or none at all
   * @param during can end a pass over the documents
   */
  public TermsEnum iterator(Predicate<BytesRef> mayMatch, Deadline during) throws IOException {
    ValueTerms values = wholeValues();
    return values != null ? values.iterator(mayMatch, during) : terms.iterator();
  }

  /**
   * Whether no other reader stands between the caller and the segment. If one does, it may hide
   * terms or renumber documents, so what a structure says must be confirmed through {@link #terms}.
   */
  public boolean isDirect() {
    return direct;
  }

  /** Ends a long loop over a structure when the thread is interrupted or the reader times out. */
  public Deadline deadline() {
    return deadline;
  }

  /**
   * A section's structures, one for each block of terms in dictionary order: from the side-car, or
   * else from the cache, which starts to build them if they are missing.
   *
   * @return a reference that the caller must give back, or null if it has to use the terms
   *     dictionary instead: the segment has no cache key, does not fit the cache, or is being built
   */
  public <T> @Nullable Cached<List<T>> acquire(Section<T> section, Deadline deadline)
      throws IOException {
    return acquire(section, deadline, false);
  }

  /**
   * As {@link #acquire}, but waits for a build until the deadline. That suits a warmer, and a
   * search that would take longer without the structures than their build does.
   */
  public <T> @Nullable Cached<List<T>> await(Section<T> section, Deadline deadline)
      throws IOException {
    return acquire(section, deadline, true);
  }

  private <T> @Nullable Cached<List<T>> acquire(
      Section<T> section, Deadline deadline, boolean waits) throws IOException {
    ValueTerms values = wholeValues();
    if (values != null) {
      return values.table(deadline) == null
          ? null
          : cached(
              section.name(), deadline, waits, () -> recipe(section, values.detached(deadline)));
    }
    StoredSection stored = SidecarTerms.readable(terms, section);
    return stored != null
        ? Cached.permanent(stored.open(section))
        : cached(section.name(), deadline, waits, () -> recipe(section, core.terms(field)));
  }

  /** The values that these terms are, also behind another wrapper, or null for indexed terms. */
  public @Nullable ValueTerms wholeValues() throws IOException {
    return core instanceof WholeValuesLeaf ? (ValueTerms) core.terms(field) : null;
  }

  private <V> @Nullable Cached<V> cached(
      String name, Deadline deadline, boolean waits, IOSupplier<Recipe<V>> recipe)
      throws IOException {
    IndexReader.CacheHelper key = core.getCoreCacheHelper();
    return key == null
        ? null
        : SegmentCache.acquire(key, List.of(field, name), deadline, waits, recipe);
  }

  /** How to build a section of the core's terms, or nothing if they cannot be had. */
  private <T> Recipe<List<T>> recipe(Section<T> section, @Nullable Terms all) throws IOException {
    if (all == null) {
      return Recipe.onHeap((room, until) -> null);
    }
    FromTerms<List<T>> builder =
        (source, room, until) -> CachedSection.build(source, section, room, until);
    return new Recipe<>(
        (room, until) -> builder.build(all, room, until),
        areFew(all) ? null : inBackground(all, builder),
        CachedSection.expectedBytes(all));
  }

  /** Builds a value from all of a segment's terms, as a {@link Recipe.Builder} does. */
  public interface FromTerms<V> {
    @Nullable V build(Terms terms, Reservation room, Deadline deadline) throws IOException;
  }

  /**
   * A small value on the heap that only saves time. For more than a few terms it is built by the
   * cache's executor or not at all. It may know of terms that a wrapper hides.
   *
   * @param name one that no section has, and that always stands for the same builder
   * @return null until it is built, if it cannot be, and for whole values
   */
  public <V> @Nullable V hint(String name, FromTerms<V> builder, Deadline deadline)
      throws IOException {
    Cached<V> hint =
        wholeValues() != null ? null : cached(name, deadline, false, () -> hintRecipe(builder));
    return hint == null ? null : hint.detach();
  }

  private <V> Recipe<V> hintRecipe(FromTerms<V> builder) throws IOException {
    Terms all = core.terms(field);
    if (all != null && areFew(all)) {
      return Recipe.onHeap((room, until) -> builder.build(all, room, until));
    }
    // Where the background fails, a search does better without the hint than by building it.
    return new Recipe<>((room, until) -> null, all == null ? null : inBackground(all, builder), 0);
  }

  private static boolean areFew(Terms all) throws IOException {
    long size = all.size();
    return size >= 0 && size <= MOST_TERMS_BUILT_BY_A_SEARCH;
  }

  /** A build that needs nothing of the caller's reader, or null if the terms allow none. */
  private <V> Recipe.@Nullable Builder<V> inBackground(Terms all, FromTerms<V> builder) {
    if (all instanceof ValueTerms) {
      return (room, until) -> builder.build(all, room, until);
    }
    if (!(core instanceof SegmentReader segment)) {
      return null;
    }
    SegmentInfo info = segment.getSegmentInfo().info;
    FieldInfos fields = segment.getFieldInfos();
    return (room, until) -> {
      try (ReopenedTerms own = new ReopenedTerms(info, fields)) {
        return builder.build(own.of(field), room, until);
      }
    };
  }
}
