package io.nearmiss.sidecar;

import java.io.IOException;
import java.util.List;
import java.util.function.Predicate;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.FilterCodecReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * One field's terms in one segment, and the way to the structures over them. Thread-safe.
 *
 * <p>The terms of a field that is not indexed are its whole values: what each document stores, or
 * else its sorted doc values. A value that is too long for a Lucene term is left out.
 */
public final class SegmentTerms {
  private static final String STORED_OPEN = "stored(";
  private static final String STORED_CLOSE = ")";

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
   * The name under which a field's whole stored values are searched in place of its indexed terms:
   * {@code stored(title)} for {@code title}. It serves wherever nearmiss takes a field's name.
   */
  public static String storedValuesOf(String field) {
    return STORED_OPEN + field + STORED_CLOSE;
  }

  /**
   * Whether an index has a field, or, for a name from {@link #storedValuesOf}, any such value.
   *
   * @throws IllegalArgumentException as {@link #requireText} does
   */
  public static boolean exists(IndexReader reader, String field) throws IOException {
    requireText(reader, field);
    for (LeafReaderContext leaf : reader.leaves()) {
      LeafReader segment = leaf.reader();
      FieldInfo stored = askedForAsStored(segment, field);
      if (segment.getFieldInfos().fieldInfo(field) != null
          || (stored != null && valuesOf(segment, stored).content() == FieldContent.TEXT)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Refuses a field that has values, but text in no segment. One segment cannot tell: it may hold
   * just the few documents that store a number where all others store text.
   *
   * @throws IllegalArgumentException naming the field
   */
  public static void requireText(IndexReader reader, String field) throws IOException {
    boolean hasValues = false;
    for (LeafReaderContext leaf : reader.leaves()) {
      FieldInfo info = leaf.reader().getFieldInfos().fieldInfo(field);
      if (info == null) {
        continue;
      }
      FieldContent content =
          info.getIndexOptions() != IndexOptions.NONE
              ? FieldContent.TEXT
              : valuesOf(leaf.reader(), info).content();
      if (content == FieldContent.TEXT) {
        return;
      }
      hasValues |= content == FieldContent.NOT_TEXT;
    }
    if (hasValues) {
      throw new IllegalArgumentException(
          "field \""
              + field
              + "\" cannot be searched: it has no indexed terms, stored text or sorted doc values");
    }
  }

  /** The terms of a field, or null if the segment has none. */
  public static @Nullable SegmentTerms of(LeafReader reader, String field) throws IOException {
    Terms terms = reader.terms(field);
    if (terms != null) {
      LeafReader core = coreOf(reader);
      boolean direct =
          terms instanceof SidecarTerms
              || reader instanceof SegmentReader
              || (core instanceof SegmentReader && core.terms(field) == terms);
      return new SegmentTerms(
          core, field, terms, direct, direct ? Deadline.INTERRUPTS : clockOf(terms));
    }
    FieldInfo own = reader.getFieldInfos().fieldInfo(field);
    FieldInfo info = own != null ? own : askedForAsStored(reader, field);
    if (info == null || (own != null && own.getIndexOptions() != IndexOptions.NONE)) {
      return null;
    }
    ValueTerms values = valuesOf(reader, info);
    return own != null && values.content() != FieldContent.TEXT
        ? null
        : new SegmentTerms(
            values.reader(), storedValuesOf(info.name), values, true, values.deadline());
  }

  /**
   * The values as the segment itself describes them. A wrapper may declare doc values that only it
   * can supply, as Solr's does for an indexed field.
   */
  private static ValueTerms valuesOf(LeafReader reader, FieldInfo shown) throws IOException {
    Deadline deadline = reader instanceof SegmentReader ? Deadline.INTERRUPTS : clockOf(reader);
    LeafReader core = coreOf(reader);
    FieldInfo info = core.getFieldInfos().fieldInfo(shown.name);
    return info == null
        ? new ValueTerms(reader, shown, deadline)
        : new ValueTerms(core, info, deadline);
  }

  private static @Nullable FieldInfo askedForAsStored(LeafReader reader, String name) {
    if (!name.startsWith(STORED_OPEN) || !name.endsWith(STORED_CLOSE)) {
      return null;
    }
    String field = name.substring(STORED_OPEN.length(), name.length() - STORED_CLOSE.length());
    return reader.getFieldInfos().fieldInfo(field);
  }

  /**
   * The innermost reader with the same core cache key. What is cached under that key serves every
   * reader that has it, so it must not be built from one wrapper's view.
   */
  private static LeafReader coreOf(LeafReader reader) {
    LeafReader inner =
        reader instanceof FilterLeafReader filter
            ? filter.getDelegate()
            : reader instanceof FilterCodecReader filter ? filter.getDelegate() : null;
    IndexReader.CacheHelper outerCore = inner == null ? null : reader.getCoreCacheHelper();
    IndexReader.CacheHelper innerCore = inner == null ? null : inner.getCoreCacheHelper();
    boolean shared =
        outerCore != null && innerCore != null && outerCore.getKey() == innerCore.getKey();
    return inner != null && shared ? coreOf(inner) : reader;
  }

  private static Deadline clockOf(Terms terms) {
    return () -> {
      Deadline.INTERRUPTS.check();
      // ExitableDirectoryReader looks at its clock whenever an enum is made.
      terms.iterator();
    };
  }

  /** ExitableDirectoryReader does not watch stored fields, so another field's terms stand in. */
  private static Deadline clockOf(LeafReader reader) throws IOException {
    for (FieldInfo info : reader.getFieldInfos()) {
      Terms terms = reader.terms(info.name);
      if (terms != null) {
        return clockOf(terms);
      }
    }
    return Deadline.INTERRUPTS;
  }

  /** The terms as the reader shows them, which is the only way to their postings. */
  public Terms terms() {
    return terms;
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
    return terms instanceof ValueTerms values
        ? values.iterator(mayMatch, during)
        : terms.iterator();
  }

  /** The same, ended only by {@link #deadline()}. */
  public TermsEnum iterator(Predicate<BytesRef> mayMatch) throws IOException {
    return iterator(mayMatch, deadline);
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
   * else built in memory on first use.
   *
   * @return null if the caller has to use the terms dictionary instead, because the segment has no
   *     cache key, does not fit the {@link SidecarCache}, is being built by another thread, or took
   *     longer to build than a recent caller's time-out allowed
   */
  public <T> @Nullable List<T> open(Section<T> section, Deadline deadline) throws IOException {
    StoredSection stored;
    if (terms instanceof ValueTerms values) {
      stored = values.table(deadline) == null ? null : inMemory(section, deadline);
    } else {
      stored = SidecarTerms.sectionsOf(terms).get(section.name());
      stored = stored != null ? stored : inMemory(section, deadline);
    }
    return stored == null ? null : stored.open(section);
  }

  private @Nullable StoredSection inMemory(Section<?> section, Deadline deadline)
      throws IOException {
    IndexReader.CacheHelper key = core.getCoreCacheHelper();
    if (key == null) {
      return null;
    }
    return SidecarCache.get(
        key,
        List.of(field, section.name()),
        StoredSection.class,
        deadline,
        reservation -> {
          Terms whole = direct ? terms : core.terms(field);
          return whole == null ? null : MemorySection.build(whole, section, reservation, deadline);
        });
  }
}
