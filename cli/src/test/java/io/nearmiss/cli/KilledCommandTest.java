package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.cli.output.NewFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills real processes as their output reaches each stage. */
class KilledCommandTest {
  private static final int ROWS = 20_000;

  /** The stored fields are begun, the terms are begun, the first file has been moved into place. */
  private static final List<Predicate<Path>> STAGES =
      List.of(
          file -> file.toString().endsWith(".fdt"),
          file -> file.toString().endsWith(".tim"),
          file -> file.getNameCount() == 1 && file.toString().startsWith("_"));

  @TempDir Path folder;

  @Test
  void aKilledIndexLeavesNothingThatOpensAndCanBeRunAgain() throws Exception {
    Path values = values();
    killAtEachStage(out -> new Object[] {"index", values, out});
  }

  @Test
  void soDoesAKilledEnrichAndItsSourceIsUnchanged() throws Exception {
    Path source = folder.resolve("source");
    Run.of("index", values(), source).succeeded();
    Map<Path, Integer> before = contents(source);
    killAtEachStage(
        out -> new Object[] {"enrich", source, out, "--field", "value", "--stored-into", "whole"});
    assertEquals(before, contents(source));
  }

  @Test
  void theNextRunRemovesWhatAKilledCleanLeft() throws Exception {
    Path values = values();
    Path outputs = Files.createDirectory(folder.resolve("outputs"));
    Predicate<Path> hidden = file -> file.toString().startsWith(".nearmiss-unfinished");
    for (int attempt = 0; !has(outputs, hidden); attempt++) {
      assertTrue(attempt < 5, "every run finished before it was killed");
      Process process =
          Run.process("256m", "clean", values, outputs.resolve(attempt + ".gz")).start();
      while (process.isAlive() && !has(outputs, hidden)) {
        Thread.sleep(1);
      }
      process.destroyForcibly().waitFor();
    }
    Run.piping("a\n", "clean", "-", outputs.resolve("again")).succeeded();
    assertFalse(has(outputs, hidden));
  }

  @Test
  void aFileThatAnotherRunIsStillWritingIsLeftAlone() throws Exception {
    Path values = Run.write(folder, "a.txt", "a");
    Path slow = folder.resolve("slow");
    new NewFile(slow, values)
        .write(
            UTF_8,
            out -> {
              out.write("whole");
              Process other =
                  Run.process("64m", "cluster", values, "-o", folder.resolve("quick")).start();
              assertEquals(0, other.onExit().join().exitValue());
            });
    assertEquals("whole", Files.readString(slow));
  }

  private void killAtEachStage(Function<Path, Object[]> command) throws Exception {
    int cutShort = 0;
    for (int stage = 0; stage < STAGES.size(); stage++) {
      Path out = folder.resolve("out" + stage);
      Process process = Run.process("256m", command.apply(out)).start();
      while (process.isAlive() && !has(out, STAGES.get(stage))) {
        Thread.sleep(1);
      }
      process.destroyForcibly().waitFor();
      try (Directory directory = FSDirectory.open(out)) {
        if (!DirectoryReader.indexExists(directory)) {
          cutShort++;
          Run.of("search", out, "a").assertRefused("index");
          Run.of(command.apply(out)).succeeded();
        }
      }
      assertTrue(Run.of("info", out, "--verify").succeeded().err().contains("documents: " + ROWS));
      Run.of("search", out, "value 19999", "--radius", 0).assertRows("value 19999|0|value 19999|1");
    }
    assertTrue(cutShort > 0, "every run finished before it was killed");
  }

  private Path values() throws IOException {
    return Files.write(
        folder.resolve("values.txt"),
        IntStream.range(0, ROWS).mapToObj(i -> "value " + i).toList());
  }

  private static boolean has(Path directory, Predicate<Path> wanted) {
    try (Stream<Path> files = Files.walk(directory)) {
      return files.map(directory::relativize).anyMatch(wanted);
    } catch (IOException | UncheckedIOException changedMeanwhile) {
      return false;
    }
  }

  private static Map<Path, Integer> contents(Path directory) throws IOException {
    Map<Path, Integer> hashes = new TreeMap<>();
    try (Stream<Path> files = Files.list(directory)) {
      for (Path file : files.toList()) {
        hashes.put(file, Arrays.hashCode(Files.readAllBytes(file)));
      }
    }
    return hashes;
  }
}
