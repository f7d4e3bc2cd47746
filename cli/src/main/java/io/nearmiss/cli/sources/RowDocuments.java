package io.nearmiss.cli.sources;

import io.nearmiss.cli.files.Limits;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedSetDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.util.BytesRef;

/**
 * Turns rows into documents. The values' field has their terms and, where those are folded, the
 * values themselves as doc values. The counts' field has numeric doc values.
 */
final class RowDocuments {
  private final RowFile file;
  private final FileOrigin origin;
  private final boolean storesRows;
  private final Predicate<String> wanted;
  private final FieldType termType = new FieldType(StringField.TYPE_NOT_STORED);

  RowDocuments(RowFile file, FileOrigin origin, boolean storesRows, Predicate<String> wanted) {
    this.wanted = wanted;
    this.file = file;
    this.origin = origin;
    this.storesRows = storesRows;
    if (origin.rules().tokens()) {
      termType.setIndexOptions(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS);
    }
    termType.freeze();
  }

  /** A row's fields, or none if it has no wanted value. */
  List<Field> of(Row row) {
    if (file.value(row).isBlank()) {
      return List.of();
    }
    long count = file.count(row);
    List<Field> values = new ArrayList<>();
    for (String value : origin.rules().values(file.value(row))) {
      add(value, row, values);
    }
    if (values.isEmpty()) {
      return values;
    }
    List<Field> fields = new ArrayList<>();
    // Stored cells come first, so that the fields are numbered in the order of the columns.
    for (int column = 0; storesRows && column < file.width(); column++) {
      fields.add(new StoredField(file.columnName(column), ValueRules.compose(row.cell(column))));
    }
    fields.addAll(values);
    if (origin.counts() != null) {
      fields.add(new NumericDocValuesField(origin.counts(), count));
    }
    return fields;
  }

  private void add(String value, Row row, List<Field> fields) {
    String term = origin.rules().term(value);
    if (term.isBlank()) {
      return;
    }
    if (Limits.isTooLong(value) || Limits.isTooLong(term)) {
      String most = Limits.describe(Limits.VALUE_BYTES, "bytes");
      String wayOut = origin.rules().tokens() ? "" : ", or pass --tokens to index its words";
      throw file.file().mistake(row.line(), "a value is over " + most + "; shorten it" + wayOut);
    }
    if (!wanted.test(term)) {
      return;
    }
    fields.add(new Field(origin.field(), term, termType));
    if (origin.rules().folds()) {
      fields.add(new SortedSetDocValuesField(origin.field(), new BytesRef(value)));
    }
  }
}
