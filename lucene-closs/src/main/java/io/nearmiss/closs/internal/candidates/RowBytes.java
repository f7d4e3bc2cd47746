package io.nearmiss.closs.internal.candidates;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.BytesRefBuilder;

/**
 * A row as bytes: its cells in UTF-8, with a byte between them that UTF-8 never has. So a row of
 * one cell is that cell's term.
 *
 * @lucene.internal
 */
public final class RowBytes {
  /** The most bytes of a row. */
  public static final int MAX_LENGTH = IndexWriter.MAX_TERM_LENGTH;

  static final byte BETWEEN_CELLS = (byte) 0xFF;

  private RowBytes() {}

  /** The bytes of some cells. */
  public static BytesRef of(List<String> cells) {
    BytesRefBuilder row = new BytesRefBuilder();
    for (int i = 0; i < cells.size(); i++) {
      if (i > 0) {
        row.append(BETWEEN_CELLS);
      }
      row.append(new BytesRef(cells.get(i)));
    }
    return row.get();
  }

  /** The cells of some bytes. */
  public static List<String> cells(BytesRef row) {
    List<String> cells = new ArrayList<>(1);
    int end = row.offset + row.length;
    for (int start = row.offset, at = start; at <= end; at++) {
      if (at == end || row.bytes[at] == BETWEEN_CELLS) {
        cells.add(new String(row.bytes, start, at - start, UTF_8));
        start = at + 1;
      }
    }
    return cells;
  }
}
