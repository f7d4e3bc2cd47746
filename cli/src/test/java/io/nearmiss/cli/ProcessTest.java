package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a process of its own shows: small heaps, locales and pipes. */
class ProcessTest {
  @TempDir Path folder;

  @Test
  void aHugeLineIsRefusedInASmallHeap() throws Exception {
    Path index = folder.resolve("index");
    feed("", "ž".repeat(500), Run.process("128m", "index", "-", index))
        .assertRefused("line 1", "10,000,000 characters");
    assertFalse(Files.exists(index));
  }

  @Test
  void aQuoteThatNeverClosesIsRefusedInASmallHeap() throws Exception {
    feed(
            "id,v\n1,\"",
            "x".repeat(999) + "\n",
            Run.process("128m", "search", "-", "a", "--column", "v"))
        .assertRefused("line 2", "quote", "10,000,000 characters");
  }

  @Test
  void aLongValueOrQueryIsRefusedInASmallHeap() throws Exception {
    Path longOne = Run.write(folder, "long.txt", "a", "b".repeat(9_000_000));
    Path shortOne = Run.write(folder, "short.txt", "a");
    Run.finish(Run.process("128m", "search", longOne, "a").start())
        .assertRefused("line 2", "value", "32,766 bytes");
    Run.finish(Run.process("128m", "search", shortOne, "--queries", longOne).start())
        .assertRefused("line 2", "query", "32,766 bytes");
    Run.of("search", shortOne, "b".repeat(32_767)).assertRefused("query", "32,766 bytes");
  }

  @Test
  void aHugeGramSizeIsRefusedInASmallHeap() throws Exception {
    Path file = Run.write(folder, "a.txt", "apple", "appel");
    Run.finish(
            Run.process("32m", "cluster", file, "--method", "closs", "-q", 2_000_000_000).start())
        .assertRefused("32", "2000000000");
    Run.finish(Run.process("32m", "cluster", file, "--method", "closs", "-q", 32).start())
        .succeeded();
  }

  @Test
  void hugeCostsSimilaritiesAndCountsAreRefusedInASmallHeap() throws Exception {
    Path file = Run.write(folder, "a.csv", "v,n", "a," + Long.MAX_VALUE, "b,1");
    Path costs = Run.write(folder, "costs.txt", "delete 2", "insert 999999");
    Run.finish(Run.process("32m", "search", file, "a", "--column", "v", "--costs", costs).start())
        .assertRefused("line 2", "1000");
    Run.finish(
            Run.process(
                    "32m",
                    "search",
                    file,
                    "a",
                    "--column",
                    "v",
                    "--similarity",
                    "85." + "1".repeat(10_000))
                .start())
        .assertRefused("decimal");
    Run.finish(Run.process("32m", "cluster", file, "--counts", "n").start())
        .assertRefused("line 3", "counts");
  }

  @Test
  void runningOutOfHeapSaysHowToRaiseIt() throws Exception {
    Run run = feed("", "ž".repeat(500), Run.process("12m", "search", "-", "a"));
    assertEquals(1, run.status());
    assertTrue(run.err().matches("nearmiss: out of memory.*NEARMISS_OPTS=-Xmx.*\n"), run.err());
  }

  @Test
  void anIndexLargerThanItsBufferStillHasOneSegmentInRowOrder() throws Exception {
    Path index = folder.resolve("index");
    Path file = numbers(150_000);
    Run.finish(Run.process("48m", "index", file, index).start()).succeeded();
    try (var directory = FSDirectory.open(index);
        var reader = DirectoryReader.open(directory)) {
      assertEquals(1, reader.leaves().size());
      assertEquals("149999", reader.storedFields().document(149_999).get("value"));
    }
    assertTrue(Run.of("info", index).succeeded().out().contains("dindex"));
  }

  @Test
  void aRequestToStopRemovesTheUnfinishedIndex() throws Exception {
    Path index = folder.resolve("index");
    Process process = Run.process("128m", "index", numbers(1_000_000), index).start();
    while (process.isAlive() && !Files.exists(index)) {
      Thread.sleep(5);
    }
    process.toHandle().destroy();
    assertEquals(new Run(128 + 15, "", ""), Run.finish(process));
    assertFalse(Files.exists(index));
  }

  @Test
  void aFileTooLargeToIndexInTheHeapCanBeSearched() throws Exception {
    Run.finish(Run.process("16m", "search", numbers(1_000_000), "999999x", "--radius", 1).start())
        .assertRows("999999x|1|999999|1");
  }

  @Test
  void aClosedPipeEndsQuietly() throws Exception {
    Process process = Run.process("128m", "join", numbers(5000), "--radius", 9).start();
    assertEquals('l', process.getInputStream().read());
    process.getInputStream().close();
    assertEquals("", new String(process.getErrorStream().readAllBytes(), UTF_8));
    assertEquals(0, process.waitFor());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aFullDiskIsAFailure() throws Exception {
    Run run =
        Run.finish(Run.process("64m", "--version").redirectOutput(new File("/dev/full")).start());
    assertEquals(1, run.status());
    assertEquals(1, run.err().lines().count(), run.err());
    assertTrue(run.err().contains("cannot write standard output"), run.err());
  }

  /** A limit on the size of files fails a write just as a full disk does. */
  @ParameterizedTest
  @EnabledOnOs(OS.LINUX)
  @CsvSource({
    "clean numbers.txt out, cannot write out",
    "cluster numbers.txt --format html -o out, cannot write out",
    "index numbers.txt out, cannot write out",
    "enrich index out --field value, cannot write out",
    "clean - out < numbers.txt, cannot write a copy of standard input in"
  })
  void aFailedWriteNamesItsFileAndLeavesNothing(String arguments, String message) throws Exception {
    Run.of("index", numbers(10_000), folder.resolve("index")).succeeded();
    Run run = Run.script(folder, "ulimit -f 8; nearmiss " + arguments);
    assertEquals(1, run.status(), run.err());
    assertTrue(run.err().contains("nearmiss: " + message), run.err());
    assertEquals(Set.of("index", "numbers.txt"), Set.of(folder.toFile().list()));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void argumentsAndOutputAreRightInTheCLocale() throws Exception {
    // The shell writes the query's bytes, which this JVM could not if it is in the C locale itself.
    List<String> command =
        new ArrayList<>(List.of("sh", "-c", "exec \"$@\" \"$(printf 'caf\\303\\251s')\"", "sh"));
    command.addAll(Run.process("64m", "search", Run.write(folder, "a.txt", "café")).command());
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("LC_ALL", "C");
    Run.finish(builder.start()).assertRows("cafés|1|café|1");
  }

  private Path numbers(int count) throws IOException {
    return Files.write(
        folder.resolve("numbers.txt"),
        IntStream.range(0, count).mapToObj(String::valueOf).toList());
  }

  /** Pipes in a start and then 200 MB of one piece, for as long as the process reads. */
  private static Run feed(String start, String piece, ProcessBuilder command) throws Exception {
    Process process = command.start();
    byte[] bytes = piece.getBytes(UTF_8);
    try (OutputStream in = process.getOutputStream()) {
      in.write(start.getBytes(UTF_8));
      for (int written = 0; written < 200_000_000; written += bytes.length) {
        in.write(bytes);
      }
    } catch (IOException stoppedReading) {
      return Run.finish(process);
    }
    throw new AssertionError("all 200 MB were read: " + Run.finish(process));
  }
}
