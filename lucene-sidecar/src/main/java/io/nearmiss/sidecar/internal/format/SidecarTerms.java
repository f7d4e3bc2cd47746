package io.nearmiss.sidecar.internal.format;

import io.nearmiss.sidecar.Section;
import java.io.IOException;
import java.util.Map;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.Attribute;
import org.apache.lucene.util.AttributeImpl;
import org.apache.lucene.util.AttributeReflector;
import org.apache.lucene.util.AttributeSource;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.automaton.CompiledAutomaton;
import org.jspecify.annotations.Nullable;

/**
 * A field's stock terms and its sections. The sections also travel as an attribute of each {@link
 * TermsEnum}, which passes through wrapping readers without anyone having to unwrap them.
 *
 * @lucene.internal
 */
public final class SidecarTerms extends FilterLeafReader.FilterTerms {
  private final String stockFormat;
  private final Map<String, StoredSection> sections;

  SidecarTerms(Terms stock, String stockFormat, Map<String, StoredSection> sections) {
    super(stock);
    this.stockFormat = stockFormat;
    this.sections = sections;
  }

  /** The name of the format that holds the postings. */
  public String stockFormat() {
    return stockFormat;
  }

  /** The stored section behind some terms, or null if there is none in a version that is read. */
  public static @Nullable StoredSection readable(Terms terms, Section<?> section)
      throws IOException {
    StoredSection stored = sectionsOf(terms).get(section.name());
    return stored != null && section.reads(stored.version()) ? stored : null;
  }

  /** The stored sections behind some terms, by name. */
  public static Map<String, StoredSection> sectionsOf(Terms terms) throws IOException {
    if (terms instanceof SidecarTerms own) {
      return own.sections;
    }
    AttributeSource attributes = terms.iterator().attributes();
    return attributes.hasAttribute(SectionsAttribute.class)
        ? attributes.getAttribute(SectionsAttribute.class).sections()
        : Map.of();
  }

  @Override
  public TermsEnum iterator() throws IOException {
    // The stock enum is returned itself, so ordinary queries pay for no wrapper around their seeks.
    TermsEnum stock = in.iterator();
    stock.attributes().addAttributeImpl(new Carrier(sections));
    return stock;
  }

  @Override
  public TermsEnum intersect(CompiledAutomaton automaton, @Nullable BytesRef start)
      throws IOException {
    return in.intersect(automaton, start);
  }

  @Override
  public @Nullable BytesRef getMin() throws IOException {
    return in.getMin();
  }

  @Override
  public @Nullable BytesRef getMax() throws IOException {
    return in.getMax();
  }

  interface SectionsAttribute extends Attribute {
    Map<String, StoredSection> sections();
  }

  private static final class Carrier extends AttributeImpl implements SectionsAttribute {
    private final Map<String, StoredSection> sections;

    Carrier(Map<String, StoredSection> sections) {
      this.sections = sections;
    }

    @Override
    public Map<String, StoredSection> sections() {
      return sections;
    }

    @Override
    public void clear() {}

    @Override
    public void copyTo(AttributeImpl target) {}

    @Override
    public void reflectWith(AttributeReflector reflector) {
      reflector.reflect(SectionsAttribute.class, "sections", sections.keySet());
    }
  }
}
