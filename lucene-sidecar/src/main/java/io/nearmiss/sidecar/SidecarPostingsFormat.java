package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.format.SidecarReader;
import io.nearmiss.sidecar.internal.format.SidecarWriter;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FieldsConsumer;
import org.apache.lucene.codecs.FieldsProducer;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.index.SegmentReadState;
import org.apache.lucene.index.SegmentWriteState;
import org.jspecify.annotations.Nullable;

/**
 * Leaves the postings to another format and adds two files to each segment.
 *
 * <pre>
 * .nmd  IndexHeader, Block*, Footer
 * .nmm  IndexHeader, DelegateName, Field*, 0 (byte), DataLength (long), Footer
 *
 * Field    1 (byte), FieldName, SectionCount (vInt), Section*
 * Section  SectionName, Version (vInt), BlockCount (vInt), (Offset (vLong), Length (vLong))*
 * Block    what a section wrote for one block of terms, starting at a multiple of 8
 * </pre>
 *
 * <p>The small {@code .nmm} file is read and checksummed when a segment opens. The {@code .nmd}
 * file is read only by searches and by the integrity check.
 *
 * <p>In every version, the {@code .nmm} file starts with its header and the delegate's name, and
 * ends with a footer. So a segment of a later version still opens, with its postings alone.
 */
public final class SidecarPostingsFormat extends PostingsFormat {
  /** The name under which Lucene finds this format. */
  public static final String NAME = "NearMiss";

  private static final String COMPLETION_FORMAT =
      "org.apache.lucene.search.suggest.document.CompletionPostingsFormat";

  // Both are null in the instance that Lucene creates, which must not look services up that early.
  private final @Nullable PostingsFormat delegate;
  private final @Nullable List<Section<?>> sections;
  private final int termsPerBlock;

  /** A format that wraps Lucene's default and writes the sections registered as services. */
  public SidecarPostingsFormat() {
    this(null, null, TermBlock.MAX_TERMS);
  }

  /** A format that wraps {@code delegate} and writes the given sections for every field. */
  public SidecarPostingsFormat(PostingsFormat delegate, List<Section<?>> sections) {
    this(delegate, List.copyOf(sections), TermBlock.MAX_TERMS);
  }

  private SidecarPostingsFormat(
      @Nullable PostingsFormat delegate, @Nullable List<Section<?>> sections, int termsPerBlock) {
    super(NAME);
    if (delegate instanceof SidecarPostingsFormat) {
      throw new IllegalArgumentException(
          "side-car formats do not nest; give all sections to one of them");
    }
    if (delegate != null) {
      requireWrappable(delegate, "a field");
    }
    if (sections != null
        && sections.stream().map(Section::name).distinct().count() < sections.size()) {
      throw new IllegalArgumentException("a field takes each kind of section once: " + sections);
    }
    this.delegate = delegate;
    this.sections = sections;
    this.termsPerBlock = termsPerBlock;
  }

  /** Lucene's suggester insists on its format's own class of terms, which a side-car would hide. */
  static void requireWrappable(PostingsFormat format, String field) {
    for (Class<?> type = format.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals(COMPLETION_FORMAT)) {
        throw new IllegalArgumentException(
            "%s in the format %s holds completions, and a side-car would break its suggester; index the same text in a plain field, and give that one the side-car"
                .formatted(field, format.getName()));
      }
    }
  }

  /** A format with more sections than {@code format}, which may have some already. */
  static SidecarPostingsFormat over(
      PostingsFormat format, List<Section<?>> sections, int termsPerBlock) {
    if (!(format instanceof SidecarPostingsFormat inner)) {
      return new SidecarPostingsFormat(format, sections, termsPerBlock);
    }
    Map<String, Section<?>> byName = new LinkedHashMap<>();
    inner.sections().forEach(section -> byName.put(section.name(), section));
    sections.forEach(section -> byName.put(section.name(), section));
    return new SidecarPostingsFormat(inner.delegate, List.copyOf(byName.values()), termsPerBlock);
  }

  private List<Section<?>> sections() {
    return sections != null ? sections : registeredSections();
  }

  @Override
  public FieldsConsumer fieldsConsumer(SegmentWriteState state) throws IOException {
    return new SidecarWriter(
        state,
        delegate != null ? delegate : SidecarCodec.formatOf(Codec.getDefault(), ""),
        sections(),
        termsPerBlock);
  }

  @Override
  public FieldsProducer fieldsProducer(SegmentReadState state) throws IOException {
    return new SidecarReader(state);
  }

  static List<Section<?>> registeredSections() {
    return ServiceLoader.load(Section.class, Section.class.getClassLoader()).stream()
        .<Section<?>>map(ServiceLoader.Provider::get)
        .toList();
  }
}
