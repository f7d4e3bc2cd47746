package io.nearmiss.cli.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The first rows of a table, read under one separator.
 *
 * @param rows those that are not empty
 * @param mistake what was wrong with the first row that could not be read, if there was one
 */
record TableSample(Dialect dialect, List<Row> rows, @Nullable IllegalArgumentException mistake) {
  static TableSample read(Lines sample, Dialect dialect) throws IOException {
    CellSplitter splitter = new CellSplitter(sample, dialect);
    List<Row> rows = new ArrayList<>();
    IllegalArgumentException mistake = null;
    for (Line line = sample.next(); line != null; line = sample.next()) {
      try {
        Row row = splitter.split(line);
        if (row.filledCells() > 0) {
          rows.add(row);
        }
      } catch (IllegalArgumentException badQuote) {
        // A title may be any text, and another separator may suit the row.
        mistake = mistake == null ? badQuote : mistake;
        splitter = new CellSplitter(sample, dialect);
      }
    }
    return new TableSample(dialect, rows, mistake);
  }

  /**
   * Whether a row of several cells has quotes that were read as plain text. A spreadsheet never
   * writes such a row, so the program that wrote this file does not quote its cells.
   */
  boolean hasStrayQuotes() {
    for (Row row : rows) {
      if (row.text().contains("\"")
          && row.text().lines().toList().equals(List.of(String.join("\t", row.cells())))) {
        // A quote that stays open may close after the sample's end, so it proves nothing.
        if (CellSplitter.hasOddQuotes(row.text())
            && row.cells().stream().anyMatch(cell -> cell.startsWith("\""))) {
          return false;
        }
        if (row.filledCells() > 1) {
          return true;
        }
      }
    }
    return false;
  }

  /** The most common number of cells in a row. */
  int usualWidth() {
    return usual(row -> row.cells().size());
  }

  /** How many rows have the usual width, if that makes this a table of several columns; else 0. */
  long regularRows() {
    int width = usualWidth();
    long agreeing = rows.stream().filter(row -> row.cells().size() == width).count();
    return width > 1 ? agreeing : 0;
  }

  /**
   * The likely header: the first row that fills about as many cells as the rows of the body do,
   * which a title does not. One name may be missing, as over a column of row numbers.
   */
  @Nullable Row firstFullRow() {
    int width = usual(Row::usedWidth);
    int filled = usual(Row::filledCells);
    int least = Math.max(Math.min(2, filled), filled - 1);
    return rows.stream()
        .filter(row -> row.cells().size() >= width)
        .filter(
            row ->
                row.filledCells() >= least || (row.cell(0).isBlank() && row.usedWidth() >= width))
        .findFirst()
        .orElse(null);
  }

  /** The most common value of a measure among the rows, and the greatest such value on a tie. */
  int usual(ToIntFunction<Row> measure) {
    return rows.stream()
        .collect(Collectors.groupingBy(measure::applyAsInt, Collectors.counting()))
        .entrySet()
        .stream()
        .max(
            Map.Entry.<Integer, Long>comparingByValue()
                .thenComparing(Map.Entry::getKey, Comparator.naturalOrder()))
        .map(Map.Entry::getKey)
        .orElse(0);
  }
}
