package io.nearmiss.cli.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.ByteArrayInputStream;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.lucene.util.IOSupplier;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;
import org.jspecify.annotations.Nullable;

/**
 * An open .xlsx workbook. Its rows are streamed, but its cells share one table of their distinct
 * texts, which is held in the heap.
 */
final class Workbook implements Closeable {
  private static final Pattern UNCALCULATED = Pattern.compile("fullCalcOnLoad=\"(1|true)\"");
  private static final int MOST_BYTES_OF_SETTINGS = 1 << 20;

  /** A zip archive is read from its end, so one that comes through a pipe is held in the heap. */
  private static final int MOST_PIPED_BYTES = (int) Math.min(1 << 30, heap() / 8);

  private final String name;
  private final ReadableWorkbook book;
  private final boolean mayLackResults;

  /** What the archive's list of parts shows, before any cell is read. */
  private record Parts(boolean hasStyles, boolean mayLackResults) {}

  private Workbook(String name, ReadableWorkbook book, Parts parts) {
    this.name = name;
    this.book = book;
    this.mayLackResults = parts.mayLackResults;
  }

  /** Opens an input whose bytes, of which none has been consumed, are a zip archive. */
  static Workbook open(Input input, InputStream bytes) throws IOException {
    String name = input.name();
    if (input.isRegularFile()) {
      File file = new File(input.path());
      Parts parts = parts(name, ZipFile.builder().setFile(file));
      var options = new ReadingOptions(parts.hasStyles, false);
      return new Workbook(name, read(name, () -> new ReadableWorkbook(file, options)), parts);
    }
    byte[] all = bytes.readNBytes(MOST_PIPED_BYTES);
    if (bytes.read() >= 0) {
      throw new IllegalArgumentException(
          name + " is a workbook too large to come through a pipe; save it, and name the file");
    }
    Parts parts = parts(name, ZipFile.builder().setByteArray(all));
    var options = new ReadingOptions(parts.hasStyles, false);
    var stream = new ByteArrayInputStream(all);
    return new Workbook(name, read(name, () -> new ReadableWorkbook(stream, options)), parts);
  }

  private static Parts parts(String name, ZipFile.Builder archive) throws IOException {
    try (ZipFile zip = read(name, archive::get)) {
      ZipArchiveEntry settings = null;
      boolean hasStyles = false;
      for (ZipArchiveEntry part : Collections.list(zip.getEntries())) {
        String path = part.getName().toLowerCase(Locale.ROOT);
        settings = path.matches("xl/workbook\\d*\\.xml") ? part : settings;
        hasStyles |= path.endsWith("/styles.xml");
        if (path.endsWith("/sharedstrings.xml") && part.getSize() > heap() / 2) {
          throw new IllegalArgumentException(
              "%s holds %s MB of text, over half the heap; raise the heap with NEARMISS_OPTS=-Xmx%sg, or save the sheet as CSV"
                  .formatted(name, part.getSize() >> 20, 1 + (part.getSize() >> 28)));
        }
      }
      if (settings == null) {
        throw new IllegalArgumentException(
            name
                + " is a zip archive, but no .xlsx workbook; unpack it, or save it as .xlsx or CSV");
      }
      ZipArchiveEntry found = settings;
      byte[] xml = read(name, () -> zip.getInputStream(found).readNBytes(MOST_BYTES_OF_SETTINGS));
      return new Parts(hasStyles, UNCALCULATED.matcher(new String(xml, ISO_8859_1)).find());
    }
  }

  private static long heap() {
    return Runtime.getRuntime().maxMemory();
  }

  /** The libraries report damage with many kinds of exception, none of which names the file. */
  private static <T> T read(String name, IOSupplier<T> step) {
    try {
      return step.get();
    } catch (IOException | RuntimeException e) {
      throw new IllegalArgumentException(
          name + " is damaged, cut short or in an unusual format; save it again as .xlsx or CSV",
          e);
    }
  }

  /** Takes a step of reading, and reports any failure as this workbook's damage. */
  <T> T read(IOSupplier<T> step) {
    return read(name, step);
  }

  /** The workbook as messages name it. */
  String name() {
    return name;
  }

  /**
   * Whether the program that wrote the workbook left its formulas for a spreadsheet to work out.
   */
  boolean mayLackResults() {
    return mayLackResults;
  }

  /** Whether dates are counted in days from 1904, as on early Macs, and not from 1900. */
  boolean countsFrom1904() {
    return book.isDate1904();
  }

  /**
   * The sheet that the options name. Without one, it is the only visible sheet that holds anything,
   * or the only one in which the wanted column's name is found.
   */
  Sheet sheet(ReadOptions options, @Nullable String column) {
    List<Sheet> sheets = book.getSheets().toList();
    if (options.sheet() != null) {
      return sheets.get(Columns.findSheet(names(sheets), options.sheet(), name));
    }
    List<Sheet> filled = new ArrayList<>(sheets);
    filled.removeIf(sheet -> sheet.getVisibility() != SheetVisibility.VISIBLE || isEmpty(sheet));
    if (filled.size() > 1 && column != null && !Columns.isNumber(column)) {
      List<Sheet> named = filled.stream().filter(sheet -> hasName(sheet, column)).toList();
      filled = named.isEmpty() ? filled : named;
    }
    if (filled.size() > 1) {
      throw new IllegalArgumentException(
          "%s has several sheets; pick one with %s: %s"
              .formatted(name, options.option("sheet"), Columns.list(names(filled))));
    }
    return filled.isEmpty() ? read(book::getFirstSheet) : filled.get(0);
  }

  private static List<String> names(List<Sheet> sheets) {
    return sheets.stream().map(sheet -> String.valueOf(sheet.getName())).toList();
  }

  private boolean isEmpty(Sheet sheet) {
    return read(
        () -> {
          try (Stream<org.dhatim.fastexcel.reader.Row> rows = sheet.openStream()) {
            return rows.allMatch(row -> row.getFirstNonEmptyCell().isEmpty());
          }
        });
  }

  private boolean hasName(Sheet sheet, String column) {
    return read(
        () -> {
          try (Stream<org.dhatim.fastexcel.reader.Row> rows = sheet.openStream()) {
            return rows.limit(Lines.SAMPLE_LINES)
                .map(row -> row.stream().filter(Objects::nonNull).map(Cell::getText).toList())
                .anyMatch(cells -> !Columns.matching(cells, column).isEmpty());
          }
        });
  }

  @Override
  public void close() throws IOException {
    book.close();
  }
}
