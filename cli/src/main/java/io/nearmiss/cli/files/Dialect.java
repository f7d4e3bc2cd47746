package io.nearmiss.cli.files;

/**
 * How a table's cells are written.
 *
 * @param separator what stands between cells, or {@link #ONE_COLUMN}
 * @param quotes whether a cell may be wrapped in quotes
 * @param spaced whether a space follows every separator, and so is no part of a value
 */
public record Dialect(char separator, boolean quotes, boolean spaced) {
  /**
   * Stands for the separator of a file with one column. It is NUL, which no text has, so every row
   * is one cell.
   */
  public static final char ONE_COLUMN = 0;
}
