package io.nearmiss.benchmarks;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;

/**
 * The public data sets that the benchmarks read.
 *
 * @param folder where they are, laid out as docs/performance.md lists them
 */
public record DataSets(Path folder) {
  /** The folder that a benchmark's first argument names. */
  public static DataSets fromArguments(String[] args) {
    if (args.length == 0 || !Files.isDirectory(Path.of(args[0]))) {
      throw new IllegalArgumentException("the first argument must be the folder of data sets");
    }
    return new DataSets(Path.of(args[0]));
  }

  /** The rows of a tab-separated file, which may be gzipped. */
  public List<List<String>> rows(String name) throws IOException {
    try (InputStream file = Files.newInputStream(folder.resolve(name));
        InputStream in = name.endsWith(".gz") ? new GZIPInputStream(file) : file) {
      String text = new String(in.readAllBytes(), UTF_8);
      return text.lines().map(line -> List.of(line.split("\t", -1))).toList();
    }
  }

  /** The first column of such a file. */
  public List<String> values(String name) throws IOException {
    return rows(name).stream().map(row -> row.get(0)).toList();
  }

  /** English words and American surnames, in lower case. */
  public List<String> words() throws IOException {
    return Stream.concat(
            values("words/english-frequency.tsv.gz").stream(),
            values("names/us-surnames-2000.tsv.gz").stream())
        .map(word -> word.toLowerCase(Locale.ROOT))
        .distinct()
        .toList();
  }

  /** Czech sentences in random order, so that any first part is a sample. */
  public List<String> sentences() throws IOException {
    return values("sentences/czech-novels.txt.gz");
  }

  /** Distinct full names, each made of two of the commonest surnames. */
  public List<String> names(int count, long seed) throws IOException {
    List<String> surnames = values("names/us-surnames-2000.tsv.gz");
    Random random = new Random(seed);
    return Stream.generate(
            () -> surnames.get(random.nextInt(2000)) + " " + surnames.get(random.nextInt(50_000)))
        .map(name -> name.toLowerCase(Locale.ROOT))
        .distinct()
        .limit(count)
        .toList();
  }

  /** Random values after 1 to {@code mostEdits} random edits, the same ones on every run. */
  public static List<String> misspelled(List<String> values, int count, int mostEdits) {
    Random random = new Random(mostEdits);
    List<String> queries = new ArrayList<>();
    while (queries.size() < count) {
      StringBuilder query = new StringBuilder(values.get(random.nextInt(values.size())));
      for (int edits = 1 + random.nextInt(mostEdits); edits > 0 && query.length() > 1; edits--) {
        int at = random.nextInt(query.length());
        char own = query.charAt(random.nextInt(query.length()));
        switch (random.nextInt(3)) {
          case 0 -> query.insert(at, own);
          case 1 -> query.deleteCharAt(at);
          default -> query.setCharAt(at, own);
        }
      }
      queries.add(query.toString());
    }
    return queries;
  }
}
