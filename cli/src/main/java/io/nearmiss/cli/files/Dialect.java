package io.nearmiss.cli.files;

/**
 * How a table's cells are written.
 *
 * @param separator what stands between cells, or {@link #ONE_COLUMN}
 * @param quotes whether a cell may be wrapped in quotes
 * @param spaced whether a space follows every separator, and so is no part of a value
 */
public record Dialect(char separator, boolean quotes, boolean spaced) {
  /** The separator of a file with one column, whose values may hold any other. No text has it. */
  public static final char ONE_COLUMN = 0;
}
