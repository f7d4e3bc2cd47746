package io.nearmiss.cli;

import static io.nearmiss.cli.FileFormsTest.gzip;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A pipe gives what a file of the same bytes gives. */
class PipesTest {
  @TempDir Path folder;

  @Test
  void aGzipMemberThatArrivesLateIsRead() throws IOException {
    Run.reading(inTwoParts(gzip("cat\n"), gzip("cut\n")), "search", "-", "cot")
        .assertRows("cot|1|cat|1", "cot|1|cut|1");
  }

  @Test
  void aGzipMemberThatIsCutInItsHeaderIsRefused() throws IOException {
    Run.reading(inTwoParts(gzip("cat\n"), new byte[] {037, (byte) 0213, 8}), "search", "-", "cot")
        .assertRefused("standard input", "cut short");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void everyFileOfASearchMayBeAPipe() throws Exception {
    Run.script(
            folder,
            "echo cat | nearmiss search /dev/stdin --queries <(echo ca | gzip)"
                + " --costs <(echo insert 2; echo delete 2)")
        .assertRows("ca|2|cat|1");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aNamedPipeIsCleanedAsTheTypeThatItsNameGives() throws Exception {
    Run.write(folder, "rows", "{\"v\":\"Oslo\"}", "{\"v\":\"Bern\"}");
    Run.script(
            folder,
            "mkfifo in.jsonl; timeout 60 cp rows in.jsonl &"
                + " nearmiss clean in.jsonl out --decisions <(printf 'nearmiss decisions 1\\ntogether\\tOslo\\tBern\\n')")
        .succeeded();
    assertEquals(1, Files.readAllLines(folder.resolve("out")).stream().distinct().count());
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void onePipeUnderTwoNamesIsRefused() throws Exception {
    Run.script(folder, "echo a | nearmiss join - /dev/stdin --radius 1")
        .assertRefused("/dev/stdin", "only once");
    Run.piping("a\n", "search", "-", "a", "--costs", "-").assertRefused("only once");
  }

  @Test
  void aPipeBesideATableIsATableIfItHasTheColumn() throws IOException {
    Path table = Run.write(folder, "a.csv", "id,name", "1,Anna");
    for (String piped : new String[] {"name;id\nAnne;2\n", "Anne\n"}) {
      Run.piping(piped, "join", table, "-", "--column", "name", "--radius", 1)
          .assertRows("Anna|Anne|1");
      Run.piping(piped, "join", "-", table, "--column", "name", "--radius", 1)
          .assertRows("Anne|Anna|1");
    }
  }

  /** At the end of the first part, nothing is available yet. */
  private static InputStream inTwoParts(byte[] first, byte[] second) {
    return new SequenceInputStream(
        new ByteArrayInputStream(first), new ByteArrayInputStream(second));
  }
}
