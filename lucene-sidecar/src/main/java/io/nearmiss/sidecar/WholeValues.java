package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.values.WholeValuesLeaf;
import io.nearmiss.sidecar.internal.values.WholeValuesReader;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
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
  private final Set<String> fields;

  /** No field yet. */
  public WholeValues() {
    this(Set.of());
  }

  private WholeValues(Set<String> fields) {
    this.fields = fields;
  }

  /**
   * The name under which a field's whole values are searched: {@code stored(title)} for {@code
   * title}.
   */
  public static String nameOf(String field) {
    return WholeValuesLeaf.nameOf(field);
  }

  /**
   * Also a field's values, under {@link #nameOf} it. A field that is not indexed has them under its
   * own name too.
   */
  public WholeValues with(String field) {
    Set<String> more = new HashSet<>(fields);
    more.add(field);
    return new WholeValues(Set.copyOf(more));
  }

  /**
   * A reader with these values as terms. It can be reopened, and closing it closes {@code reader}.
   *
   * <p>What is built to search a segment is kept until the segment closes. But where another
   * wrapper stands between, which might show each user other values, it serves only the reader
   * returned here, and is kept until that is garbage or {@code reader} closes.
   */
  public DirectoryReader wrap(DirectoryReader reader) throws IOException {
    return new WholeValuesReader(reader, fields);
  }

  /** The same for one segment, such as a merged one that is to be warmed. */
  public LeafReader wrap(LeafReader segment) {
    return WholeValuesReader.leaf(segment, fields, null);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof WholeValues other && fields.equals(other.fields);
  }

  @Override
  public int hashCode() {
    return fields.hashCode();
  }
}
