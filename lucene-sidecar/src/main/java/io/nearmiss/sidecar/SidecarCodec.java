package io.nearmiss.sidecar;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.codecs.perfield.PerFieldPostingsFormat;

/**
 * Another codec, with side-cars on chosen fields. It keeps that codec's name and its choice of
 * postings format for each field, so readers need this jar but no configuration.
 *
 * <pre>{@code
 * config.setCodec(new SidecarCodec().with("name", DIndexSection.FASTEST));
 * }</pre>
 */
public final class SidecarCodec extends FilterCodec {
  private final Map<String, List<Section<?>>> sections;
  private final int termsPerBlock;
  private final PostingsFormat postings =
      new PerFieldPostingsFormat() {
        @Override
        public PostingsFormat getPostingsFormatForField(String field) {
          PostingsFormat stock = formatOf(delegate, field);
          List<Section<?>> wanted = sections.get(field);
          return wanted == null ? stock : SidecarPostingsFormat.over(stock, wanted, termsPerBlock);
        }
      };

  /** Lucene's default codec, with no side-cars yet. */
  public SidecarCodec() {
    this(Codec.getDefault());
  }

  /**
   * The application's own codec, with no side-cars yet.
   *
   * @throws IllegalArgumentException unless it picks a postings format per field, as Lucene's do
   */
  public SidecarCodec(Codec delegate) {
    this(delegate, Map.of(), TermBlock.MAX_TERMS);
  }

  private SidecarCodec(Codec delegate, Map<String, List<Section<?>>> sections, int termsPerBlock) {
    super(delegate.getName(), delegate);
    if (!(delegate.postingsFormat() instanceof PerFieldPostingsFormat)) {
      throw new IllegalArgumentException(
          "codec " + delegate.getName() + " has no PerFieldPostingsFormat to add side-cars to");
    }
    this.sections = sections;
    this.termsPerBlock = termsPerBlock;
  }

  /**
   * A codec like this one that also writes a section for a field, in place of one of its name.
   *
   * @throws IllegalArgumentException if the field has one of Lucene's completion formats
   */
  public SidecarCodec with(String field, Section<?> section) {
    // A refusal in a flush would close the writer, and lose the documents that it holds.
    requireWrappable(delegate, field);
    List<Section<?>> ofField = new ArrayList<>(sections.getOrDefault(field, List.of()));
    ofField.removeIf(other -> other.name().equals(section.name()));
    ofField.add(section);
    Map<String, List<Section<?>>> all = new HashMap<>(sections);
    all.put(field, List.copyOf(ofField));
    return new SidecarCodec(delegate, Map.copyOf(all), termsPerBlock);
  }

  /**
   * A codec like this one with smaller blocks, which take less heap to write and longer to search.
   *
   * @param terms from 1 to {@link TermBlock#MAX_TERMS}, which is the default
   */
  public SidecarCodec withTermsPerBlock(int terms) {
    if (terms < 1 || terms > TermBlock.MAX_TERMS) {
      throw new IllegalArgumentException(
          "a block holds 1 to " + TermBlock.MAX_TERMS + " terms, not " + terms);
    }
    return new SidecarCodec(delegate, sections, terms);
  }

  @Override
  public PostingsFormat postingsFormat() {
    return postings;
  }

  static void requireWrappable(Codec codec, String field) {
    SidecarPostingsFormat.requireWrappable(formatOf(codec, field), "field \"" + field + '"');
  }

  static PostingsFormat formatOf(Codec codec, String field) {
    return codec.postingsFormat() instanceof PerFieldPostingsFormat perField
        ? perField.getPostingsFormatForField(field)
        : codec.postingsFormat();
  }
}
