package io.nearmiss.cli.matching;

import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchSearcher;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.util.IOSupplier;
import org.jspecify.annotations.Nullable;

/** A file or an index, which is either read as the left side or searched as the right. */
public interface MatchSide extends Closeable {
  /** The number of compared values in a row. */
  int width();

  /** The names of the carried columns, as the side spells them. */
  List<String> carriedNames();

  /** The rows in order, and null after the last. */
  IOSupplier<@Nullable SideRow> rows() throws IOException;

  /**
   * Makes the rows searchable.
   *
   * @param leftWidth the number of compared values on the other side
   * @param fields turns the names of a row's values into its fields
   */
  MatchSearcher searcher(
      int leftWidth, Function<List<String>, MatchFields> fields, ProgressLine progress)
      throws IOException;

  /** The carried cells of one of the searcher's documents. */
  List<? extends @Nullable Object> carried(int document) throws IOException;
}
