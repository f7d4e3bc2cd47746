package io.nearmiss.cli.cleaning;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;

import io.nearmiss.cli.files.Columns;
import io.nearmiss.cli.files.FileType;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.NewFile;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetEncoder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Copies a file's rows in its own encoding, changing those that have cells. */
public final class RowCopy {
  /** Gives the new text of each row that has cells. */
  public interface RowChange {
    String apply(Row row) throws IOException;
  }

  final RowEditor editor;
  private final RowFile file;
  private final boolean hasHeader;
  private final List<String> added;
  private final CharsetEncoder encoder;

  /**
   * Refuses at once a column that cannot be added.
   *
   * @param added the names of the new last columns, which {@code --into} gives
   * @param option the option that asks for them
   */
  public RowCopy(RowFile file, boolean hasHeader, List<String> added, String option) {
    this.file = file;
    this.hasHeader = hasHeader;
    this.added = added;
    editor = file.type() == FileType.JSONL ? new JsonEditor(file) : new TableEditor(file);
    Charset encoding = file.file().encoding();
    if (!encoding.canEncode()) {
      throw new IllegalArgumentException(
          encoding + " can be read but not written; save the file as UTF-8");
    }
    // UTF-16 by that name would write a byte-order mark that the file did not have.
    encoder = (encoding.equals(UTF_16) ? UTF_16BE : encoding).newEncoder();
    added.forEach(column -> checkNewColumn(column, option));
  }

  private void checkNewColumn(String column, String option) {
    String name = file.file().name();
    String naming = option.endsWith("-into") ? option : "--into";
    if (file.type() == FileType.LINES) {
      throw new IllegalArgumentException(
          name + " has no columns to add to; leave out " + option + ", or pass --file-type tsv");
    }
    if (column.isBlank() || !encoder.canEncode(column)) {
      throw new IllegalArgumentException(
          naming + " needs a name that is not empty, and that " + encoder.charset() + " can hold");
    }
    for (String taken : file.columnNames()) {
      if (taken.equalsIgnoreCase(column.strip())) {
        throw new IllegalArgumentException(
            "%s has a column \"%s\"; give %s a new name".formatted(name, taken, naming));
      }
    }
  }

  /** Writes the copy, whole or not at all. */
  public void write(RowChange change, NewFile copy, ProgressLine progress) throws IOException {
    copy.write(
        encoder.charset(),
        out -> {
          out.write(file.file().hasByteOrderMark() ? "\uFEFF" : "");
          for (Row row = copyTop(out); row != null; row = file.next()) {
            // Below the first values, a row of text without cells repeats the header.
            out.write(row.cells().isEmpty() ? withoutValues(row, hasText(row)) : change.apply(row));
            Deadline.INTERRUPTS.check();
            progress.update(row.line(), 0);
          }
        });
  }

  /** Copies what is above the values, where the last text is the header. Returns the next row. */
  private @Nullable Row copyTop(Writer out) throws IOException {
    List<Row> top = new ArrayList<>();
    String header = null;
    Row row = file.next();
    for (; row != null && row.cells().isEmpty(); row = file.next()) {
      top.add(row);
      header = hasText(row) ? row.text() : header;
    }
    for (Row above : top) {
      out.write(withoutValues(above, above.text().equals(header)));
    }
    return row;
  }

  private boolean hasText(Row row) {
    return !row.text().replace(file.dialect().separator(), ' ').replace('"', ' ').isBlank();
  }

  private String withoutValues(Row row, boolean isHeader) throws IOException {
    if (added.isEmpty()) {
      return row.text();
    }
    return hasHeader && isHeader ? editor.addToHeader(row, added) : editor.widen(row, added.size());
  }

  /** A row's text with a cell for each new column: text, a number, or null for none. */
  public String extended(Row row, List<? extends @Nullable Object> cells) throws IOException {
    return editor.addAll(row, added, cells);
  }

  /** Refuses a text that the file's encoding cannot hold. */
  public void checkEncodes(Row row, String text, String what, String wayOut) {
    if (!encoder.canEncode(text)) {
      throw file.file()
          .mistake(
              row.line(),
              "%s cannot hold the %s \"%s\"; %s"
                  .formatted(encoder.charset(), what, Columns.list(List.of(text)), wayOut));
    }
  }
}
