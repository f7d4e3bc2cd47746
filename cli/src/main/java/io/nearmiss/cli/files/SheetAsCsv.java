package io.nearmiss.cli.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Pattern;
import org.apache.lucene.util.IOUtils;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellAddress;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/**
 * A sheet of a workbook, as the bytes that a spreadsheet saves for "CSV UTF-8". Titles, headers and
 * counts are then found by the code that finds them in any table.
 *
 * <p>Every row of such a file is as wide as the widest, so the sheet is read twice: once to measure
 * it, and then a row at a time as the bytes are asked for.
 */
final class SheetAsCsv extends InputStream {
  private static final Pattern NEEDS_QUOTES = Pattern.compile("[,\"\r\n]");

  private final Workbook workbook;
  private final CellText texts;
  private final boolean copied;
  private final SheetRows rows;
  private int width;
  private int height;

  private @Nullable Row nextRow;
  private int rowNumber;
  private byte[] line = "\uFEFF".getBytes(UTF_8);
  private int position;

  private SheetAsCsv(Workbook workbook, Sheet sheet, boolean copied) throws IOException {
    this.workbook = workbook;
    texts = new CellText(workbook.countsFrom1904());
    this.copied = copied;
    measure(new SheetRows(workbook, sheet));
    rows = new SheetRows(workbook, sheet);
  }

  /** The sheet that {@link Workbook#sheet} picks. Closing it closes the workbook. */
  static InputStream open(Workbook workbook, ReadOptions options, @Nullable String column)
      throws IOException {
    try {
      return new SheetAsCsv(workbook, workbook.sheet(options, column), options.copied());
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(workbook);
      throw e;
    }
  }

  private void measure(SheetRows all) throws IOException {
    int number = 0;
    for (Row row = all.next(); row != null; row = all.next()) {
      number = Math.max(number + 1, row.getRowNum());
      for (Cell cell : row) {
        if (cell != null && hasValue(cell)) {
          width = Math.max(width, cell.getColumnIndex() + 1);
          height = number;
        }
      }
      if ((long) width * height > Limits.SHEET_CELLS) {
        throw new IllegalArgumentException(
            "%s reaches cell %s, which is over %s; delete stray cells far from the table"
                .formatted(
                    workbook.name(),
                    new CellAddress(height - 1, width - 1),
                    Limits.describe(Limits.SHEET_CELLS, "cells")));
      }
    }
  }

  private boolean hasValue(Cell cell) {
    if (cell.getValue() != null) {
      return !"".equals(cell.getValue());
    }
    if (cell.getFormula() != null && (cell.getRawValue() == null || workbook.mayLackResults())) {
      throw new IllegalArgumentException(
          "%s, cell %s: a formula was saved without its result; open the workbook in a spreadsheet and save it"
              .formatted(workbook.name(), cell.getAddress()));
    }
    return false;
  }

  /** The CSV of the next row, which is empty if the workbook does not store it. */
  private String nextLine() throws IOException {
    rowNumber++;
    Row row = nextRow == null ? rows.next() : nextRow;
    boolean isEmpty = row == null || row.getRowNum() > rowNumber;
    nextRow = isEmpty ? row : null;
    StringBuilder csv = new StringBuilder();
    for (int column = 0; column < width; column++) {
      csv.append(column == 0 ? "" : ",");
      if (row != null && !isEmpty && row.hasCell(column)) {
        csv.append(written(row.getCell(column)));
      }
      if (csv.length() > Limits.ROW_CHARACTERS) {
        throw new IllegalArgumentException(
            "%s, row %s: the row is over %s; break it up"
                .formatted(
                    workbook.name(),
                    rowNumber,
                    Limits.describe(Limits.ROW_CHARACTERS, "characters")));
      }
    }
    return csv.append("\r\n").toString();
  }

  private String written(Cell cell) {
    String text = workbook.read(() -> texts.of(cell));
    // The workbook knows that this is text. A spreadsheet that opens a CSV copy would not.
    if (copied && cell.getValue() instanceof String) {
      text = Formulas.keptAsText(text);
    }
    return NEEDS_QUOTES.matcher(text).find() ? '"' + text.replace("\"", "\"\"") + '"' : text;
  }

  private boolean hasMore() throws IOException {
    if (position == line.length && rowNumber < height) {
      line = nextLine().getBytes(UTF_8);
      position = 0;
    }
    return position < line.length;
  }

  @Override
  public int read() throws IOException {
    return hasMore() ? line[position++] & 0xFF : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!hasMore()) {
      return -1;
    }
    int count = Math.min(length, line.length - position);
    System.arraycopy(line, position, into, offset, count);
    position += count;
    return count;
  }

  @Override
  public void close() throws IOException {
    workbook.close();
  }
}
