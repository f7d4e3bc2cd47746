package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.values.WholeValuesReader;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.LeafReader;

/**
 * Makes stored values searchable, with no change to the index. It wraps a reader so that a field's
 * whole values are terms, as if each had been indexed as a {@code StringField}. Immutable.
 *
 * <pre>{@code
 * DirectoryReader reader = new WholeValues().with("maker").wrap(DirectoryReader.open(directory));
 * List<Neighbor> makers = new TermSearcher(reader, "maker").within("Heart & Home", 2);
 * }</pre>
 *
 * <p>A document's whole values are the text that it stores in the field, or else its sorted doc
 * values. Numbers, bytes that are not UTF-8 and values too long for a term are left out. They are
 * read through the reader that is wrapped, so whatever that hides or masks stays hidden.
 */
public final class WholeValues {
  /** For each name that is searched, the field whose values it has. */
  private final Map<String, String> sources;

  /** No field yet. */
  public WholeValues() {
    this(Map.of());
  }

  private WholeValues(Map<String, String> sources) {
    this.sources = sources;
  }

  /** Also a field's values under its own name, in place of any terms that it has. */
  public WholeValues with(String field) {
    return with(field, field);
  }

  /** Also a field's values under another name, so that its own terms can still be searched. */
  public WholeValues with(String field, String name) {
    Map<String, String> more = new HashMap<>(sources);
    more.put(name, field);
    return new WholeValues(Map.copyOf(more));
  }

  /**
   * A reader with these values as terms. It can be reopened, and closing it closes {@code reader}.
   *
   * <p>What is built to search a segment is kept until the segment closes. But where another
   * wrapper stands between, which might show each user other values, it serves only the reader
   * returned here, and is kept until {@code reader} closes.
   */
  public DirectoryReader wrap(DirectoryReader reader) throws IOException {
    return new WholeValuesReader(reader, sources);
  }

  /** The same for one segment, such as a merged one that is to be warmed. */
  public LeafReader wrap(LeafReader segment) {
    return WholeValuesReader.leaf(segment, sources, null);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof WholeValues other && sources.equals(other.sources);
  }

  @Override
  public int hashCode() {
    return sources.hashCode();
  }
}
