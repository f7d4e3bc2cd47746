package io.nearmiss.cli.files;

import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** Splits a table's rows into cells, and keeps each row's text. */
final class CellSplitter {
  // A quoted cell may hold tabs or line breaks. What seems to hold both is far more likely to be
  // two rows, each with a stray quote.
  private static final String TAB_CELL =
      "(?:\"(?:[^\"\t]++|\"\")*+\"|\"(?:[^\"\n]++|\"\")*+\"|[^\"\t\n]*+)";
  private static final Pattern QUOTED_TAB_ROW =
      Pattern.compile(TAB_CELL + "(?:\t" + TAB_CELL + ")*+");
  private static final int MOST_LINES_IN_A_TAB_ROW = 200;

  private final Lines lines;
  private final Dialect dialect;
  private final String separatorPattern;
  private final Feed feed = new Feed();
  private @Nullable Iterator<CSVRecord> records;

  CellSplitter(Lines lines, Dialect dialect) {
    this.lines = lines;
    this.dialect = dialect;
    char separator = dialect.separator();
    separatorPattern = (Character.isLetterOrDigit(separator) ? "" : "\\") + separator;
  }

  Row split(Line first) throws IOException {
    if (!usesQuotes(first)) {
      List<String> cells = Arrays.asList(first.text().split(separatorPattern, -1));
      return first.asRow(dialect.spaced() ? cells.stream().map(String::strip).toList() : cells);
    }
    if (records == null) {
      CSVFormat format =
          CSVFormat.RFC4180
              .builder()
              .setDelimiter(dialect.separator())
              .setIgnoreSurroundingSpaces(dialect.spaced())
              .get();
      records = format.parse(feed).iterator();
    }
    feed.startRow(first);
    try {
      List<String> cells = Arrays.asList(records.next().values());
      return new Row(first.number(), cells, feed.rowText.toString());
    } catch (UncheckedIOException e) {
      if (e.getCause() instanceof CSVException) {
        throw badQuote(first.number(), "where its cell ends");
      }
      throw e.getCause();
    }
  }

  /**
   * Whether the quotes in a row are syntax. Spreadsheets quote tab-separated cells and most other
   * programs do not, so between tabs they are syntax only if the whole row is quoted correctly.
   */
  private boolean usesQuotes(Line first) throws IOException {
    if (!dialect.quotes() || first.text().indexOf('"') < 0) {
      return false;
    }
    if (dialect.separator() != '\t') {
      return true;
    }
    StringBuilder row = new StringBuilder(first.text());
    boolean open = hasOddQuotes(first.text());
    Iterator<Line> rest = lines.peek(open ? MOST_LINES_IN_A_TAB_ROW : 0).iterator();
    while (open && rest.hasNext()) {
      Line line = rest.next();
      row.append('\n').append(line.text());
      open = !hasOddQuotes(line.text());
    }
    return !open && QUOTED_TAB_ROW.matcher(row).matches();
  }

  static boolean hasOddQuotes(String text) {
    return text.chars().filter(c -> c == '"').count() % 2 == 1;
  }

  private IllegalArgumentException badQuote(long line, String where) {
    String problem =
        "a quote that opens in this row is not closed "
            + where
            + "; close it and double the quotes inside, or pass "
            + lines.options().noQuotesOption();
    return lines.file().mistake(line, problem);
  }

  /** Hands the parser one line at a time, so that it takes no more than the row it is reading. */
  private final class Feed extends Reader {
    private final StringBuilder rowText = new StringBuilder();
    private long rowLine;
    private String pending = "";
    private int position;

    void startRow(Line first) {
      rowText.setLength(0);
      rowLine = first.number();
      add(first);
    }

    private void add(Line line) {
      if (rowText.length() + line.text().length() > Limits.ROW_CHARACTERS) {
        throw badQuote(rowLine, "within " + Limits.describe(Limits.ROW_CHARACTERS, "characters"));
      }
      rowText.append(line.text()).append(line.ending());
      pending = line.text().concat("\n");
      position = 0;
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
      if (position == pending.length()) {
        Line line = lines.next();
        if (line == null) {
          return -1;
        }
        add(line);
      }
      int count = Math.min(length, pending.length() - position);
      pending.getChars(position, position + count, into, offset);
      position += count;
      return count;
    }

    @Override
    public void close() {}
  }
}
