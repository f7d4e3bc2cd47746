package io.nearmiss.cli.cleaning;

import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.NewFile;
import io.nearmiss.cli.output.ProgressLine;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Copies a file's rows in its own encoding, with the clean values in place or in new columns. */
public final class CleanCopy {
  private final boolean inPlace;
  private final RowCopy rows;

  /**
   * Refuses at once a column that cannot be added.
   *
   * @param into the new columns for the clean values; none to change the values in place
   * @param idInto the new columns for the numbers of the clusters, which come last
   */
  public CleanCopy(RowFile file, boolean hasHeader, List<String> into, List<String> idInto) {
    inPlace = into.isEmpty();
    List<String> added = Stream.concat(into.stream(), idInto.stream()).toList();
    if (added.stream().map(name -> name.strip().toLowerCase(Locale.ROOT)).distinct().count()
        < added.size()) {
      throw new IllegalArgumentException(
          "two new columns have one name; give each --into and --id-into its own");
    }
    String option = idInto.isEmpty() ? "--into" : inPlace ? "--id-into" : "--into or --id-into";
    rows = new RowCopy(file, hasHeader, added, option);
  }

  /** Writes the copy, whole or not at all. */
  public void write(List<CleanColumn> columns, NewFile copy, ProgressLine progress)
      throws IOException {
    rows.write(row -> cleaned(row, columns), copy, progress);
  }

  private String cleaned(Row row, List<CleanColumn> columns) throws IOException {
    NavigableMap<Integer, String> changed = new TreeMap<>();
    List<@Nullable Object> added = new ArrayList<>();
    for (CleanColumn column : columns) {
      String cell = row.cell(column.position());
      String clean = column.replacements().apply(cell);
      if (!clean.equals(cell)) {
        rows.checkEncodes(
            row, clean, "canonical value", "choose another, or save the file as UTF-8");
        changed.put(column.position(), clean);
      }
      if (!inPlace) {
        added.add(clean.equals(cell) ? rows.editor.copyOf(row, column.position()) : clean);
      }
    }
    for (CleanColumn column : columns) {
      if (column.ids() != null) {
        added.add(column.ids().of(row.cell(column.position())));
      }
    }
    Row edited = inPlace && !changed.isEmpty() ? withValues(row, changed) : row;
    return added.isEmpty() ? edited.text() : rows.extended(edited, added);
  }

  private Row withValues(Row row, NavigableMap<Integer, String> values) throws IOException {
    List<String> cells = new ArrayList<>(row.cells());
    values.forEach(cells::set);
    return new Row(row.line(), cells, rows.editor.replace(row, values));
  }
}
