package io.nearmiss.cli.cleaning;

import io.nearmiss.cli.files.Row;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** Edits the text of one kind of file's rows. Each method returns the row's whole new text. */
interface RowEditor {
  /** The row with other values in some columns, which are counted from 0. */
  String replace(Row row, NavigableMap<Integer, String> values) throws IOException;

  /** A row's own cell, as {@link #addAll} takes it for a copy. */
  default @Nullable Object copyOf(Row row, int column) throws IOException {
    return row.cell(column);
  }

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
