package io.nearmiss.cli.files;

import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.IntStream;
import org.apache.lucene.util.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file of any {@link FileType}, and the column of it that holds the values.
 *
 * <p>Nothing of the file is dropped: the {@link Row#text} of all rows, in the {@link
 * TextFile#encoding} and after any byte-order mark, is the file again.
 */
public final class RowFile implements Closeable {
  /** The name of the values' column where the file gives it none. */
  public static final String UNNAMED = "value";

  private static final int NONE = -1;

  private final Lines lines;
  private final ReadOptions options;
  private final FileType type;
  private final RowParser parser;
  private final Dialect dialect;
  private final int valueColumn;
  private final int countColumn;
  private long total;

  private RowFile(Lines lines, FileType type, @Nullable String column, @Nullable String counts)
      throws IOException {
    this.lines = lines;
    this.options = lines.options();
    this.type = type;
    if (type == FileType.CSV || type == FileType.TSV) {
      TableLayout layout = TableLayout.detect(lines, type, firstName(column, counts));
      dialect = layout.dialect();
      parser = new TableParser(lines, layout);
    } else {
      dialect = new Dialect(Dialect.ONE_COLUMN, false, false);
      parser =
          type == FileType.JSONL
              ? new JsonLinesParser(lines.sample(), column)
              : new TableParser(lines, new TableLayout(dialect, null, 1));
    }
    boolean empty = parser.columns().isEmpty();
    countColumn = counts == null || empty ? NONE : find(counts);
    valueColumn = empty ? 0 : column == null ? onlyColumn() : find(column);
    if (valueColumn == countColumn) {
      throw new IllegalArgumentException(
          "--column and --counts name the same column of " + file().name() + "; name two");
    }
  }

  /**
   * Opens a file.
   *
   * @param column the values' column by name or number, needed if there are several
   * @param counts the column that says how often each row counts, if any does
   */
  public static RowFile open(
      Input input, ReadOptions options, @Nullable String column, @Nullable String counts)
      throws IOException {
    return open(input, options, column, false, counts);
  }

  /**
   * Opens a file whose name does not tell its type, as a pipe's does not. It is a table if its
   * header has a column that was named for another file, and otherwise a list of values.
   */
  public static RowFile openListOrTable(
      Input input, ReadOptions options, @Nullable String sharedColumn, @Nullable String counts)
      throws IOException {
    boolean mayBeTable = options.type() == null && options.header();
    return open(input, options, mayBeTable ? sharedColumn : null, true, counts);
  }

  private static RowFile open(
      Input input,
      ReadOptions given,
      @Nullable String wanted,
      boolean mayLackIt,
      @Nullable String counts)
      throws IOException {
    Lines lines = Lines.open(input, given, wanted);
    try {
      ReadOptions options = lines.options();
      FileType type = options.type() == null ? FileType.of(input.path()) : options.type();
      boolean lacksIt = mayLackIt && wanted != null && !TableLayout.hasColumn(lines, wanted);
      String column = lacksIt ? null : wanted;
      // Only a table has columns, whatever its name: Excel saves "Unicode text" as .txt.
      boolean hasColumns = column != null || counts != null || options.separator() != null;
      boolean table = type == FileType.LINES && options.type() == null && hasColumns;
      return new RowFile(lines, table ? FileType.CSV : type, column, counts);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeWhileHandlingException(lines.file());
      throw e;
    }
  }

  private static @Nullable String firstName(@Nullable String column, @Nullable String counts) {
    if (column != null && !Columns.isNumber(column)) {
      return column;
    }
    return counts != null && !Columns.isNumber(counts) ? counts : null;
  }

  /**
   * The positions of several columns of values, of which the file was opened at the first. None
   * stands for that column.
   */
  public List<Integer> findValueColumns(List<String> wanted) {
    List<Integer> positions = new ArrayList<>(List.of(valueColumn));
    for (int i = 1; i < wanted.size(); i++) {
      int position = parser.columns().isEmpty() ? i : find(wanted.get(i));
      if (position == countColumn || positions.contains(position)) {
        throw new IllegalArgumentException(
            "the column \"%s\" of %s is named twice; name it once, with --column or --counts"
                .formatted(wanted.get(i), file().name()));
      }
      positions.add(position);
    }
    parser.expectText(positions);
    return positions;
  }

  private int find(String column) {
    return Columns.findColumn(parser.headings(), column, file().name());
  }

  private int onlyColumn() {
    List<String> columns = parser.columns();
    if (columns.size() - (countColumn == NONE ? 0 : 1) > 1) {
      throw new IllegalArgumentException(
          file().name()
              + " has several columns; pick one with "
              + options.option("column")
              + ": "
              + Columns.list(columns));
    }
    return countColumn == 0 && columns.size() > 1 ? 1 : 0;
  }

  /** The file's name and encoding. */
  public TextFile file() {
    return lines.file();
  }

  /** The kind of file that this is being read as. */
  public FileType type() {
    return type;
  }

  /** How the cells are written. */
  public Dialect dialect() {
    return dialect;
  }

  /** The position of the values' column, from 0. */
  public int valueColumn() {
    return valueColumn;
  }

  /** A column's name: the file's own, or else {@link #UNNAMED} or its number. */
  public String columnName(int column) {
    boolean named = type == FileType.JSONL || (type != FileType.LINES && options.header());
    boolean unnamed = (column == valueColumn && !named) || parser.columns().isEmpty();
    return unnamed ? UNNAMED : parser.columns().get(column);
  }

  /** The names of the columns known so far. */
  public List<String> columnNames() {
    return IntStream.range(0, width()).mapToObj(this::columnName).toList();
  }

  /** The number of columns known so far. */
  public int width() {
    return parser.columns().size();
  }

  /** The name of the counts' column, or null if every row counts once. */
  public @Nullable String countName() {
    return countColumn == NONE ? null : columnName(countColumn);
  }

  /** The next row, which has no cells if it holds no data, or null after the last. */
  public @Nullable Row next() throws IOException {
    Line line = lines.next();
    if (line == null) {
      return null;
    }
    if (line.number() <= options.skipLines()) {
      return line.asRow(List.of());
    }
    Row row = parser.parse(line);
    return row.usedWidth() == 0 ? row.withoutCells() : row;
  }

  /** A row's cell in the values' column. */
  public String value(Row row) {
    return row.cell(valueColumn);
  }

  /** How often a row counts: once, unless its cell in the counts' column says otherwise. */
  public long count(Row row) {
    if (countColumn == NONE || row.cell(countColumn).isBlank()) {
      return 1;
    }
    String cell = row.cell(countColumn);
    OptionalLong count = Counts.parse(cell, dialect.separator() == ';');
    if (count.isEmpty()) {
      String problem =
          "the count \"%s\" is not clearly a whole number from 0 up; write it with digits alone";
      throw file().mistake(row.line(), problem.formatted(Columns.list(List.of(cell))));
    }
    total += count.getAsLong();
    if (total < 0) {
      throw file().mistake(row.line(), "the counts add up to over 2^63; scale them down");
    }
    return count.getAsLong();
  }

  @Override
  public void close() throws IOException {
    file().close();
  }
}
