package io.nearmiss.cli.output;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Rows on standard output, written as they come. */
public final class Table {
  /** How rows are written. */
  public enum Format {
    /** Tab-separated, under a header row. */
    TSV,
    /** An object a line. */
    JSON
  }

  private final Shell shell;
  private final Format format;
  private final List<String> columns;
  private final StringBuilder line = new StringBuilder();

  /** Starts a table, and writes its header if it has one. */
  public Table(Shell shell, Format format, List<String> columns) {
    this.shell = shell;
    this.format = format;
    this.columns = List.copyOf(columns);
    if (format == Format.TSV) {
      add(columns);
    }
  }

  /** Writes a row of these cells. */
  public void row(Object... cells) {
    add(Arrays.asList(cells));
  }

  /** Writes a row. A cell is text, a number, a list of those, or null for none. */
  public void add(List<? extends @Nullable Object> cells) {
    line.setLength(0);
    for (int i = 0; i < cells.size(); i++) {
      if (format == Format.TSV) {
        line.append(i == 0 ? "" : "\t").append(safe(plain(cells.get(i))));
      } else {
        line.append(i == 0 ? '{' : ',').append(safe(json(columns.get(i))));
        line.append(':').append(safe(json(cells.get(i))));
      }
    }
    try {
      shell.out().append(line.append(format == Format.TSV ? "\n" : "}\n"));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String safe(String cell) {
    return shell.outIsTerminal() ? Escapes.visible(cell) : cell;
  }

  private static String plain(@Nullable Object cell) {
    if (cell instanceof List<?> values) {
      StringJoiner joined = new StringJoiner(" | ");
      values.forEach(value -> joined.add(plain(value)));
      return joined.toString();
    }
    return cell == null ? "" : Escapes.cell(cell.toString());
  }

  private static String json(@Nullable Object cell) {
    if (cell instanceof List<?> values) {
      StringJoiner joined = new StringJoiner(",", "[", "]");
      values.forEach(value -> joined.add(json(value)));
      return joined.toString();
    }
    if (cell == null || (cell instanceof Number number && Double.isFinite(number.doubleValue()))) {
      return String.valueOf(cell);
    }
    StringBuilder quoted = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(cell.toString(), quoted);
    return quoted.append('"').toString();
  }
}
