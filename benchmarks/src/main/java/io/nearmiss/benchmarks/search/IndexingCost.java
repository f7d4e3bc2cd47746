package io.nearmiss.benchmarks.search;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempIndex;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.lucene.codecs.Codec;

/**
 * The time and space that a D-index adds to stock Lucene's. Usage: {@code IndexingCost DATA
 * [FILE...]}, where a file has a further value on each line.
 */
public final class IndexingCost {
  private static final int ROUNDS = 3;

  private IndexingCost() {}

  /** Prints a row for each data set. */
  public static void main(String[] args) throws IOException {
    DataSets data = DataSets.fromArguments(args);
    Table.start(
        "Values",
        "Text, MB",
        "D-index, MB",
        "Bytes a term",
        "Stock, s",
        "With a D-index, s",
        "Ratio");
    measure("words", data.words());
    measure("names", data.names(500_000, 1));
    measure("sentences", data.sentences());
    for (String list : List.of(args).subList(1, args.length)) {
      Path file = Path.of(list);
      measure(String.valueOf(file.getFileName()), Files.readAllLines(file));
    }
  }

  private static void measure(String name, List<String> values) throws IOException {
    Codec[] codecs = {
      Codec.getDefault(), new SidecarCodec().with(TempIndex.FIELD, DIndexSection.FASTEST)
    };
    double[][] seconds = new double[codecs.length][ROUNDS];
    long[] bytes = new long[codecs.length];
    // Round −1 warms the JVM up.
    for (int round = -1; round < ROUNDS; round++) {
      for (int c = 0; c < codecs.length; c++) {
        long start = System.nanoTime();
        try (TempIndex index = TempIndex.of(values, codecs[c])) {
          seconds[c][Math.max(0, round)] = (System.nanoTime() - start) / 1e9;
          bytes[c] = index.bytes();
        }
      }
    }
    double stock = SideBySide.median(seconds[0]);
    double ours = SideBySide.median(seconds[1]);
    System.out.printf(
        Locale.ROOT,
        "| %,d %s | %.1f | %.1f | %.0f | %.2f | %.2f | %.2f |%n",
        values.size(),
        name,
        values.stream().mapToLong(value -> value.getBytes(UTF_8).length).sum() / 1e6,
        (bytes[1] - bytes[0]) / 1e6,
        (bytes[1] - bytes[0]) / (double) values.size(),
        stock,
        ours,
        ours / stock);
  }
}
