package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.copy.SegmentEnricher.NewField;
import io.nearmiss.sidecar.internal.copy.SourceFormats;
import io.nearmiss.sidecar.internal.lucene.Utf8;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongConsumer;
import java.util.function.UnaryOperator;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/**
 * A copy of an index with side-cars and derived fields added, or with side-cars removed.
 *
 * <p>All else is kept, segment by segment; only documents that were deleted outright are left out.
 * The source is only read, and the copy is made as {@link NewIndex} makes it. Like Lucene's
 * configuration classes, each method changes this object and returns it.
 */
public final class IndexCopy {
  /**
   * What was written.
   *
   * @param documents the live documents
   * @param skippedValues the stored values that were too long to be indexed
   */
  public record Result(long documents, long skippedValues) {}

  /** The copy would be in a newer format than the source, and {@link #upgrading} was not called. */
  public static final class UpgradeNeededException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    UpgradeNeededException(String message) {
      super(message);
    }
  }

  /** A stored value is too long for a term, and {@link #skippingLongValues} was not called. */
  public static final class ValueTooLongException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    ValueTooLongException(String message) {
      super(message);
    }
  }

  private final ExistingIndex source;
  private final Map<String, Map<String, Section<?>>> sections = new HashMap<>();
  private final List<NewField> newFields = new ArrayList<>();
  private boolean keepSidecars = true;
  private boolean skipLongValues;
  private boolean upgrade;
  private @Nullable Codec codec;
  private LongConsumer progress = documents -> {};

  private IndexCopy(ExistingIndex source) {
    this.source = source;
  }

  /** A plain copy, which keeps the side-cars that the source has. */
  public static IndexCopy of(ExistingIndex source) {
    return new IndexCopy(source);
  }

  /** Adds a section to an indexed field of the source, or to a field that this copy adds. */
  public IndexCopy withSection(String field, Section<?> section) {
    sections.computeIfAbsent(field, absent -> new HashMap<>()).put(section.name(), section);
    return this;
  }

  /** Indexes the whole values of {@code from} as a new keyword field, which is not stored. */
  public IndexCopy withStoredValues(String from, String into) {
    newFields.add(new NewField(from, into, true, UnaryOperator.identity()));
    return this;
  }

  /**
   * Adds a field that has the canonical form of each term of {@code from}, at the same positions
   * and with the same offsets, payloads and norms. The terms that change are held on the heap.
   *
   * @param from a field of the source, or one that an earlier call added; if it is not indexed, its
   *     whole values are its terms
   * @param canonicalOf returns its argument for a term that stays as it is
   */
  public IndexCopy withCanonicalTerms(String from, String into, UnaryOperator<String> canonicalOf) {
    newFields.add(new NewField(from, into, false, term -> canonical(term, canonicalOf)));
    return this;
  }

  private static BytesRef canonical(BytesRef term, UnaryOperator<String> canonicalOf) {
    if (!Utf8.isValid(term)) {
      return term;
    }
    String text = term.utf8ToString();
    BytesRef canonical =
        new BytesRef(
            Objects.requireNonNull(canonicalOf.apply(text), () -> "no canonical form of " + text));
    if (canonical.length > IndexWriter.MAX_TERM_LENGTH) {
      throw new IllegalArgumentException(
          "the canonical form of \"%s\" has %s bytes, and a term holds %s"
              .formatted(text, canonical.length, IndexWriter.MAX_TERM_LENGTH));
    }
    return canonical;
  }

  /** Leaves out the source's side-cars. With no section added, stock Lucene opens the copy. */
  public IndexCopy withoutSidecars() {
    keepSidecars = false;
    return this;
  }

  /** Counts stored values that are too long for a term, where they would stop the copy. */
  public IndexCopy skippingLongValues() {
    skipLongValues = true;
    return this;
  }

  /** Allows a copy in the running Lucene's format of an index that an older Lucene wrote. */
  public IndexCopy upgrading() {
    upgrade = true;
    return this;
  }

  /**
   * Writes with the application's own codec. The default is Lucene's, with the formats that the
   * source names for each field. Vectors keep their quantization and their graphs.
   */
  public IndexCopy withCodec(Codec codec) {
    this.codec = codec;
    return this;
  }

  /** Is told after each segment how many live documents have been copied. */
  public IndexCopy withProgress(LongConsumer documentsDone) {
    progress = documentsDone;
    return this;
  }

  /**
   * Refuses now what {@link #writeTo} would refuse before it reads a document, for callers that
   * have long work to do first.
   */
  public void check(Path target) throws IOException {
    CopyChecks.target(source, target);
    if (!upgrade) {
      CopyChecks.sameFormat(source);
    }
    CopyChecks.fields(source, newFields, sections.keySet());
    Codec base = baseCodec();
    sections.keySet().forEach(field -> SidecarCodec.requireWrappable(base, field));
  }

  /**
   * Makes the copy in a new or empty directory.
   *
   * @throws IllegalArgumentException with the way out, if the copy cannot be made as asked
   */
  public Result writeTo(Path target) throws IOException {
    return writeTo(target, UnaryOperator.identity());
  }

  Result writeTo(Path target, UnaryOperator<Directory> wrapper) throws IOException {
    check(target);
    CopyWriter writer = new CopyWriter(source, newFields, skipLongValues, progress);
    Codec base = baseCodec();
    return writer.write(target, base, withSections(base), wrapper);
  }

  private Codec baseCodec() throws IOException {
    return codec != null ? codec : new SourceFormats(source.segments());
  }

  private Codec withSections(Codec base) throws IOException {
    List<IndexSummary.Field> kept = keepSidecars ? source.describe().fields() : List.of();
    if (sections.isEmpty() && kept.stream().allMatch(field -> field.sidecars().isEmpty())) {
      return base;
    }
    SidecarCodec sidecars = new SidecarCodec(base);
    for (IndexSummary.Field field : kept) {
      for (IndexSummary.Sidecar old : field.sidecars()) {
        if (!sections.getOrDefault(field.name(), Map.of()).containsKey(old.section())) {
          sidecars = sidecars.with(field.name(), registered(field.name(), old.section()));
        }
      }
    }
    for (Map.Entry<String, Map<String, Section<?>>> field : sections.entrySet()) {
      for (Section<?> section : field.getValue().values()) {
        sidecars = sidecars.with(field.getKey(), section);
      }
    }
    return sidecars;
  }

  /** Side-cars name documents by number, so even those that are kept are built again. */
  private static Section<?> registered(String field, String name) {
    for (Section<?> section : SidecarPostingsFormat.registeredSections()) {
      if (section.name().equals(name)) {
        return section;
      }
    }
    throw new IllegalArgumentException(
        "field \"%s\" has a side-car section %s that cannot be rebuilt from its name; ask for that section too, or strip the index first"
            .formatted(field, name));
  }
}
