package io.nearmiss.closs.match;

import io.nearmiss.closs.internal.candidates.RecordRows;
import io.nearmiss.closs.internal.candidates.RowBytes;
import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.ObjIntConsumer;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.UnicodeUtil;
import org.jspecify.annotations.Nullable;

/**
 * The fields that make a row: those that are compared, then those that must be equal. A row's
 * values are always in the order of {@link #names}, with the empty string for a missing one.
 * Immutable.
 *
 * <pre>{@code
 * MatchFields.of("given", "surname").withEqual("postcode")
 * }</pre>
 *
 * <p>With one field, each of its terms is a row. With several, each document is one, and several
 * terms in one of its fields are read as one value.
 */
public final class MatchFields {
  /** The most fields of a row. */
  public static final int MAX_FIELDS = 64;

  private final List<String> names;
  final RowShape shape;

  private MatchFields(List<String> names, RowShape shape) {
    if (shape.compared() == 0 || names.size() > MAX_FIELDS) {
      throw new IllegalArgumentException(
          "a match compares at least 1 field and has at most %s, not %s"
              .formatted(MAX_FIELDS, names));
    }
    this.names = List.copyOf(names);
    this.shape = shape;
  }

  /**
   * Fields that are compared. A word may match in any of them, and a field that either row leaves
   * empty counts less against the match than one that differs.
   */
  public static MatchFields of(String... compared) {
    return of(List.of(compared));
  }

  /** The same, from a list. */
  public static MatchFields of(List<String> compared) {
    return new MatchFields(compared, new RowShape(compared.size(), List.of()));
  }

  /**
   * These fields, and one more that must be equal but for case, accents, punctuation and spaces;
   * the marks of {@code 1.5}, {@code 1/2} and {@code C#} count. An empty value equals only another.
   */
  public MatchFields withEqual(String field) {
    return with(field, false);
  }

  /** The same, but an empty value on either side rules nothing out. */
  public MatchFields withEqualOrEmpty(String field) {
    return with(field, true);
  }

  private MatchFields with(String field, boolean emptyAgrees) {
    List<String> more = new ArrayList<>(names);
    more.add(field);
    List<Boolean> rules = new ArrayList<>(shape.emptyAgrees());
    rules.add(emptyAgrees);
    return new MatchFields(more, new RowShape(shape.compared(), List.copyOf(rules)));
  }

  /** All the fields, in the order of a row's values. */
  public List<String> names() {
    return names;
  }

  /** The fields that are compared, which come first. */
  public List<String> compared() {
    return names.subList(0, shape.compared());
  }

  /**
   * Refuses values that are not a row of these fields.
   *
   * @throws IllegalArgumentException unless there is one for each field, and they have at most
   *     32,766 bytes of UTF-8 together
   */
  public void check(List<String> values) {
    if (values.size() != names.size()) {
      throw new IllegalArgumentException(
          "a row needs one value for each of the fields %s, not %s; give \"\" for a missing one"
              .formatted(names, values.size()));
    }
    long bytes = values.size() - 1L;
    for (String value : values) {
      if (value == null) {
        throw new IllegalArgumentException("a value of a row is null; give \"\" for a missing one");
      }
      bytes += UnicodeUtil.calcUTF16toUTF8Length(value, 0, value.length());
    }
    if (bytes > RowBytes.MAX_LENGTH) {
      throw new IllegalArgumentException(
          "a row to match has at most %s bytes, not %s; shorten its values"
              .formatted(RowBytes.MAX_LENGTH, bytes));
    }
  }

  /**
   * Shows the row of each live document of an index, with the document's number, in their order.
   * Several terms in a field make one value, and the row of a document that has over 32,766 bytes
   * is empty.
   */
  public void forEachRow(IndexReader reader, ObjIntConsumer<List<String>> action)
      throws IOException {
    for (LeafReaderContext leaf : reader.leaves()) {
      Bits live = leaf.reader().getLiveDocs();
      new RecordRows(leaf.reader(), names)
          .forEachDocument(
              (row, doc) -> {
                if (live == null || live.get(doc)) {
                  action.accept(
                      row == null ? Collections.nCopies(names.size(), "") : RowBytes.cells(row),
                      leaf.docBase + doc);
                }
              },
              Deadline.INTERRUPTS);
    }
  }

  @Override
  public boolean equals(@Nullable Object object) {
    return object instanceof MatchFields other
        && names.equals(other.names)
        && shape.equals(other.shape);
  }

  @Override
  public int hashCode() {
    return 31 * names.hashCode() + shape.hashCode();
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner(",");
    compared().forEach(text::add);
    for (int i = shape.compared(); i < names.size(); i++) {
      text.add(names.get(i) + (shape.emptyAgrees().get(i - shape.compared()) ? "=?" : "="));
    }
    return text.toString();
  }
}
