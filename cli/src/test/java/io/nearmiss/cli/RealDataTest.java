package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Indexes whole data sets, and holds the search at every radius to a plain scan. */
@Tag("real-data")
class RealDataTest {
  private record Hit(String query, int distance, String match) {}

  @TempDir Path folder;

  @Test
  void czechSentencesAreFoundAsByAPlainScan() throws IOException {
    compare("sentences/czech-novels.txt.gz", List.of(0, 1, 3, 7, 14, 28), 32);
  }

  @Test
  void englishWordsAreFoundAsByAPlainScan() throws IOException {
    List<Integer> edits = IntStream.range(0, 30).map(i -> i % 4).boxed().toList();
    compare("words/english-frequency.tsv.gz", edits, 4, "--no-header", "--column", "1");
  }

  private void compare(String name, List<Integer> edits, int widest, String... options)
      throws IOException {
    Path file = Path.of(System.getProperty("nearmiss.data"), name);
    Path index = folder.resolve("index");
    List<Object> command = new ArrayList<>(List.of("index", file, index));
    command.addAll(List.of(options));
    Run.of(command.toArray()).succeeded();

    List<String> values = firstColumn(file);
    Random random = new Random(1);
    List<String> queries =
        edits.stream()
            .map(count -> edited(values.get(random.nextInt(values.size())), count, random))
            .toList();
    Path queryFile = Files.write(folder.resolve("queries.txt"), queries);
    List<Hit> scanned = scan(queries, values, widest);
    assertTrue(scanned.size() >= queries.size());
    for (int radius = 0; radius <= widest; radius++) {
      Set<String> expected = new TreeSet<>();
      for (Hit hit : scanned) {
        if (hit.distance() <= radius) {
          expected.add(
              String.join("|", hit.query(), "" + hit.distance(), hit.match(), "1")
                  .replace("\\", "\\\\"));
        }
      }
      List<String> found =
          Run.of("search", index, "--queries", queryFile, "--radius", radius).rows();
      assertEquals(List.copyOf(expected), found.stream().sorted().toList(), "radius " + radius);
    }
  }

  private static List<String> firstColumn(Path file) throws IOException {
    try (InputStream in = new GZIPInputStream(Files.newInputStream(file))) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .map(line -> line.split("\t", 2)[0])
          .toList();
    }
  }

  private static String edited(String value, int edits, Random random) {
    StringBuilder text = new StringBuilder(value);
    for (int i = 0; i < edits; i++) {
      int at = random.nextInt(text.length());
      int removed = text.length() > 1 ? random.nextInt(2) : 0;
      text.replace(at, at + removed, removed == 0 || random.nextBoolean() ? "e" : "");
    }
    return text.toString();
  }

  private static List<Hit> scan(List<String> queries, List<String> values, int widest) {
    List<int[]> symbols = queries.stream().map(query -> query.codePoints().toArray()).toList();
    return values.parallelStream()
        .<Hit>mapMulti(
            (value, hits) -> {
              int[] other = value.codePoints().toArray();
              for (int i = 0; i < queries.size(); i++) {
                if (Math.abs(symbols.get(i).length - other.length) <= widest) {
                  int distance = levenshtein(symbols.get(i), other);
                  if (distance <= widest) {
                    hits.accept(new Hit(queries.get(i), distance, value));
                  }
                }
              }
            })
        .collect(Collectors.toList());
  }

  private static int levenshtein(int[] a, int[] b) {
    int[] row = IntStream.rangeClosed(0, b.length).toArray();
    for (int symbol : a) {
      int diagonal = row[0]++;
      for (int j = 1; j <= b.length; j++) {
        int replaced = diagonal + (symbol == b[j - 1] ? 0 : 1);
        diagonal = row[j];
        row[j] = Math.min(replaced, Math.min(row[j], row[j - 1]) + 1);
      }
    }
    return row[b.length];
  }
}
