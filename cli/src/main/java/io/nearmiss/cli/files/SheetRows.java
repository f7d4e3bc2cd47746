package io.nearmiss.cli.files;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.lang.reflect.Field;
import java.util.Iterator;
import java.util.Map;
import java.util.Spliterator;
import java.util.Spliterators;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.jspecify.annotations.Nullable;

/** One pass over the rows that a sheet stores. Closing the workbook ends it. */
final class SheetRows {
  private final Workbook workbook;
  private final Iterator<Row> rows;
  private final Map<?, ?> arrayFormulas;

  SheetRows(Workbook workbook, Sheet sheet) {
    this.workbook = workbook;
    Spliterator<Row> parser = workbook.read(() -> sheet.openStream().spliterator());
    rows = Spliterators.iterator(parser);
    arrayFormulas = arrayFormulasOf(parser);
  }

  /**
   * The parser keeps every array formula that it has seen, and looks through them all for each
   * cell. Excel saves lookups as array formulas, so a column of them would take quadratic time. We
   * read only results, and empty that map after each row, for which the library has no option.
   */
  private static Map<?, ?> arrayFormulasOf(Spliterator<Row> parser) {
    try {
      Field formulas = parser.getClass().getDeclaredField("arrayFormula");
      formulas.setAccessible(true);
      return (Map<?, ?>) formulas.get(parser);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this is not the fastexcel-reader that nearmiss was built with", e);
    }
  }

  /** The next row, or null after the last. */
  @Nullable Row next() throws IOException {
    Deadline.INTERRUPTS.check();
    arrayFormulas.clear();
    return workbook.read(rows::hasNext) ? rows.next() : null;
  }
}
