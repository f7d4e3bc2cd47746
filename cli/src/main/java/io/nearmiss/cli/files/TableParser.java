package io.nearmiss.cli.files;

import java.io.IOException;
import java.util.Collections;
import java.util.List;

/** The rows of a CSV or TSV file. */
final class TableParser implements RowParser {
  private final Lines lines;
  private final TableLayout layout;
  private final CellSplitter splitter;
  private final List<String> headings;
  private final List<String> columns;

  TableParser(Lines lines, TableLayout layout) {
    this.lines = lines;
    this.layout = layout;
    splitter = new CellSplitter(lines, layout.dialect());
    Row header = layout.header();
    headings =
        Columns.headings(header == null ? Collections.nCopies(layout.width(), "") : header.cells());
    columns = Columns.distinct(headings);
  }

  @Override
  public List<String> columns() {
    return columns;
  }

  @Override
  public List<String> headings() {
    return headings;
  }

  @Override
  public Row parse(Line first) throws IOException {
    Row header = layout.header();
    if (header != null && first.number() < header.line()) {
      return first.asRow(List.of());
    }
    Row row = splitter.split(first);
    if (header != null && isHeader(row, header)) {
      return row.withoutCells();
    }
    // A separator inside a value moves every later cell to the wrong column.
    if (row.usedWidth() > layout.width()) {
      throw lines
          .file()
          .mistake(
              row.line(),
              row.usedWidth()
                  + " cells, but the table has "
                  + layout.width()
                  + "; put quotes around a value that holds the separator, or pass "
                  + lines.options().option("separator"));
    }
    return row;
  }

  /** Exports that were joined end to end repeat their header. */
  private static boolean isHeader(Row row, Row header) {
    return row.line() == header.line()
        || (row.cells().size() > 1 && row.cells().equals(header.cells()));
  }
}
