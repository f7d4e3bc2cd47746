package io.nearmiss.cli.cleaning;

import io.nearmiss.cli.files.Columns;
import io.nearmiss.cli.files.Dialect;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Edits a row of a CSV or TSV file, or a line, where it stands: no other cell is rewritten. */
final class TableEditor implements RowEditor {
  /** Where a cell's text is, with its quotes. */
  private record Span(int start, int end, boolean quoted) {}

  private final RowFile file;
  private final Dialect dialect;
  private final boolean oneColumn;

  /** What stands before a new cell. */
  private final String separator;

  TableEditor(RowFile file) {
    this.file = file;
    dialect = file.dialect();
    oneColumn = dialect.separator() == Dialect.ONE_COLUMN;
    separator = oneColumn ? "," : dialect.separator() + (dialect.spaced() ? " " : "");
  }

  @Override
  public String replace(Row row, NavigableMap<Integer, String> values) {
    List<Span> spans = spans(row);
    StringBuilder text = new StringBuilder(row.text());
    // From the right, so that the spans on the left stay true.
    for (Map.Entry<Integer, String> next : values.descendingMap().entrySet()) {
      Span span = spans.get(next.getKey());
      String value = next.getValue();
      // Where a file of one column leaves its commas bare, so does the copy.
      boolean splits =
          oneColumn
              ? dialect.quotes() && hasSeparator(value) && !hasSeparator(file.value(row))
              : value.indexOf(dialect.separator()) >= 0;
      text.replace(span.start, span.end, written(value, span.quoted || splits, row, spans));
    }
    return text.toString();
  }

  private static boolean hasSeparator(String value) {
    return value.contains(",") || value.contains(";");
  }

  @Override
  public String addAll(Row row, List<String> columns, List<? extends @Nullable Object> cells) {
    List<Span> spans = spans(row);
    int width = file.width();
    boolean quoted = file.valueColumn() < spans.size() && spans.get(file.valueColumn()).quoted;
    StringJoiner added = new StringJoiner(separator);
    for (Object cell : cells) {
      String value = Objects.toString(cell, "");
      added.add(written(value, quoted || value.indexOf(separator.charAt(0)) >= 0, row, spans));
    }
    int end = spans.get(Math.min(width, spans.size()) - 1).end;
    String before = row.text().substring(0, end);
    if (oneColumn && !quoted && before.contains(separator)) {
      before = written(before, true, row, spans);
    }
    String padding = separator.repeat(1 + Math.max(0, width - spans.size()));
    return before + padding + added + row.text().substring(end);
  }

  @Override
  public String addToHeader(Row header, List<String> columns) {
    return addAll(header, columns, columns);
  }

  @Override
  public String widen(Row row, int columns) {
    List<Span> spans = spans(row);
    if (spans.size() < Math.max(2, file.width())) {
      return row.text();
    }
    int end = spans.get(spans.size() - 1).end;
    return row.text().substring(0, end) + separator.repeat(columns) + row.text().substring(end);
  }

  private String written(String value, boolean quoted, Row row, List<Span> spans) {
    // Most tab-separated files quote nothing, and a quote inside their cells is a plain character.
    boolean bareQuotes =
        !dialect.quotes()
            || (dialect.separator() == '\t'
                && !value.startsWith("\"")
                && spans.stream().noneMatch(Span::quoted));
    if (!quoted
        && value.indexOf('\n') < 0
        && value.indexOf('\r') < 0
        && (bareQuotes || value.indexOf('"') < 0)
        && (!dialect.spaced() || value.equals(value.strip()))) {
      return value;
    }
    if (!dialect.quotes()) {
      throw file.file()
          .mistake(
              row.line(),
              "\""
                  + Columns.list(List.of(value))
                  + "\" needs quotes, which this file does not use; save the file with quotes, or change that value");
    }
    return '"' + value.replace("\"", "\"\"") + '"';
  }

  private List<Span> spans(Row row) {
    String text = row.text();
    int limit = text.length() - (text.endsWith("\n") ? 1 : 0);
    limit -= text.startsWith("\r", limit - 1) ? 1 : 0;
    boolean quotes = dialect.quotes() && text.indexOf('"') >= 0 && !wasReadBare(row, limit);
    List<Span> spans = new ArrayList<>();
    for (int start = 0; start <= limit; ) {
      while (dialect.spaced() && start < limit && Character.isWhitespace(text.charAt(start))) {
        start++;
      }
      boolean quoted = quotes && text.startsWith("\"", start);
      int next = text.indexOf(dialect.separator(), quoted ? closingQuote(text, start) : start);
      int end = next < 0 ? limit : next;
      spans.add(new Span(start, end, quoted));
      start = end + 1;
    }
    return spans;
  }

  /** Whether the reader took the row's quotes for part of its values. */
  private boolean wasReadBare(Row row, int length) {
    return row.cells().stream().mapToInt(cell -> cell.length() + 1).sum() == length + 1;
  }

  private static int closingQuote(String text, int opening) {
    int quote = text.indexOf('"', opening + 1);
    while (quote >= 0 && text.startsWith("\"", quote + 1)) {
      quote = text.indexOf('"', quote + 2);
    }
    return quote < 0 ? opening : quote;
  }
}
