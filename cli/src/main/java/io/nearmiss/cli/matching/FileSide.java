package io.nearmiss.cli.matching;

import io.nearmiss.cli.files.Columns;
import io.nearmiss.cli.files.Limits;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchSearcher;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/** The rows of a file. Its documents are the rows' positions. */
public final class FileSide implements MatchSide {
  private final RowFile file;
  private final int width;
  private final List<Integer> valueColumns = new ArrayList<>();
  private final List<Integer> carriedColumns = new ArrayList<>();
  private final List<String> carriedNames = new ArrayList<>();
  private final List<List<? extends @Nullable Object>> carriedCells = new ArrayList<>();

  /** The rows of a file that is open at its first compared column. A failure closes it. */
  public FileSide(RowFile file, SideColumns columns) {
    this.file = file;
    width = columns.width();
    try {
      valueColumns.add(file.valueColumn());
      columns.afterFirst().forEach(column -> valueColumns.add(find(column)));
      for (String column : columns.carried()) {
        int found = find(column);
        carriedColumns.add(found);
        carriedNames.add(file.width() == 0 ? column : file.columnName(found));
      }
    } catch (RuntimeException e) {
      IOUtils.closeWhileHandlingException(file);
      throw e;
    }
  }

  /** An empty file has no names to check against. */
  private int find(String column) {
    return file.width() == 0
        ? 0
        : Columns.findColumn(file.columnNames(), column, file.file().name());
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public List<String> carriedNames() {
    return carriedNames;
  }

  @Override
  public IOSupplier<@Nullable SideRow> rows() {
    return this::next;
  }

  private @Nullable SideRow next() throws IOException {
    Row row;
    do {
      Deadline.INTERRUPTS.check();
      row = file.next();
    } while (row != null && row.cells().isEmpty());
    if (row == null) {
      return null;
    }
    List<String> values = cells(row, valueColumns);
    if (Limits.isTooLong(values.size() == 1 ? values.get(0) : String.join(" ", values))) {
      String most = Limits.describe(Limits.VALUE_BYTES, "bytes");
      throw file.file().mistake(row.line(), "the values are over " + most + "; shorten them");
    }
    return new SideRow(values, cells(row, carriedColumns));
  }

  private static List<String> cells(Row row, List<Integer> columns) {
    String[] cells = new String[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = row.cell(columns.get(i));
    }
    return List.of(cells);
  }

  @Override
  public MatchSearcher searcher(
      int leftWidth, Function<List<String>, MatchFields> fields, ProgressLine progress)
      throws IOException {
    int compared = leftWidth == width ? width : 1;
    List<List<String>> rows = new ArrayList<>();
    for (SideRow row = next(); row != null; row = next()) {
      rows.add(row.values(width, compared));
      carriedCells.add(row.carried());
      progress.update(rows.size(), 0);
    }
    progress.stage("Building the index");
    List<String> names = Collections.nCopies(compared + valueColumns.size() - width, "column");
    return MatchSearcher.ofRows(fields.apply(names), rows);
  }

  @Override
  public List<? extends @Nullable Object> carried(int document) {
    return carriedCells.get(document);
  }

  @Override
  public void close() throws IOException {
    file.close();
  }
}
