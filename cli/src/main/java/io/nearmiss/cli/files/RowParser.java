package io.nearmiss.cli.files;

import java.io.IOException;
import java.util.List;

/** Turns the lines of one kind of file into rows. */
interface RowParser {
  /** The columns' distinct names. JSON Lines may add to them as rows are read. */
  List<String> columns();

  /** The names as the file has them, where two may be the same. */
  default List<String> headings() {
    return columns();
  }

  /** The row that starts with a line. It takes further lines from the file if it needs them. */
  Row parse(Line first) throws IOException;

  /** From now on, refuses a row whose cell in one of these columns is not plain text. */
  default void expectText(List<Integer> columns) {}
}
