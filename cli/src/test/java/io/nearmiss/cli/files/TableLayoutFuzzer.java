package io.nearmiss.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.IOException;

/**
 * A fuzz target for finding a table's layout. Any text is either refused by name, or read as rows
 * that fit the table and that add up to the text again.
 */
public final class TableLayoutFuzzer {
  private static final FileType[] TYPES = {
    FileType.LINES, FileType.CSV, FileType.TSV, FileType.JSONL
  };
  private static final String[] COLUMNS = {null, "a", "1", "2"};
  private static final String[] SEPARATORS = {null, null, null, ",", "tab", " ", "]", "é"};

  private TableLayoutFuzzer() {}

  /** The first two bytes pick the options, and the others are the file, in Latin-1. */
  public static void fuzzerTestOneInput(byte[] data) throws IOException {
    if (data.length < 2) {
      return;
    }
    ReadOptions options =
        new ReadOptions(
            "--",
            ISO_8859_1.name(),
            TYPES[data[0] & 3],
            null,
            SEPARATORS[data[0] >> 2 & 7],
            (data[0] & 32) == 0,
            (data[0] & 64) == 0,
            data[1] >> 4 & 3,
            false);
    String text = new String(data, 2, data.length - 2, ISO_8859_1);
    Input input = Input.of("-", new ByteArrayInputStream(text.getBytes(ISO_8859_1)));
    try (RowFile file =
        RowFile.open(input, options, COLUMNS[data[1] & 3], COLUMNS[data[1] >> 2 & 3])) {
      String copy = readAll(file);
      boolean decodedOtherwise = file.file().hasByteOrderMark() || text.startsWith("\37\213");
      if (!decodedOtherwise && !copy.equals(text)) {
        throw new AssertionError("the rows do not add up to the file");
      }
    } catch (IllegalArgumentException refusal) {
      if (!String.valueOf(refusal.getMessage()).contains(input.name())) {
        throw new AssertionError("a refusal does not name the file", refusal);
      }
    }
  }

  private static String readAll(RowFile file) throws IOException {
    StringBuilder copy = new StringBuilder();
    for (Row row = file.next(); row != null; row = file.next()) {
      copy.append(row.text());
      if (row.usedWidth() > file.columnNames().size()) {
        throw new AssertionError("line " + row.line() + " has a cell outside the columns");
      }
      if (file.count(row) < 0) {
        throw new AssertionError("line " + row.line() + " has a negative count");
      }
    }
    return copy.toString();
  }
}
