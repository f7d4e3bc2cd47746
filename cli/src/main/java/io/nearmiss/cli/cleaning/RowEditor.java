package io.nearmiss.cli.cleaning;

import io.nearmiss.cli.files.Row;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Edits the text of one kind of file's rows. Each method returns the row's whole new text. */
interface RowEditor {
  /** The row with another value in the values' column. */
  String replace(Row row, String value) throws IOException;

  /** The row with a value in a new last column. */
  String add(Row row, String column, String value) throws IOException;

  /** The row with cells in new last columns. A cell is text, a number, or null for none. */
  String addAll(Row row, List<String> columns, List<? extends @Nullable Object> cells)
      throws IOException;

  /** The header with the new columns' names. */
  default String addToHeader(Row header, List<String> columns) throws IOException {
    return header.text();
  }

  /** A title or an empty row, as wide as the others if it was. */
  default String widen(Row row, int columns) {
    return row.text();
  }
}
