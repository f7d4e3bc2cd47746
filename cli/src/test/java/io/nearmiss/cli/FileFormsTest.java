package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class FileFormsTest {
  private static final String MARK = String.valueOf((char) 0xFEFF);
  private static final String CLEAN =
      """
      id,home town,n
      1,Zürich,1234
      2,NULL,4
      3,TRUE,3
      4,"two
      lines",2
      5,"say ""hi""\",1
      """;
  private static final String[] CLEAN_RESULT = {
    "|4|NULL|4", "|4|TRUE|3", "|6|Zürich|1234", "|8|say \"hi\"|1", "|9|two\\nlines|2"
  };

  @TempDir Path folder;

  static Stream<Arguments> forms() throws IOException {
    String tabs = CLEAN.replace(',', '\t');
    String json =
        """
        {"id": 1, "home town": "Z\\u00fcrich", "n": 1234, "tags": ["a", {"b": 1}]}
        {"n": 4, "home town": "NULL"}

        {"home town": "TRUE", "n": "3"}
        {"home town": null, "n": 9}
        {"home town": NaN}
        {"home town": "two\\nlines", "n": 2}
        {"home town": "say \\"hi\\""}
        """;
    return Stream.of(
        form("clean", "a.csv", CLEAN),
        form("byte-order mark", "a.csv", MARK + CLEAN),
        arguments(
            "Excel's Unicode text",
            "a.txt",
            (MARK + tabs.replace("\n", "\r\n")).getBytes(UTF_16LE)),
        arguments("big-endian UTF-16", "a.csv", (MARK + CLEAN).getBytes(UTF_16BE)),
        form("CRLF", "a.csv", CLEAN.replace("\n", "\r\n")),
        form("CR", "a.csv", CLEAN.replace("\n", "\r")),
        form("no last line ending", "a.csv", CLEAN.strip()),
        form("semicolons", "a.csv", CLEAN.replace(',', ';')),
        form("Excel's separator line", "a.csv", "sep=;\n" + CLEAN.replace(',', ';')),
        form("tabs", "a.tsv", tabs),
        form("tabs in a .csv", "a.csv", tabs),
        form("pipes", "a.csv", CLEAN.replace(',', '|')),
        form("a space after each comma", "a.csv", CLEAN.replace(",", ", ")),
        form(
            "a space after each comma but before quotes",
            "a.csv",
            CLEAN.replaceAll(",(?!\")", ", ")),
        form("header in capitals", "a.csv", CLEAN.replace("id,home town,n", "ID,HOME TOWN,N")),
        form(
            "header with spaces",
            "a.csv",
            CLEAN.replace("id,home town,n", " id , Home  Town , n ")),
        form("title rows", "a.csv", "Export of May 1, 2024\n\n" + CLEAN),
        form("a padded title", "a.csv", "Export,,\n,,\n" + CLEAN),
        form("a title that is the column's name", "a.csv", "Home town\n" + CLEAN),
        form("a title with quotes", "a.csv", "\"Best\" towns\n" + CLEAN),
        form("empty rows", "a.csv", "\n" + CLEAN.replace("\n3,", "\n\n,,\n  \n3,") + "\n\n"),
        form("a repeated header", "a.csv", CLEAN.replace("\n3,", "\nid,home town,n\n3,")),
        form("trailing separators", "a.csv", CLEAN.replace("1234", "1234,,")),
        form("decomposed accents", "a.csv", Normalizer.normalize(CLEAN, Normalizer.Form.NFD)),
        form("extension in capitals", "A.CSV", CLEAN),
        form("grouped digits", "a.csv", CLEAN.replace("1234", "\"1,234\"")),
        form("JSON Lines", "a.jsonl", json),
        arguments("gzip", "a.CSV.GZ", gzip(CLEAN)));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void everyFormGivesTheCleanFilesResult(String form, String name, byte[] bytes)
      throws IOException {
    values(name, bytes, "--column", "home town", "--counts", "n").assertRows(CLEAN_RESULT);
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("forms")
  void soDoesAColumnGivenByNumber(String form, String name, byte[] bytes) throws IOException {
    values(name, bytes, "--column", "2", "--counts", "3").assertRows(CLEAN_RESULT);
  }

  @Test
  void aPlainFileKeepsItsValuesAsTyped() throws IOException {
    values("a.txt", MARK + "a \r\n\r\n\"b\",c\r\n d\te\n")
        .assertRows("|2|a |1", "|4| d\\te|1", "|5|\"b\",c|1");
  }

  @Test
  void aSingleColumnMayHoldAnySeparator() throws IOException {
    values("a.csv", "city\nOslo\nBern\nNew York, City\n\"a;b\"\n", "--column", "city")
        .assertRows("|3|a;b|1", "|4|Bern|1", "|4|Oslo|1", "|14|New York, City|1");
  }

  @Test
  void strayQuotesBetweenTabsAreText() throws IOException {
    values("a.tsv", "\"a\t1\nbb\"\t2\n\"c\" d\t3\n", "--no-header", "--counts", "2")
        .assertRows("|2|\"a|1", "|3|bb\"|2", "|5|\"c\" d|3");
  }

  @Test
  void rowsBetweenTabsMayDifferInLength() throws IOException {
    values("a.tsv", "a\nbb\tnote\nccc\n", "--no-header", "--column", "1")
        .assertRows("|1|a|1", "|2|bb|1", "|3|ccc|1");
  }

  @Test
  void oneStrayQuoteShowsThatAFileWithTabsHasNoQuoting() throws IOException {
    values("a.tsv", "\"a\"\t1\n12\" b\t2\n", "--no-header", "--counts", "2")
        .assertRows("|3|\"a\"|1", "|5|12\" b|2");
  }

  @Test
  void quotesCanBeKept() throws IOException {
    values("a.csv", "v\n\"a\"\n", "--no-quotes").assertRows("|3|\"a\"|1");
  }

  @Test
  void anotherEncodingIsReadWhenItIsNamed() throws IOException {
    values("a.txt", "café".getBytes(ISO_8859_1), "--encoding", "windows-1252")
        .assertRows("|4|café|1");
  }

  @Test
  void anEmptyFileHasNoValues() throws IOException {
    values("a.txt", "").assertRows();
    values("a.csv", "", "--column", "city").assertRows();
    values("a.csv", "id,city\n", "--column", "city").assertRows();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "1,234|1234",
        "1 234|1234",
        "1.234.567|1234567",
        "12,34,567|1234567",
        "7.0|7",
        "1,234.00|1234",
        "0|0",
        "1e+05|100000",
        "4.12E+02|412",
        "４１２|412",
        "23135851162|23135851162"
      })
  void countsAreReadAsSpreadsheetsWriteThem(String cell, long count) throws IOException {
    values("a.tsv", "v\tn\na\t" + cell, "--counts", "n").assertRows("|1|a|" + count);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"1.234", "1,234", "1,5", "-3", "many", "1.25E+01", "99999999999999999999"})
  void doubtfulCountsAreRefused(String cell) throws IOException {
    values("a.csv", "v;n\na;1\nb;" + cell, "--counts", "n").assertRefused("line 3", cell, "digits");
  }

  @Test
  void invalidBytesAreReportedWithTheirLine() throws IOException {
    values("a.txt", ("plain\n".repeat(30_000) + "café\n").getBytes(ISO_8859_1))
        .assertRefused("line 30001", "UTF-8", "--encoding");
  }

  @Test
  void utf16WithoutItsMarkIsNotMisread() throws IOException {
    values("a.txt", "abc\n".getBytes(UTF_16LE)).assertRefused("line 1", "--encoding UTF-16LE");
  }

  @Test
  void anUnclosedQuoteIsReportedWhereItOpens() throws IOException {
    values("a.csv", "id,v\n1,a\n2,\"b\n3,c\n", "--column", "v")
        .assertRefused("line 3", "quote", "--no-quotes");
    values("a.csv", "id,v\n1,\"a\n2,\"b\"\n", "--column", "v").assertRefused("line 2", "quote");
  }

  @Test
  void aRowWithTooManyCellsIsRefused() throws IOException {
    values("a.csv", "v,n\na,1\nb,c,2\nd,3\n", "--column", "v").assertRefused("line 3", "3 cells");
  }

  @Test
  void anUnknownColumnIsAnsweredWithTheKnownOnes() throws IOException {
    values("a.csv", "Title\nid;city\n1;Oslo\n", "--column", "town")
        .assertRefused("no column \"town\"", "id, city");
    values("a.csv", "id,city\n1,Oslo\n", "--column", "3").assertRefused("no column \"3\"");
    values("a.csv", "id,city\n1,Oslo\n").assertRefused("--column", "id, city");
    values("a.csv", "city,city\na,b\n", "--column", "city").assertRefused("more than one column");
  }

  @Test
  void aTruncatedArchiveIsRefused() throws IOException {
    values("a.txt.gz", Arrays.copyOf(gzip(CLEAN), 40)).assertRefused("cut short");
  }

  @Test
  void badJsonIsReportedWithItsLine() throws IOException {
    values("a.jsonl", "{\"v\":\"a\"}\n{\"v\":\n").assertRefused("line 2", "JSON");
    values("a.jsonl", "{\"v\":[\"a\"]}\n", "--column", "v").assertRefused("line 1", "list");
  }

  private static Arguments form(String form, String name, String text) {
    return arguments(form, name, text.getBytes(UTF_8));
  }

  static byte[] gzip(String text) throws IOException {
    var bytes = new ByteArrayOutputStream();
    try (var out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  private Run values(String name, String text, String... options) throws IOException {
    return values(name, text.getBytes(UTF_8), options);
  }

  /** Every value of a file, shortest first. */
  private Run values(String name, byte[] bytes, String... options) throws IOException {
    Path file = Files.write(folder.resolve(name), bytes);
    List<Object> args = new ArrayList<>(List.of("search", file, "", "--radius", 99));
    args.addAll(List.of(options));
    return Run.of(args.toArray());
  }
}
