package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Several columns, cells of several values, the numbers of clusters, and known values. */
class CleanTablesTest {
  private static final String ORDERS =
      """
      city,colours,n
      Philadelphia,purple; orange,9000
      Philadelhpia,"orange;purlpe ;;PURPLE",1
      Boston,,2
      ,purlpe,1
      """;

  @TempDir Path folder;
  private Path copy;

  @Test
  void severalColumnsAreCleanedInOneRunEachWithItsOwnSeparator() throws IOException {
    clean("a.csv", ORDERS, "--column city --column colours --counts n --split  --split ;")
        .assertRows(
            "Philadelphia|Philadelhpia|1|city",
            "purple|purlpe|2|colours",
            "purple|PURPLE|1|colours");
    assertEquals(
        ORDERS.replace("lhpia", "lphia").replace("purlpe", "purple").replace("PURPLE", "purple"),
        Files.readString(copy));
  }

  @Test
  void clusterSplitsCellsAsCleanDoes() throws IOException {
    Path file = Files.writeString(folder.resolve("a.csv"), ORDERS);
    Run.of("cluster", file, "--column", "colours", "--counts", "n", "--split", ";")
        .assertRows("purple|purlpe|2|2", "purple|PURPLE|1|6");
  }

  @Test
  void eachRowGetsTheNumberOfItsClusterWhateverTheOrderOfTheRows() throws IOException {
    String options = "--column city --column 2 --counts n --split ; --id-into c --id-into k";
    clean("a.csv", ORDERS, options).succeeded();
    List<String> numbered = Files.readAllLines(copy);
    assertEquals(
        List.of(
            "city,colours,n,c,k",
            "Philadelphia,purple; orange,9000,2,2;1",
            "Philadelphia,\"orange;purple ;;purple\",1,2,1;2;2",
            "Boston,,2,1,",
            ",purple,1,,2"),
        numbered);
    List<String> lines = new ArrayList<>(ORDERS.lines().toList());
    lines.add(1, lines.remove(3));
    clean("b.csv", String.join("\n", lines), options).succeeded();
    assertTrue(Files.readAllLines(copy).containsAll(numbered));
  }

  @Test
  void jsonLinesGetNewKeysForEachColumnAndRefuseAListInAny() throws IOException {
    String rows = "{\"a\":\"Oslo\",\"b\":7}\n{\"b\":\"Rome\",\"a\":\"oslo\"}\n{\"b\":\"rome\"}\n";
    clean("a.jsonl", rows, "--column a --column b --into x --into y --id-into i --id-into j")
        .succeeded();
    assertEquals(
        List.of(
            "{\"a\":\"Oslo\",\"b\":7,\"x\":\"Oslo\",\"y\":7,\"i\":1,\"j\":1}",
            "{\"b\":\"Rome\",\"a\":\"oslo\",\"x\":\"Oslo\",\"y\":\"Rome\",\"i\":1,\"j\":2}",
            "{\"b\":\"rome\",\"y\":\"Rome\",\"i\":null,\"j\":2}"),
        Files.readAllLines(copy));
    clean("b.jsonl", rows + "{\"b\":[1]}", "--column a --column b").assertRefused("line 4", "list");
  }

  @Test
  void eachColumnHasItsOwnDecisions() throws IOException {
    Path decisions = Run.write(folder, "d.txt", "nearmiss decisions 2", "becomes\tWA\tWashington");
    clean(
            "a.csv",
            "us,au\nWA,WA\n",
            "--column us --column au --decisions " + decisions + " --decisions ")
        .assertRows("Washington|WA|1|us");
    assertEquals("us,au\nWashington,WA\n", Files.readString(copy));
  }

  @Test
  void knownValuesStayAndDrawTheirMisspellingsInCleanAndCluster() throws IOException {
    String cities = "city,n\nPhiladelphia,9000\nPhiladelhpia,1\nMinneapolsi,1\nKÖLN,3\n";
    Path known = folder.resolve("known.txt");
    Files.writeString(
        known, "Philadelhpia\r\n\r\nMinneapolis \r\nKöln", StandardCharsets.ISO_8859_1);
    String options = "--column city --counts n --known " + known;
    clean("a.csv", cities, options).assertRefused("known.txt, line 4", "--known-encoding");
    for (String ignored : List.of("", " --ignore-case")) {
      clean("a.csv", cities, options + " --known-encoding latin1" + ignored)
          .assertRows("Köln|KÖLN|1", "Minneapolis|Minneapolsi|1");
    }
    Run.piping("Minneapolsi\n", "cluster", "-", "--known", known, "--known-encoding", "latin1")
        .assertRows("Minneapolis|Minneapolsi|1|2");
  }

  @Test
  void optionsThatDoNotFitTheColumnsAreRefused() throws IOException {
    String two = "--column city --column colours ";
    clean("a.csv", ORDERS, "--column city --column 1").assertRefused("named twice");
    clean("a.csv", ORDERS, two + "--counts colours").assertRefused("named twice");
    clean("a.csv", ORDERS, two + "--into x").assertRefused("--into once for each");
    clean("a.csv", ORDERS, two + "--into x --into X").assertRefused("one name");
    clean("a.csv", ORDERS, "--column city --id-into n").assertRefused("give --id-into a new name");
    clean("a.csv", ORDERS, two + "--split a --split b --split c").assertRefused("3 times");
    clean("a.csv", ORDERS, two + "--decisions ").assertRefused("--decisions is empty");
    clean("a.csv", ORDERS, two + "--tokens --split ;").assertRefused("--tokens");
    clean("a.csv", ORDERS, "--column city --tokens --id-into i").assertRefused("--tokens");
    clean("a.csv", ORDERS, "--column city --known " + Run.write(folder, "none.txt"))
        .assertRefused("none.txt has no values");
    Path table = Run.write(folder, "known.csv", "city,state", "Boston,MA");
    clean("a.csv", ORDERS, "--column city --known " + table)
        .assertRefused("known.csv", "--known-column");
    clean("a.csv", ORDERS, "--column city --known-column city --known " + table).succeeded();
  }

  /** Each single space parts two arguments, so that an argument can be empty. */
  private Run clean(String name, String text, String options) throws IOException {
    copy = Files.createTempDirectory(folder, "copy").resolve(name);
    List<Object> arguments =
        new ArrayList<>(List.of("clean", Files.writeString(folder.resolve(name), text), copy));
    arguments.addAll(List.of(options.split(" ", -1)));
    return Run.of(arguments.toArray());
  }
}
