package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.cli.output.Shell;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The faults that users report against other tools' clustering. */
class ClusterCasesTest {
  @TempDir Path folder;

  @Test
  void commonWordsNeverChain() {
    counted("cold\t900", "cord\t300", "card\t2000", "ward\t120").assertRows();
  }

  @Test
  void realWordsStayApart() {
    counted("desert\t700", "dessert\t250").assertRows();
  }

  @Test
  void shortValuesAreFound() {
    Run.piping("lemon\n".repeat(500) + "lmeon\n", "cluster", "-").assertRows("lemon|lmeon|1|2");
  }

  @ParameterizedTest
  @ValueSource(strings = {"guarded", "closs"})
  void aDecisionOutlivesARebuild(String method) throws IOException {
    String input = "philadelphia\n".repeat(500) + "philadelpia\nwhitney\n";
    Run.piping(input, "cluster", "-", "--method", method)
        .assertRows("philadelphia|philadelpia|1|1");
    Path file = Run.write(folder, "d", "nearmiss decisions 1", "apart\tphiladelpia\tphiladelphia");
    for (String again : List.of(input, input + "philadelphia\n".repeat(5000))) {
      Run.piping(again, "cluster", "-", "--method", method, "--decisions", file).assertRows();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"tsv", "json", "clusters", "synonyms", "html"})
  void theBytesDependOnNeitherThreadsNorRowOrder(String format) {
    Random random = new Random(4);
    List<String> rows = new ArrayList<>();
    for (String word : words(300)) {
      rows.add(word + "\t" + (50 + random.nextInt(900)));
      rows.add(word.substring(0, 4) + word.substring(5) + "\t" + (1 + random.nextInt(9)));
      rows.add(Character.toUpperCase(word.charAt(0)) + word.substring(1) + "\t2");
    }
    for (String rule : List.of("--no-quotes", "--ignore-case")) {
      String first = counted(rows, "--threads", 1, "--format", format, rule).succeeded().out();
      Collections.shuffle(rows, random);
      assertEquals(first, counted(rows, "--threads", 8, "--format", format, rule).out());
      assertTrue(first.lines().count() >= 300);
    }
  }

  @Test
  void synonymsAreReadBackAsTheSameGroups() throws Exception {
    List<String> rows = new ArrayList<>();
    Set<Set<String>> expected = new HashSet<>();
    for (String value : List.of("xa, b", "xc => d", "#x", "x\\y", "x y z")) {
      rows.addAll(List.of(value + "\t9", value.replace('x', 'X') + "\t1"));
      expected.add(Set.of(value, value.replace('x', 'X')));
    }
    Set<Set<String>> read = new HashSet<>();
    try (Analyzer analyzer = new KeywordAnalyzer()) {
      new SolrSynonymParser(true, true, analyzer) {
        @Override
        public void add(CharsRef from, CharsRef to, boolean keepsOriginal) {
          read.add(Set.of(from.toString(), to.toString()));
        }
      }.parse(new StringReader(counted(rows, "--format", "synonyms").succeeded().out()));
    }
    assertEquals(expected, read);
  }

  @Test
  @Timeout(120)
  void aMillionValuesShowProgressAndAnInterruptEndsTheRun() throws Exception {
    Path values = Files.write(folder.resolve("values.txt"), words(1_000_000));
    StringWriter terminal = new StringWriter();
    Shell shell =
        new Shell(
            InputStream.nullInputStream(),
            new StringWriter(),
            new PrintWriter(terminal),
            false,
            true);
    String output = folder.resolve("out.tsv").toString();
    var run =
        new FutureTask<>(
            () -> Main.run(shell, "cluster", "" + values, "--method", "closs", "-o", output));
    Thread thread = new Thread(run);
    thread.start();
    while (!terminal.toString().contains(" of ") && !run.isDone()) {
      Thread.sleep(20);
    }
    thread.interrupt();
    assertEquals(130, run.get(20, TimeUnit.SECONDS), terminal.toString());
    assertEquals(List.of(values), files());
  }

  @Test
  @Timeout(120)
  @EnabledOnOs(OS.LINUX)
  void aSignalWhileTheCopyIsWrittenLeavesNoFile() throws Exception {
    Path values = Files.writeString(folder.resolve("values.txt"), "a\nA\n".repeat(1_000_000));
    Process process = Run.process("128m", "clean", values, folder.resolve("out.txt")).start();
    while (files().size() == 1 && process.isAlive()) {
      Thread.sleep(2);
    }
    // The JVM treats this as it does Ctrl-C, which a build in the background may have blocked.
    process.toHandle().destroy();
    assertEquals("", new String(process.getErrorStream().readAllBytes(), UTF_8));
    assertFalse(process.waitFor() == 0);
    assertEquals(List.of(values), files());
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  /** Random words of ten letters. */
  static List<String> words(int count) {
    Random random = new Random(count);
    return IntStream.range(0, count)
        .mapToObj(i -> new String(random.ints(10, 'a', 'z' + 1).toArray(), 0, 10))
        .toList();
  }

  private static Run counted(String... rows) {
    return counted(List.of(rows), "--method", "guarded");
  }

  private static Run counted(List<String> rows, Object... options) {
    Stream<Object> call = Stream.of("cluster", "-", "--file-type", "tsv", "--counts", "n");
    return Run.piping(
        "word\tn\n" + String.join("\n", rows), Stream.concat(call, Stream.of(options)).toArray());
  }
}
