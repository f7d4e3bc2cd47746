package io.nearmiss.benchmarks.shell;

import static io.nearmiss.benchmarks.shell.ShellRuns.NEARMISS;

import io.nearmiss.benchmarks.DataSets;
import io.nearmiss.benchmarks.SideBySide;
import io.nearmiss.benchmarks.Table;
import io.nearmiss.benchmarks.TempFolder;
import io.nearmiss.benchmarks.quality.MadeUpWords;
import io.nearmiss.closs.Vocabulary;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Times whole runs of {@code bin/nearmiss}, in a 2 GB heap. Usage, from the checkout: {@code
 * ShellTimes DATA}.
 */
public final class ShellTimes {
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
  private final ShellRuns runs;

  private ShellTimes(DataSets data, Path folder) {
    this.data = data;
    this.folder = folder;
    runs = new ShellRuns(folder);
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
    String few = runs.write("few", names.subList(0, 1000));
    String many = runs.write("many", names);
    String queries = runs.write("queries", DataSets.misspelled(names, 1000, 2));
    runs.seconds(NEARMISS, "index", many, many + ".index", "--words");
    Table.start("`bin/nearmiss`", "A file of 1,000 names, s", "An index of 500,000, s");
    for (String options : SEARCHES) {
      double[] seconds = new double[2];
      int column = 0;
      for (String source : List.of(few, many + ".index")) {
        Stream<String> command = Stream.of(NEARMISS, "search", source, "--queries", queries);
        seconds[column++] =
            runs.seconds(
                Stream.concat(command, Stream.of(options.split(" "))).toArray(String[]::new));
      }
      Table.row(2, "`search " + options + "`", seconds);
    }
    Table.row(
        2,
        "`join --radius 2`",
        runs.seconds(NEARMISS, "join", queries, few, "--radius", "2"),
        runs.seconds(NEARMISS, "join", queries, many + ".index", "--radius", "2"));
  }

  private void startUp() throws IOException {
    String index = folder.resolve("words.index").toString();
    runs.seconds(NEARMISS, "index", runs.write("words", data.words()), index);
    String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
    String classPath = "cli/target/nearmiss.jar" + File.pathSeparator + "benchmarks/target/classes";
    double[] bare = new double[START_UP_ROUNDS];
    double[] ours = new double[START_UP_ROUNDS];
    for (int round = 0; round < START_UP_ROUNDS; round++) {
      bare[round] =
          runs.seconds(java, "-cp", classPath, BareTermQuery.class.getName(), index, "receive");
      ours[round] = runs.seconds(NEARMISS, "search", index, "recieve", "--radius", "2");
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
    String names = runs.write("names" + size, data.names(size, 1));
    return runs.seconds(NEARMISS, "index", names, names + ".index");
  }

  private double clustering(int size) throws IOException {
    Vocabulary words = MadeUpWords.likeLinuxComments(data).vocabulary(size);
    Stream<String> rows =
        IntStream.range(0, words.size()).mapToObj(i -> words.term(i) + "\t" + words.count(i));
    Path file = folder.resolve("words" + size + ".tsv");
    Files.write(file, Stream.concat(Stream.of("word\tcount"), rows).toList());
    return runs.seconds(NEARMISS, "cluster", file.toString(), "--counts", "count");
  }

  private static void rowWithRatio(String name, double first, double second) {
    Table.row(2, name, first, second, second / first);
  }
}
