package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CleanCommandTest {
  @TempDir Path folder;
  private Path out;
  private Run run;

  @BeforeEach
  void nameTheCopy() {
    out = folder.resolve("out");
  }

  @Test
  void onlyTheColumnsVariantsChangeAndTheyAreListed() throws IOException {
    String file =
        "Report\n\nid,city,note\r\n1,Oslo,OSLO\n\"2\",Oslo,\"a\r\nb\"\n,,\n3,%s\n4,\"%s\",";
    assertEquals(
        file.formatted("Oslo", "Oslo"),
        clean("a.csv", file.formatted("OSLO", " oslo"), "--column", "city"));
    run.assertRows("Oslo| oslo|1", "Oslo|OSLO|1");
    assertTrue(run.err().contains("changed 2 of 4 cells"), run.err());
  }

  @ParameterizedTest
  @ValueSource(strings = {",", ";", "\t", "|", ", "})
  void theSeparatorStays(String separator) throws IOException {
    String file =
        "id,city,n\n\"1,\",Oslo,x\n2,Oslo,x\n\"3\"\"\",%s,\"y\"\n".replace(",", separator);
    assertEquals(
        file.formatted("Oslo"), clean("a.csv", file.formatted("oslo"), "--column", "city"));
  }

  @ParameterizedTest
  @CsvSource({
    "UTF-8,true,UTF-8",
    "UTF-16LE,true,UTF-8",
    "UTF-16BE,false,UTF-16",
    "windows-1252,false,windows-1252"
  })
  void theEncodingAndItsMarkStay(String saved, boolean marked, String named) throws IOException {
    String file = (marked ? "\uFEFF" : "") + "Zürich\r\nZürich\r\n%s\r\nBesançon";
    Charset encoding = Charset.forName(saved);
    Path in = Files.writeString(folder.resolve("a.txt"), file.formatted("ZÜRICH"), encoding);
    Run.of("clean", in, out, "--encoding", named).succeeded();
    assertArrayEquals(file.formatted("Zürich").getBytes(encoding), Files.readAllBytes(out));
  }

  @Test
  void decomposedAccentsStayUnlessTheValueIsAVariant() throws IOException {
    assertEquals(
        "Zu\u0308rich\nZürich\nZürich\n", clean("a.txt", "Zu\u0308rich\nZürich\nzu\u0308rich\n"));
  }

  @Test
  void aNewColumnLeavesTheOldOne() throws IOException {
    assertEquals(
        "Report;;;\nid;city;n;tidy\n1;Oslo;;Oslo\n;;;\nid;city;n;tidy\n2;Oslo;;Oslo\n3;OSLO;x;Oslo;\n4;;;\n",
        clean(
            "a.csv",
            "Report;;\nid;city;n\n1;Oslo;\n;;\nid;city;n\n2;Oslo\n3;OSLO;x;\n4\n",
            "--column",
            "city",
            "--into",
            "tidy"));
    assertEquals(
        "city,tidy\n\"Oslo, NO\",\"Oslo, NO\"\n\"oslo, no\",\"Oslo, NO\"\n",
        clean("b.csv", "city\n\"Oslo, NO\"\noslo, no\n", "--column", "city", "--into", "tidy"));
    assertEquals(
        "1\tOslo\tOslo\n2\toslo\tOslo",
        clean("c.tsv", "1\tOslo\n2\toslo", "--no-header", "--column", 2, "--into", "tidy"));
  }

  @Test
  void quotesThatArePartOfATabSeparatedValueStayBare() throws IOException {
    String file = "a\tb\n\"x\t5\" Pipe\ny\t5\" Pipe\n\"z\" z\t%s\n";
    assertEquals(
        file.formatted("5\" Pipe"), clean("a.tsv", file.formatted("5\" PIPE"), "--column", "b"));
  }

  @ParameterizedTest
  @ValueSource(chars = {',', ';', '\t'})
  void anyTableReadsBackWithOnlyThatColumnChanged(char separator) throws IOException {
    Random random = new Random(separator);
    CSVFormat format = CSVFormat.RFC4180.builder().setDelimiter(separator).get();
    String canonical = "New, \"York\"; N\nY";
    Path decisions = rename("nyc", canonical.replace("\n", "\\n"));
    List<List<String>> rows = new ArrayList<>(List.of(List.of("a", "city", "b")));
    List<String> pieces = List.of("x", "\"", ",", ";", "\n", " ", "ž", "😀", "nyc");
    for (int i = 0; i < 200; i++) {
      StringBuilder noise = new StringBuilder("n");
      random.ints(4, 0, pieces.size()).forEach(piece -> noise.append(pieces.get(piece)));
      rows.add(List.of("" + noise, random.nextBoolean() ? "nyc" : "Oslo", noise + "z"));
    }
    StringBuilder file = new StringBuilder();
    format.print(file).printRecords(rows);
    String copy = clean("a.csv", file.toString(), "--column", "city", "--decisions", decisions);
    rows.replaceAll(row -> List.of(row.get(0), row.get(1).replace("nyc", canonical), row.get(2)));
    assertEquals(rows, CSVParser.parse(copy, format).stream().map(CSVRecord::toList).toList());
  }

  @Test
  void jsonLinesKeepTheirOtherKeysAndSpacing() throws IOException {
    String same = "{\"c\": \"\\u004fslo\"}\n{\"c\":\"Oslo\"}\n\n{\"c\":null}\n{\"n\":1}\n";
    String row = "{ \"x\": {\"c\": \"OSLO\"}, \"c\" : \"%s\" , \"n\": 1.50 }\r\n";
    assertEquals(
        same + row.formatted("Oslo"),
        clean("a.jsonl", same + row.formatted("os\\u004co"), "--column", "c"));
    assertEquals("\"Oslo\"\n \"Oslo\" \n", clean("b.jsonl", "\"Oslo\"\n \"oslo\" \n"));
    assertEquals(
        "{\"c\":\"Oslo\",\"d\":\"Oslo\"}\n{\"c\":\"oslo\",\"d\":\"Oslo\"}\n{\"c\":7,\"d\":7}",
        clean("c.jsonl", "{\"c\":\"Oslo\"}\n{\"c\":\"oslo\"}\n{\"c\":7}", "--into", "d"));
  }

  @Test
  void wordsOfRunningTextAreReplacedInTheirOwnCase() throws IOException {
    String top = "A lemon.\n".repeat(2000);
    assertEquals(
        top + "Lemon,  (LEMON) and lemon!\n",
        clean("a.txt", top + "Lmeon,  (LMEON) and lmeon!\n", "--tokens"));
    run.assertRows("lemon|lmeon|3");
  }

  @ParameterizedTest
  @ValueSource(strings = {"=", "+", "-", "@"})
  void noCellBecomesAFormula(String sign) throws IOException {
    String file = "id,v\n1,=cmd()\n2,=cmd()\n3, =cmd()\n4,plain\n".replace("=", sign);
    Path decisions = rename("plain", sign + "cmd()");
    assertEquals(file, clean("a.csv", file, "--column", "v", "--decisions", decisions));
    assertTrue(run.err().contains("Left 2 unchanged"), run.err());
    String added = clean("a.csv", file, "--column", "v", "--decisions", decisions, "--into", "w");
    assertTrue(added.endsWith("3, =cmd(), =cmd()\n4,plain,plain\n".replace("=", sign)), added);
  }

  @Test
  void aWholeKindOfSuggestionCanBeAccepted() throws IOException {
    String file = "Kraków\nKraków\nKrakow\n";
    assertEquals(file, clean("a.txt", file));
    assertEquals("Kraków\n".repeat(3), clean("a.txt", file, "--accept", "punctuation"));
  }

  @Test
  void aPipeCanBeCleanedAndTheCopyCompressed() throws IOException {
    Path packed = folder.resolve("out.txt.gz");
    Run.piping("Oslo\noslo\n", "clean", "-", packed).assertRows("Oslo|oslo|1");
    try (InputStream in = new GZIPInputStream(Files.newInputStream(packed))) {
      assertEquals("Oslo\nOslo\n", new String(in.readAllBytes(), UTF_8));
    }
  }

  @Test
  void nothingIsOverwritten() throws IOException {
    Path in = Run.write(folder, "a.txt", "Oslo", "oslo");
    Run.of("clean", in, in).assertRefused("a.txt exists");
    Run.of("clean", in, folder).assertRefused("exists");
    assertEquals(List.of("Oslo", "oslo"), Files.readAllLines(in));
  }

  @Test
  @EnabledOnOs({OS.LINUX, OS.MAC})
  void theCopyOfAPrivateFileIsPrivate() throws IOException {
    Path in = Run.write(folder, "a.txt", "Oslo");
    Files.setPosixFilePermissions(in, PosixFilePermissions.fromString("r--------"));
    Run.of("clean", in, out).succeeded();
    assertEquals("rw-------", PosixFilePermissions.toString(Files.getPosixFilePermissions(out)));
  }

  @Test
  void aRefusalNamesItsCauseAndLeavesNoFile() throws IOException {
    Path table = Run.write(folder, "a.csv", "id,city", "1,Lodz");
    Path lines = Run.write(folder, "a.txt", "Lodz");
    Run.of("clean", table, out, "--column", 2, "--into", "ID").assertRefused("a column \"id\"");
    Run.of("clean", lines, out, "--into", "x").assertRefused("no columns");
    Run.of("clean", lines, out, "--encoding", "latin1", "--decisions", rename("Lodz", "Łódź"))
        .assertRefused("line 1", "cannot hold");
    Run.of("clean", lines, out, "--decisions", rename("Lodz", "a\\nb")).assertRefused("quotes");
    Run.of("clean", folder.resolve("gone.csv"), out).assertRefused("gone.csv does not exist");
    Run.of("clean", folder, out).assertRefused("directory");
    try (Stream<Path> files = Files.list(folder)) {
      assertFalse(files.anyMatch(file -> file.equals(out) || file.toString().contains("unfin")));
    }
  }

  private Path rename(String from, String to) throws IOException {
    String rows = "together\t%1$s\t%2$s\ncanonical\t%2$s".formatted(from, to);
    return Run.write(folder, "decisions.txt", "nearmiss decisions 1", rows);
  }

  /** The copy of a file with this text, written over an empty file. */
  private String clean(String name, String text, Object... options) throws IOException {
    Path in = Files.writeString(folder.resolve(name), text);
    Files.writeString(out, "");
    run = Run.of(Stream.concat(Stream.of("clean", in, out), Stream.of(options)).toArray());
    run.succeeded();
    return Files.readString(out);
  }
}
