package io.nearmiss.benchmarks.search;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.Tolerance;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.codecs.Codec;

/** What the compact layout saves in space and costs in time. Usage: {@code Layouts DATA}. */
public final class Layouts {
  private Layouts() {}

  /** Prints rows for each data set. */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    Table.start("Measure", "`FASTEST`", "`WITHOUT_PIECES`");
    measure("Words", data.words(), 1, 2, 4);
    measure("Names", data.names(500_000, 1), 1, 2, 4);
    measure("Sentences", data.sentences(), 1, 2, 8);
  }

  private static void measure(String name, List<String> values, int... radii) throws IOException {
    List<String> queries = DataSets.misspelled(values, 20_000, 2);
    try (TempIndex stock = TempIndex.of(values, Codec.getDefault());
        TempIndex fastest = TempIndex.of(values, DIndexSection.FASTEST);
        TempIndex compact = TempIndex.of(values, DIndexSection.WITHOUT_PIECES)) {
      Table.row(
          0,
          name + ": bytes a term",
          (fastest.bytes() - stock.bytes()) / (double) values.size(),
          (compact.bytes() - stock.bytes()) / (double) values.size());
      for (int radius : radii) {
        Tolerance tolerance = Tolerance.radius(radius);
        Table.row(
            1,
            name + ": radius " + radius + ", µs",
            SideBySide.micros(
                queries,
                Features.range(fastest.searcher(), tolerance),
                Features.range(compact.searcher(), tolerance)));
      }
    }
  }
}
