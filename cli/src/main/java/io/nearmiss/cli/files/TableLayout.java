package io.nearmiss.cli.files;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A table's separator and header row.
 *
 * <p>They are found by reading the top of the file once under each possible separator. If the user
 * named a column, the reading in which a row has that name wins, and that row is the header.
 * Otherwise the winner is the reading in which most rows have the same number of cells.
 *
 * @param header null if the file has none
 * @param width the number of columns
 */
record TableLayout(Dialect dialect, @Nullable Row header, int width) {
  // Commas are the likeliest to be part of a value, so they lose a tie with tabs and semicolons.
  private static final String SEPARATORS = "\t;,|";

  private static final Pattern QUOTED = Pattern.compile("\"[^\"]*+\"");

  /** The layout of a table, in which a column may be known to have a name. */
  static TableLayout detect(Lines lines, FileType type, @Nullable String name) throws IOException {
    ReadOptions options = lines.options();
    List<TableSample> samples = samples(lines);
    TableLayout named = options.header() && name != null ? byName(samples, name) : null;
    if (named != null) {
      return named;
    }
    TableSample sample = mostRegular(type == FileType.TSV ? tabsOnly(samples) : samples);
    if (sample.rows().isEmpty() && sample.mistake() != null) {
      throw sample.mistake();
    }
    return of(sample, options.header() ? sample.firstFullRow() : null);
  }

  /** Whether some separator makes the lines a table of several columns, one of which has a name. */
  static boolean hasColumn(Lines lines, String name) throws IOException {
    for (TableSample sample : samples(lines)) {
      Row header = sample.regularRows() > 0 ? sample.firstFullRow() : null;
      if (header != null && !Columns.matching(header.cells(), name).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /** The first rows under each separator that the file may have. */
  private static List<TableSample> samples(Lines lines) throws IOException {
    String given = lines.options().separator();
    String separators = given == null ? SEPARATORS + Dialect.ONE_COLUMN : given;
    List<TableSample> samples = new ArrayList<>();
    for (int i = 0; i < separators.length(); i++) {
      char separator = separators.charAt(i);
      boolean spaced = isSpaced(lines.sample(), separator);
      Dialect dialect = new Dialect(separator, lines.options().quotes(), spaced);
      TableSample sample = TableSample.read(lines.sample(), dialect);
      if (separator == '\t' && sample.hasStrayQuotes()) {
        sample = TableSample.read(lines.sample(), new Dialect('\t', false, false));
      }
      samples.add(sample);
    }
    return samples;
  }

  /** Whether a space follows every separator that an unquoted value follows, as in "a, b, c". */
  private static boolean isSpaced(Lines sample, char separator) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Line line = sample.next(); line != null && separator != '\t'; line = sample.next()) {
      text.append(line.text()).append('\n');
    }
    String unquoted = QUOTED.matcher(text).replaceAll("");
    boolean spaced = false;
    for (int at = unquoted.indexOf(separator); at >= 0; at = unquoted.indexOf(separator, at + 1)) {
      char next = unquoted.charAt(at + 1);
      if (next != ' ' && next != '\n' && next != separator) {
        return false;
      }
      spaced |= next == ' ';
    }
    return spaced;
  }

  private static TableLayout of(TableSample sample, @Nullable Row header) {
    int width = header == null ? sample.usualWidth() : header.cells().size();
    // A tab is never part of a value, so with no header a longer row just has more columns.
    if (header == null && sample.dialect().separator() == '\t') {
      width = Math.max(width, sample.rows().stream().mapToInt(Row::usedWidth).max().orElse(0));
    }
    return new TableLayout(sample.dialect(), header, width);
  }

  /**
   * The layout whose header has a name, or null if no row has it. A title can hold the name too, so
   * rows are ranked: first those with several cells filled, then those as wide as the body, then
   * those in a table of several columns, then the earliest.
   */
  private static @Nullable TableLayout byName(List<TableSample> samples, String name) {
    TableLayout best = null;
    long bestRank = Long.MIN_VALUE;
    for (TableSample sample : samples) {
      int usedWidth = sample.usual(Row::usedWidth);
      boolean table = sample.regularRows() > 0;
      for (Row row : sample.rows()) {
        if (Columns.matching(row.cells(), name).isEmpty()) {
          continue;
        }
        int width = row.cells().size();
        // A row of one cell is left to the reading that has one column, which is among the samples.
        boolean alone =
            width == 1 && samples.size() > 1 && sample.dialect().separator() != Dialect.ONE_COLUMN;
        int merit =
            (table && row.filledCells() > 1 ? 4 : 0)
                + (width >= usedWidth ? 2 : 0)
                + (table ? 1 : 0);
        long rank = ((long) merit << 40) - row.line();
        if (!alone && rank > bestRank) {
          bestRank = rank;
          best = of(sample, row);
        }
      }
    }
    return best;
  }

  /** Without a name to confirm it, a comma in a .tsv file is part of a value. */
  private static List<TableSample> tabsOnly(List<TableSample> samples) {
    return samples.subList(0, 1);
  }

  /** The sample that is most like a table, or else the last, which has one column. */
  private static TableSample mostRegular(List<TableSample> samples) {
    TableSample best = samples.get(samples.size() - 1);
    long most = 0;
    for (TableSample sample : samples) {
      long regular = sample.regularRows();
      if (regular > most) {
        most = regular;
        best = sample;
      }
    }
    return best;
  }
}
