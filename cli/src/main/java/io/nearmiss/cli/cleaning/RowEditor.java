package io.nearmiss.cli.cleaning;

import io.nearmiss.cli.files.Row;
import java.io.IOException;

/** Edits the text of one kind of file's rows. Each method returns the row's whole new text. */
interface RowEditor {
  /** The row with another value in the values' column. */
  String replace(Row row, String value) throws IOException;

  /** The row with a value in a new last column. */
  String add(Row row, String column, String value) throws IOException;

  /** The header with the new column's name. */
  default String addToHeader(Row header, String column) throws IOException {
    return header.text();
  }

  /** A title or an empty row, as wide as the others if it was. */
  default String widen(Row row) {
    return row.text();
  }
}
