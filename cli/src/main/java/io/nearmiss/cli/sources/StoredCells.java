package io.nearmiss.cli.sources;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.apache.lucene.document.Document;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.util.BytesRef;
import org.jspecify.annotations.Nullable;

/** Reads documents' stored fields as the cells of a table. */
public final class StoredCells {
  private final StoredFields stored;
  private final List<String> fields;

  /** For use by one thread. */
  public StoredCells(Source source, List<String> fields) throws IOException {
    this.stored = source.reader().storedFields();
    this.fields = fields;
  }

  /** For each field: text, a number, a list if it has several values, or null if it has none. */
  public List<@Nullable Object> of(int document) throws IOException {
    Document all = stored.document(document);
    List<@Nullable Object> cells = new ArrayList<>();
    for (String field : fields) {
      List<Object> values = new ArrayList<>();
      for (IndexableField value : all.getFields(field)) {
        values.add(cell(value));
      }
      cells.add(values.size() > 1 ? values : values.isEmpty() ? null : values.get(0));
    }
    return cells;
  }

  private static Object cell(IndexableField field) {
    BytesRef bytes = field.binaryValue();
    if (bytes != null) {
      return Base64.getEncoder().encodeToString(BytesRef.deepCopyOf(bytes).bytes);
    }
    return field.numericValue() != null ? field.numericValue() : field.stringValue();
  }
}
