package io.nearmiss.cli.matching;

import io.nearmiss.cli.cleaning.RowCopy;
import io.nearmiss.cli.files.FileType;
import io.nearmiss.cli.files.Formulas;
import io.nearmiss.cli.files.Row;
import io.nearmiss.cli.files.RowFile;
import io.nearmiss.cli.output.NewFile;
import io.nearmiss.cli.output.ProgressLine;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The left file again, with each row's match in new last columns. */
public final class MatchedCopy {
  private final RowFile file;
  private final RowCopy copy;
  private final Queue<List<@Nullable Object>> lines = new ArrayDeque<>();

  /** Refuses at once columns that cannot be added. */
  public MatchedCopy(RowFile file, boolean hasHeader, List<String> columns) {
    this.file = file;
    copy = new RowCopy(file, hasHeader, columns, "--output");
  }

  /** Keeps the new cells of the next row. */
  public void add(List<@Nullable Object> cells) {
    lines.add(cells);
  }

  /** Writes the file, whole or not at all. */
  public void write(NewFile target, ProgressLine progress) throws IOException {
    copy.write(this::extended, target, progress);
  }

  private String extended(Row row) throws IOException {
    List<@Nullable Object> line = lines.poll();
    if (line == null) {
      throw file.file().mistake(row.line(), "the file has grown while it was matched; run again");
    }
    List<@Nullable Object> cells = new ArrayList<>();
    for (Object cell : line) {
      cells.add(cell == null || cell instanceof Number ? cell : text(cell, row));
    }
    return copy.extended(row, cells);
  }

  private String text(Object cell, Row row) {
    String text =
        cell instanceof List<?> values
            ? values.stream().map(Objects::toString).collect(Collectors.joining(" | "))
            : cell.toString();
    copy.checkEncodes(row, text, "match", "save the file as UTF-8");
    return file.type() == FileType.JSONL ? text : Formulas.keptAsText(text);
  }
}
