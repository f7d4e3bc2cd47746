package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MatchCommandTest {
  @TempDir Path dir;
  private Path orders;
  private Path customers;

  @BeforeEach
  void writeTables() throws IOException {
    orders =
        Run.write(
            dir,
            "orders.csv",
            "id,name,postcode",
            "a,Marta Lindqvist,LS1 4AB",
            "b,Quentin Zaragoza,",
            "c,,YO1 7HH",
            "d,Ann Lee,yo17hh");
    customers =
        Run.write(
            dir,
            "customers.csv",
            "id,name,postcode",
            "1,Marta Lindgren,LS1 4AB",
            "2,\"Lindqvist, Marta\",LS1 4AB",
            "3,Ann Lee,LS1 4AB",
            "4,Ann Lee,YO1 7HH");
  }

  /** The rows without their scores and confidences. */
  private static List<String> pairs(Run run) {
    return run.rows().stream().map(row -> row.replaceAll("\\|[01]\\.\\d{3}", "|")).toList();
  }

  private static void assertPairs(Run run, String... expected) {
    assertEquals(List.of(expected), pairs(run));
  }

  private Run match(Object... options) {
    List<Object> args = new ArrayList<>(List.of("match", orders, customers));
    args.addAll(List.of(options));
    return Run.of(args.toArray());
  }

  private void assertMatches(String left, String... right) throws IOException {
    assertPairs(
        Run.piping(left, "match", "-", Run.write(dir, "list.txt", right)),
        left + "|" + right[0] + "||");
  }

  @Test
  void theCasesThatOtherToolsGetWrongAreRight() throws IOException {
    assertMatches("Marta Lindqvist", "Lindqvist, Marta", "Marta Lindgren");
    assertMatches("Walton", "Walton", "Dalton", "Malton");
    assertMatches("BRAMBEL BAKERY", "CARD 4417 BRAMBLE BAKERY LEEDS", "SHELL 1182");
    assertMatches("J. R. Okafor", "Joseph Okafor", "Elm Boulevard");
    assertMatches("Elm Blvd", "Elm Boulevard", "Joseph Okafor");
  }

  @Test
  void everyLeftRowHasOneLineInOrder() {
    Run run = match("--column", "name", "--carry", "id");
    assertEquals("left|right|score|confidence|left.id|right.id", run.lines().get(0));
    assertPairs(
        run,
        "Marta Lindqvist|Lindqvist, Marta|||a|2",
        "Quentin Zaragoza||||b|",
        "||||c|",
        "Ann Lee|Ann Lee|||d|3");
    assertTrue(run.err().contains("For 1 of them, several right rows are equal"), run.err());
    assertEquals(
        "Of 4 rows, 2 matched, 0 doubtful and 2 unmatched.",
        match("--column", "name").err().strip());
  }

  @Test
  void theSummaryStaysTrueUnderOtherOptions() throws IOException {
    Path right = Run.write(dir, "smiths.txt", "John Smith", "Jane Smith");
    assertPairs(Run.piping("J Smith", "match", "-", right, "--best", 1), "J Smith|||");
    assertEquals(
        "Of 1 rows, 0 matched, 1 doubtful and 0 unmatched.",
        Run.piping("J Smith", "match", "-", right, "--best", 2).err().strip());
    assertEquals(
        "Of 2 rows, 1 matched, 1 doubtful and 0 unmatched.",
        Run.piping("John Smith\nJohn Smith", "match", "-", right, "--one-to-one").err().strip());
  }

  @Test
  void aSecondColumnPicksAmongEqualNames() {
    for (String option : List.of("--column", "--equal", "--equal-or-empty")) {
      Run run = match("--column", "name", option, "postcode", "--right-carry", "id");
      assertEquals("Ann Lee | yo17hh|Ann Lee | YO1 7HH|||4", pairs(run).get(3));
    }
  }

  @Test
  void aCopysMatchHasOnlyTheComparedColumns() throws IOException {
    Path copy = dir.resolve("copy.csv");
    match("--column", "name", "--equal", "postcode", "--output", copy);
    String line = Files.readAllLines(copy).get(4);
    assertTrue(line.startsWith("d,Ann Lee,yo17hh,Ann Lee,1.000,"), line);
  }

  @Test
  void anEmptyCellFailsOnlyAStrictEquality() throws IOException {
    orders = Run.write(dir, "zip.csv", "who,zip", "Marta Lindgren,");
    assertPairs(
        match("--left-column", "who", "--right-column", "name", "--equal", "zip=postcode"),
        "Marta Lindgren | |||");
    assertPairs(
        match("--left-column", "1", "--right-column", "2", "--equal-or-empty", "zip=postcode"),
        "Marta Lindgren | |Marta Lindgren | LS1 4AB||");
  }

  @Test
  void severalColumnsMayBeMatchedWithOne() throws IOException {
    orders = Run.write(dir, "split.csv", "surname,given", "Lindgren,Marta");
    assertPairs(
        match("--left-column", "given", "--left-column", "surname", "--right-column", "name"),
        "Marta | Lindgren|Marta Lindgren||");
    assertPairs(
        Run.piping("Marta Lindgren", "match", "-", orders, "--column", "1", "--column", "2"),
        "Marta Lindgren|Lindgren Marta||");
  }

  @Test
  void aTieIsDoubtfulUntilTheThresholdIsLowered() throws IOException {
    Path right = Run.write(dir, "smiths.txt", "John Smith", "Jane Smith");
    Run run = Run.piping("J Smith", "match", "-", right);
    assertPairs(run, "J Smith|||");
    assertTrue(run.err().contains("0 matched, 1 doubtful"), run.err());
    assertEquals(
        1, Run.piping("J Smith", "match", "-", right, "--min-confidence", 0).rows().size());
    assertEquals(2, Run.piping("J Smith", "match", "-", right, "--best", 5).rows().size());
  }

  @Test
  void oneToOneGivesEachRightRowOnce() throws IOException {
    orders = Run.write(dir, "twice.txt", "Anne Lee", "Ann Lee", "Ann Lee");
    assertPairs(
        match("--column", "name", "--right-carry", "id", "--one-to-one"),
        "Anne Lee||||",
        "Ann Lee|Ann Lee|||3",
        "Ann Lee|Ann Lee|||4");
  }

  @Test
  void aWantedPrecisionStandsForAThreshold() {
    assertPairs(
        match("--column", "name", "--precision", 1),
        "Marta Lindqvist|||",
        "Quentin Zaragoza|||",
        "|||",
        "Ann Lee|||");
    assertEquals(
        match("--column", "name").rows(), match("--column", "name", "--precision", 0.9).rows());
  }

  @Test
  void jsonHasNumbersNullsAndExplanations() {
    List<String> lines = match("--column", "name", "--format", "json", "--explain").lines();
    assertTrue(lines.get(3).contains("\"score\":1.000,\"confidence\":0.9"), lines.get(3));
    assertTrue(lines.get(3).endsWith("\"why\":\"ann = ann; lee = lee\"}"), lines.get(3));
    assertTrue(lines.get(1).contains("\"right\":null"), lines.get(1));
  }

  @Test
  void theLeftTableIsWrittenBackWithItsMatches() throws IOException {
    String text = "Orders\r\nname;note\r\nJosé Peña;\"a;b\"\r\nNobody\r\n";
    orders = Files.write(dir.resolve("latin.csv"), text.getBytes(ISO_8859_1));
    customers = Run.write(dir, "safe.csv", "name,tag", "José Peña,=1+2");
    Path copy = dir.resolve("copy.csv");
    Run run =
        match("--column", "name", "--right-carry", "tag", "--encoding", "latin1", "--output", copy);
    assertEquals(List.of(), run.lines());
    assertEquals(
        """
        Orders\r
        name;note;match;match_score;match_confidence;match.tag\r
        José Peña;"a;b";José Peña;1.000;C;'=1+2\r
        Nobody;;;;;\r
        """,
        Files.readString(copy, ISO_8859_1).replaceAll("0\\.9\\d\\d", "C"));
    match("--column", "name", "--output", copy).assertRefused("exists");
  }

  @Test
  void jsonLinesFromAPipeAreWrittenBackToo() throws IOException {
    Path copy = dir.resolve("copy.jsonl");
    Run.piping(
            "{\"name\":\"Zed\"}\n",
            "match",
            "-",
            customers,
            "--file-type",
            "jsonl",
            "--column",
            "name",
            "--output",
            copy,
            "--into",
            "m")
        .succeeded();
    assertEquals(
        "{\"name\":\"Zed\",\"m\":null,\"m_score\":null,\"m_confidence\":null}\n",
        Files.readString(copy));
  }

  @Test
  void indexesGiveWhatTheirFilesDo() {
    Path plain = dir.resolve("plain");
    Path folded = dir.resolve("folded");
    Run.of("index", customers, plain, "--column", "name", "--match").succeeded();
    Run.of("index", customers, folded, "--column", "name", "--ignore-case").succeeded();
    Path file = customers;
    for (Object[] options :
        new Object[][] {
          {"--column", "name", "--carry", "id"},
          {"--column", "postcode", "--carry", "id"},
          {"--column", "name", "--equal", "postcode", "--carry", "id"}
        }) {
      Path left = orders;
      for (Path index : List.of(plain, folded)) {
        customers = file;
        orders = left;
        List<String> expected = match(options).lines();
        customers = index;
        assertEquals(expected, match(options).lines());
        customers = left;
        orders = file;
        expected = match(options).lines();
        orders = index;
        assertEquals(expected, match(options).lines());
      }
      orders = left;
    }
  }

  @Test
  void anAnalysedFieldIsMatchedByItsStoredText() throws IOException {
    Path index = dir.resolve("other");
    try (Directory directory = FSDirectory.open(index);
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (String name : List.of("Lee, Ann", "Ann Lee", "Bob Ray")) {
        writer.addDocument(
            List.of(
                new TextField("who", name, Field.Store.YES),
                new StringField("key", name, Field.Store.NO)));
      }
      writer.deleteDocuments(new Term("key", "Ann Lee"));
    }
    assertEquals(
        "Ann Lee|Lee, Ann||",
        pairs(Run.of("match", orders, index, "--column", "name", "--field", "who")).get(3));
    assertPairs(
        Run.of("match", index, customers, "--column", "name", "--field", "key"),
        "Lee, Ann|Ann Lee||",
        "Bob Ray|||");
  }

  @Test
  void threadsAndChunksChangeNothing() throws IOException {
    orders =
        Files.write(
            dir.resolve("many.txt"), IntStream.range(0, 4500).mapToObj(i -> "unit " + i).toList());
    customers = Run.write(dir, "few.txt", "Unit 7", "Unit 4400");
    List<String> rows = match("--threads", 3).rows();
    assertEquals(match("--threads", 1).rows(), rows);
    assertEquals(4500, rows.size());
    assertTrue(rows.get(4400).startsWith("unit 4400|Unit 4400|1.000"), rows.get(4400));
  }

  @Test
  void emptySidesMatchNothing() throws IOException {
    Path empty = Run.write(dir, "empty.csv");
    assertPairs(Run.of("match", empty, customers, "--column", "name", "--carry", "id"));
    assertEquals(
        4, Run.of("match", orders, empty, "--column", "name", "--carry", "id").rows().size());
  }

  @Test
  void aWrongCallIsRefusedByName() throws IOException {
    match().assertRefused("several columns", "--column");
    match("--column", "name", "--equal", "zip").assertRefused("no column \"zip\"");
    match("--min-confidence", 85).assertRefused("--min-confidence must be from 0 to 1");
    match("--min-confidence", 0, "--precision", 0.9).assertRefused("not both");
    match("--best", 3, "--one-to-one").assertRefused("leave out --best");
    match("--into", "m").assertRefused("--output");
    Run.of("match", "-", "-").assertRefused("named twice");
    Path copy = dir.resolve("copy.csv");
    match("--column", "name", "--output", copy, "--into", "id").assertRefused("--into");
    match("--column", "name", "--output", copy, "--format", "json").assertRefused("--format");
    match("--column", "name", "--sheet", "Customers").assertRefused("--right-sheet");
    assertFalse(Files.exists(copy));
    customers = Run.write(dir, "long.txt", "a", "b".repeat(40_000));
    match("--column", "name").assertRefused("line 2", "32,766 bytes");
  }
}
