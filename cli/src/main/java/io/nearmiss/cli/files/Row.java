package io.nearmiss.cli.files;

import java.util.List;

/**
 * One row of a file.
 *
 * @param line the line on which it starts, from 1
 * @param cells its values without their quotes; none if the row is a title, a header or empty
 * @param text the row exactly as the file has it, line ending included
 */
public record Row(long line, List<String> cells, String text) {
  /** The cell in a column counted from 0, which is empty if the row ends before it. */
  public String cell(int column) {
    return column < cells.size() ? cells.get(column) : "";
  }

  /** The number of cells that are not blank. */
  int filledCells() {
    int filled = 0;
    for (String cell : cells) {
      filled += cell.isBlank() ? 0 : 1;
    }
    return filled;
  }

  /** The number of cells up to the last one that is not blank. */
  int usedWidth() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  Row withoutCells() {
    return new Row(line, List.of(), text);
  }
}
