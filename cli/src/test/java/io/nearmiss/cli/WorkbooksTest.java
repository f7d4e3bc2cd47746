package io.nearmiss.cli;

import static io.nearmiss.cli.TestWorkbook.row;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WorkbooksTest {
  private static final Path FIXTURES = Run.ROOT.resolve("cli/src/test/resources/workbooks");

  /**
   * Saved by LibreOffice 7.4, as is the CSV. It has a title, empty rows, numbers and dates in many
   * formats, booleans and formulas, and also an empty sheet and a hidden one.
   */
  private static final Path BOOK = FIXTURES.resolve("formats.xlsx");

  private static final Path CSV = FIXTURES.resolve("formats.csv");

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "search FILE x --radius 99 --column value --counts n",
        "search FILE x --radius 99 --column 1 --documents",
        "search FILE --queries FILE --column value",
        "join FILE FILE --column value --carry kind --radius 2",
        "cluster FILE --column value --method closs",
        "explain FILE 42 --column value"
      })
  void aSheetGivesWhatItsCsvGives(String command) {
    assertEquals(run(command, CSV).lines(), run(command, BOOK).lines());
  }

  @Test
  void soDoesItsIndex() {
    Path index = folder.resolve("index");
    Run.of("index", BOOK, index, "--column", "value").succeeded();
    String search = "search FILE x --radius 99 --column value --documents";
    assertEquals(run(search, CSV).lines(), run(search, index).lines());
  }

  @Test
  void cleanWritesTheSheetAsCsvEvenFromAPipe() throws IOException {
    Path out = folder.resolve("out.csv");
    Run.reading(Files.newInputStream(BOOK), "clean", "-", out, "--column", "kind").succeeded();
    assertEquals("\uFEFF" + Files.readString(CSV), Files.readString(out).replace("\r\n", "\n"));
    Path book = folder.resolve("out.xlsx");
    Run.of("clean", BOOK, book, "--column", "kind").assertRefused("out.xlsx", "CSV");
    assertFalse(Files.exists(book));
  }

  @Test
  void textThatLooksLikeAFormulaStaysTextInTheCopy() throws IOException {
    Path book = book(row("v"), row("=1+2"), row("@SUM(A1)"), row("+44 (0) 20"), row("-5 mg"));
    Path out = folder.resolve("out.csv");
    Run.of("clean", book, out).succeeded();
    assertEquals(
        List.of("\uFEFFv", "'=1+2", "'@SUM(A1)", "+44 (0) 20", "-5 mg"), Files.readAllLines(out));
    Run.of("search", book, "=1+2", "--radius", 0).assertRows("=1+2|0|=1+2|1");
  }

  @Test
  void eachOfTwoFilesHasItsOwnSheet() throws IOException {
    Path book =
        new TestWorkbook()
            .sheet("2", row("name"), row("Anna"))
            .sheet("Later years", row("name"), row("Anne"))
            .write(folder.resolve("a.xlsx"));
    Run.of("search", book, "a").assertRefused("--sheet", "2, Later years");
    Run.of("search", book, "a", "--sheet", "3").assertRefused("no sheet \"3\"", "Later years");
    Run.of("join", book, book, "--radius", 1, "--sheet", 1).assertRefused("--right-sheet");
    Run.of("join", book, book, "--radius", 1, "--sheet", 2, "--right-sheet", "later years")
        .assertRows("Anna|Anne|1");
    Run.of("search", book, "--sheet", "Later years", "--queries", book, "--query-sheet", 1)
        .assertRows("Anna|1|Anne|1");
    Run.of("search", CSV, "a", "--sheet", 1).assertRefused("no workbook", "--sheet");
  }

  @Test
  void theOnlySheetThatHasTheColumnNeedsNoName() throws IOException {
    Path book =
        new TestWorkbook()
            .sheet("Read me", row("Each name is a customer's"))
            .sheet("Customers", row("id", "Name"), row("1", "Anna"))
            .sheet("Orders", row("id", "sum"))
            .write(folder.resolve("a.xlsx"));
    Run.of("search", book, "Anne", "--column", "name").assertRows("Anne|1|Anna|1");
    Run.of("search", book, "1", "--column", "id").assertRefused("--sheet: Customers, Orders");
  }

  @Test
  void optionsAboutTextDoNotSpoilASheet() throws IOException {
    Run.of(
            "search",
            book(row("v"), row("é;a, b")),
            "",
            "--radius",
            9,
            "--no-quotes",
            "--encoding",
            "latin1")
        .assertRows("|6|é;a, b|1");
  }

  @Test
  void aDateInTheReadersOwnStyleIsWrittenAsIsoInEitherCalendar() throws IOException {
    String dates = "<row><c s='0'><v>45293</v></c></row><row><c s='1'><v>45293.5</v></c></row>";
    TestWorkbook book = new TestWorkbook().style(14).style(22).sheet("a", row("v"), dates);
    Run.of("search", book.write(folder.resolve("a.xlsx")), "", "--radius", 99)
        .assertRows("|10|2024-01-02|1", "|16|2024-01-02 12:00|1");
    book.settings("<workbookPr date1904='1'/>");
    Run.of("search", book.write(folder.resolve("b.xlsx")), "", "--radius", 10)
        .assertRows("|10|2028-01-03|1");
  }

  @Test
  void aFormulaWithoutItsResultIsRefused() throws IOException {
    Run.of("search", book(row("v"), "<row r='2'><c r='A2'><f>1+2</f></c></row>"), "a")
        .assertRefused("cell A2", "formula", "save");
    Path uncalculated =
        new TestWorkbook()
            .settings("<calcPr fullCalcOnLoad=\"1\"/>")
            .sheet("a", row("v"), "<row r='2'><c r='A2'><f>1+2</f><v/></c></row>")
            .write(folder.resolve("b.xlsx"));
    Run.of("search", uncalculated, "a").assertRefused("cell A2", "formula");
  }

  @Test
  void aLongColumnOfArrayFormulasGivesTheirResults() throws IOException {
    String lookup =
        "<row><c t='str'><f t='array' ref='A%d'>XLOOKUP(B1,C:C,D:D)</f><v>cat</v></c></row>";
    String[] rows =
        IntStream.rangeClosed(1, 50_000).mapToObj(lookup::formatted).toArray(String[]::new);
    Run.of("search", book(rows), "cut", "--no-header").assertRows("cut|1|cat|50000");
  }

  @Test
  void anEmptyWorkbookHasNoValues() throws IOException {
    Run.of("search", book(), "a", "--column", "name").assertRows();
  }

  @Test
  void aStrayCellInTheFarCornerIsRefused() throws IOException {
    Path book = book(row("v"), "<row r='1048576'><c r='XFD1048576'><v>1</v></c></row>");
    Run.of("search", book, "a").assertRefused("XFD1048576", "500,000,000 cells");
  }

  @Test
  void rowsAreStreamedThroughASmallHeap() throws Exception {
    String rows = row("x".repeat(2000), "cat").repeat(25_000);
    Path book = book(row("note", "v"), rows, row("", "dog"));
    Run run = Run.finish(Run.process("24m", "search", book, "dig", "--column", "v").start());
    run.assertRows("dig|1|dog|1");
  }

  @Test
  void moreSharedTextThanTheHeapHoldsIsRefusedAtOnce() throws Exception {
    Path book =
        new TestWorkbook()
            .sharedStrings(("<si><t>" + "x".repeat(1000) + "</t></si>").repeat(20_000))
            .sheet("a", "<row><c t='s'><v>19999</v></c></row>")
            .write(folder.resolve("a.xlsx"));
    Run.finish(Run.process("24m", "search", book, "a").start()).assertRefused("heap", "CSV");
  }

  @Test
  void aDamagedWorkbookIsRefusedByName() throws IOException {
    Path cut =
        Files.write(folder.resolve("cut.xlsx"), Arrays.copyOf(Files.readAllBytes(BOOK), 3000));
    Run.of("search", cut, "a").assertRefused("cut.xlsx", "cut short");
    Run.of("search", book(row("v"), "<row><c><v>one</v></c></row>"), "a")
        .assertRefused("a.xlsx", "damaged");
  }

  @Test
  void otherBinaryFilesAreRefusedForWhatTheyAre() throws IOException {
    Run.of("search", binary("a.xls", "\320\317\21\340"), "a").assertRefused("old .xls", ".xlsx");
    Run.of("search", binary("a.parquet", "\377"), "a").assertRefused("Parquet", "CSV");
    Run.of("search", binary("part-0", "PAR1\25\377"), "a").assertRefused("Parquet");
    Run.of("search", binary("genes", "PAR1\n"), "PAR2").assertRows("PAR2|1|PAR1|1");
    Path archive = folder.resolve("a.ods");
    try (var zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      zip.putNextEntry(new ZipEntry("content.xml"));
    }
    Run.of("search", archive, "a").assertRefused("no .xlsx workbook");
  }

  private Path binary(String name, String bytes) throws IOException {
    return Files.writeString(folder.resolve(name), bytes, ISO_8859_1);
  }

  private Path book(String... rows) throws IOException {
    return new TestWorkbook().sheet("Sheet1", rows).write(folder.resolve("a.xlsx"));
  }

  private static Run run(String command, Path file) {
    List<String> words = new ArrayList<>(List.of(command.split(" ")));
    words.replaceAll(word -> word.equals("FILE") ? file.toString() : word);
    return Run.of(words.toArray());
  }
}
