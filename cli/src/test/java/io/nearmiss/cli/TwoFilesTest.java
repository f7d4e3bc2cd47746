package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** An option for one file never changes how another is read. */
class TwoFilesTest {
  private static final String WINDOWS = "windows-1252";

  @TempDir Path folder;
  private Path unicode;
  private Path windows;

  @BeforeEach
  void writeFiles() throws IOException {
    unicode = Run.write(folder, "unicode.txt", "José Peña");
    windows = inWindows("windows.txt", "José Pena\n");
  }

  @Test
  void eachSideOfAJoinHasItsOwnEncoding() {
    Run.of("join", unicode, windows, "--radius", 1, "--encoding", WINDOWS)
        .assertRefused("windows.txt", "--right-encoding");
    Run.of("join", unicode, windows, "--radius", 1, "--right-encoding", WINDOWS)
        .assertRows("José Peña|José Pena|1");
    Run.of("join", windows, unicode, "--radius", 1, "--encoding", WINDOWS)
        .assertRows("José Pena|José Peña|1");
  }

  @Test
  void queriesHaveTheirOwnEncoding() {
    Run.of("search", unicode, "--queries", windows)
        .assertRefused("windows.txt", "--query-encoding");
    Run.of("search", unicode, "--queries", windows, "--query-encoding", WINDOWS)
        .assertRows("José Pena|1|José Peña|1");
    Run.of("search", windows, "--queries", unicode, "--encoding", WINDOWS)
        .assertRows("José Peña|1|José Pena|1");
  }

  @Test
  void besideAnIndexTheEncodingIsThatOfTheOnlyFile() {
    Path index = folder.resolve("index");
    Run.of("index", unicode, index).succeeded();
    Run.of("search", index, "--queries", windows, "--encoding", WINDOWS)
        .assertRows("José Pena|1|José Peña|1");
  }

  @Test
  void costsHaveTheirOwnEncoding() throws IOException {
    Path costs = inWindows("costs.txt", "substitute 2\npair n ñ 1\n");
    Run.of("search", unicode, "José Pena", "--costs", costs)
        .assertRefused("costs.txt", "--costs-encoding");
    Run.of("search", unicode, "José Pena", "--costs", costs, "--costs-encoding", WINDOWS)
        .assertRows("José Pena|1|José Peña|1");
  }

  @Test
  void decisionsHaveTheirOwnEncoding() throws IOException {
    Path values = Run.write(folder, "values.txt", "Peña", "Peña", "Muñoz");
    Path decisions = inWindows("decisions.txt", "nearmiss decisions 1\ntogether\tPeña\tMuñoz\n");
    Run.of("cluster", values, "--decisions", decisions)
        .assertRefused("decisions.txt", "--decisions-encoding");
    Run run = Run.of("cluster", values, "--decisions", decisions, "--decisions-encoding", WINDOWS);
    assertEquals("Peña|Muñoz|1|4", run.rows().get(0));
  }

  @Test
  void theSecondFileHasItsOwnLayout() throws IOException {
    Path bare = Run.write(folder, "bare.csv", "Anna");
    Path named = Run.write(folder, "named.dat", "\"a title", "Anne:id", "Anni:1");
    Run.of(
            "join",
            bare,
            named,
            "--radius",
            1,
            "--no-header",
            "--column",
            1,
            "--right-header",
            "--right-separator",
            ":",
            "--right-skip-lines",
            1)
        .assertRows("Anna|Anni|1");
    Path headed = Run.write(folder, "headed.csv", "name", "Anne");
    Run.of("join", headed, bare, "--radius", 1, "--no-right-header").assertRows("Anne|Anna|1");
  }

  @Test
  void aMistakeInTheSecondFileAdvisesItsOwnOption() throws IOException {
    Path table = Run.write(folder, "a.csv", "id,name", "1,\"Anna", "2,Bo");
    Run.of("join", unicode, table, "--radius", 1).assertRefused("--right-column");
    Run.of("search", unicode, "--queries", table, "--query-column", "name")
        .assertRefused("--no-query-quotes");
    Run.of("search", table, "--column", "id", "--no-quotes", "--radius", 0, "2")
        .assertRows("2|0|2|1");
  }

  private Path inWindows(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text, ISO_8859_1);
  }
}
