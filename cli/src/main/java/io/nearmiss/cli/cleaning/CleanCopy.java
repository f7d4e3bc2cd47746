package io.nearmiss.cli.cleaning;

import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.NewFile;
import io.nearmiss.cli.output.ProgressLine;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies a file's rows in its own encoding, with the clean values in place or in a new column. */
public final class CleanCopy {
  private final RowFile file;
  private final @Nullable String into;
  private final RowCopy rows;

  /**
   * Refuses at once a column that cannot be added.
   *
   * @param into the name of the new column, or null to change the values in place
   */
  public CleanCopy(RowFile file, boolean hasHeader, @Nullable String into) {
    this.file = file;
    this.into = into;
    rows = new RowCopy(file, hasHeader, into == null ? List.of() : List.of(into), "--into");
  }

  /** Writes the copy, whole or not at all. */
  public void write(Replacements replacements, NewFile copy, ProgressLine progress)
      throws IOException {
    rows.write(row -> cleaned(row, replacements), copy, progress);
  }

  private String cleaned(Row row, Replacements replacements) throws IOException {
    String cell = file.value(row);
    String clean = replacements.apply(cell);
    boolean changes = !clean.equals(cell);
    if (changes) {
      rows.checkEncodes(row, clean, "canonical value", "choose another, or save the file as UTF-8");
    }
    if (into != null) {
      return rows.editor.add(row, into, clean);
    }
    return changes ? rows.editor.replace(row, clean) : row.text();
  }
}
