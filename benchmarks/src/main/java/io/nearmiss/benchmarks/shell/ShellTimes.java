package io.nearmiss.benchmarks.shell;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempFolder;
import io.nearmiss.benchmarks.quality.MadeUpWords;
import io.nearmiss.closs.Vocabulary;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.util.ThreadInterruptedException;

/**
 * Times whole runs of {@code bin/nearmiss}, in a 2 GB heap. Usage, from the checkout: {@code
 * ShellTimes DATA}.
 */
public final class ShellTimes {
  private static final String NEARMISS = "bin/nearmiss";
  private static final int START_UP_ROUNDS = 11;
  private static final List<String> SEARCHES =
      List.of(
          "--radius 2",
          "--nearest 6",
          "--similarity 85",
          "--radius 2 --transpositions",
          "--radius 4 --costs examples/data/ocr-costs.txt",
          "--radius 1 --words",
          "--radius 2 --documents --format json");

  private final DataSets data;
  private final Path folder;

  private ShellTimes(DataSets data, Path folder) {
    this.data = data;
    this.folder = folder;
  }

  /** Prints three tables. */
  public static void main(String[] args) throws IOException {
    try (TempFolder folder = new TempFolder()) {
      ShellTimes times = new ShellTimes(DataSets.fromArguments(args), folder.path());
      times.searches();
      times.startUp();
      times.growth();
    }
  }

  private void searches() throws IOException {
    List<String> names = data.names(500_000, 1);
    String few = write("few", names.subList(0, 1000));
    String many = write("many", names);
    String queries = write("queries", DataSets.misspelled(names, 1000, 2));
    seconds(NEARMISS, "index", many, many + ".index", "--words");
    Table.start("`bin/nearmiss`", "A file of 1,000 names, s", "An index of 500,000, s");
    for (String options : SEARCHES) {
      double[] seconds = new double[2];
      int column = 0;
      for (String source : List.of(few, many + ".index")) {
        Stream<String> command = Stream.of(NEARMISS, "search", source, "--queries", queries);
        seconds[column++] =
            seconds(Stream.concat(command, Stream.of(options.split(" "))).toArray(String[]::new));
      }
      row("`search " + options + "`", seconds);
    }
    row(
        "`join --radius 2`",
        seconds(NEARMISS, "join", queries, few, "--radius", "2"),
        seconds(NEARMISS, "join", queries, many + ".index", "--radius", "2"));
  }

  private void startUp() throws IOException {
    String index = folder.resolve("words.index").toString();
    seconds(NEARMISS, "index", write("words", data.words()), index);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = "cli/target/nearmiss.jar" + File.pathSeparator + "benchmarks/target/classes";
    double[] bare = new double[START_UP_ROUNDS];
    double[] ours = new double[START_UP_ROUNDS];
    for (int round = 0; round < START_UP_ROUNDS; round++) {
      bare[round] =
          seconds(java, "-cp", classPath, BareTermQuery.class.getName(), index, "receive");
      ours[round] = seconds(NEARMISS, "search", index, "recieve", "--radius", "2");
    }
    Table.start("Start-up", "A bare `TermQuery`, s", "`search`, s", "Ratio");
    rowWithRatio(
        "One search of the words' index", SideBySide.median(bare), SideBySide.median(ours));
  }

  private void growth() throws IOException {
    Table.start("Growth", "400,000 terms, s", "4,000,000 terms, s", "Ratio");
    rowWithRatio("`index`, names", indexing(400_000), indexing(4_000_000));
    rowWithRatio("`cluster`, made-up words", clustering(400_000), clustering(4_000_000));
  }

  private double indexing(int size) throws IOException {
    String names = write("names" + size, data.names(size, 1));
    return seconds(NEARMISS, "index", names, names + ".index");
  }

  private double clustering(int size) throws IOException {
    Vocabulary words = MadeUpWords.likeLinuxComments(data).vocabulary(size);
    Stream<String> rows =
        IntStream.range(0, words.size()).mapToObj(i -> words.term(i) + "\t" + words.count(i));
    Path file = folder.resolve("words" + size + ".tsv");
    Files.write(file, Stream.concat(Stream.of("word\tcount"), rows).toList());
    return seconds(NEARMISS, "cluster", file.toString(), "--counts", "count");
  }

  private String write(String name, List<String> lines) throws IOException {
    return Files.write(folder.resolve(name + ".txt"), lines).toString();
  }

  private double seconds(String... command) throws IOException {
    Path errors = folder.resolve("errors");
    ProcessBuilder builder =
        new ProcessBuilder(command).redirectOutput(Redirect.DISCARD).redirectError(errors.toFile());
    builder.environment().put("NEARMISS_OPTS", "-Xmx2g");
    long start = System.nanoTime();
    try {
      if (builder.start().waitFor() != 0) {
        throw new IOException(String.join(" ", command) + " failed: " + Files.readString(errors));
      }
    } catch (InterruptedException e) {
      throw new ThreadInterruptedException(e);
    }
    return (System.nanoTime() - start) / 1e9;
  }

  private static void rowWithRatio(String name, double first, double second) {
    row(name, first, second, second / first);
  }

  private static void row(String name, double... numbers) {
    StringBuilder row = new StringBuilder("| " + name + " |");
    for (double number : numbers) {
      row.append(String.format(Locale.ROOT, " %.2f |", number));
    }
    System.out.println(row);
  }
}
