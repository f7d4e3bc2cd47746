package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SearchCommandTest {
  private static final String WORDS = "receive\nrelieve\nrecipe\nrecipe\ndeceive\nriver\n";

  @TempDir Path folder;

  @Test
  void theRadiusIsTwoUnlessGiven() {
    assertEquals(
        List.of(
            "query|distance|match|count",
            "recieve|1|relieve|1",
            "recieve|2|recipe|2",
            "recieve|2|receive|1"),
        Run.piping(WORDS, "search", "-", "recieve").lines());
  }

  @Test
  void noMatchIsASuccess() {
    Run.piping(WORDS, "search", "-", "xylophone").assertRows();
  }

  @Test
  void theNearestHaveNoLargestDistanceUnlessOneIsGiven() {
    Run.piping(WORDS, "search", "-", "r", "--nearest", 1).assertRows("r|4|river|1");
    Run.piping(WORDS, "search", "-", "r", "--nearest", 1, "--radius", 3).assertRows();
  }

  @Test
  void similarityIsComparedExactly() {
    Run.piping(WORDS, "search", "-", "rivet", "--similarity", "80%").assertRows("rivet|1|river|1");
    Run.piping(WORDS, "search", "-", "rivet", "--similarity", "80.001").assertRows();
  }

  @Test
  void otherDistancesCanBeChosen() {
    Run.piping(WORDS, "search", "-", "rievr", "--radius", 1, "--transpositions")
        .assertRows("rievr|1|river|1");
    Run.piping("the old mill\n", "search", "-", "the ruined mill", "--radius", 1, "--words")
        .assertRows("the ruined mill|1|the old mill|1");
    Path costs = Run.ROOT.resolve("examples/data/ocr-costs.txt");
    Run.piping("Boston\nBxston\n", "search", "-", "80st0n", "--radius", 3, "--costs", costs)
        .assertRows("80st0n|3|Boston|1");
  }

  @Test
  void aMistakeInTheCostsIsReportedByLine() throws IOException {
    Path costs = Run.write(folder, "costs.txt", "insert 2", "explode 3");
    Run.piping(WORDS, "search", "-", "a", "--costs", costs).assertRefused("costs.txt, line 2");
  }

  @Test
  void queriesComeFromTheArgumentsAndThenFromAFile() throws IOException {
    Path queries = Run.write(folder, "queries.csv", "id;word", "1;rivers", "2;", "3;recipes");
    Run.piping(
            WORDS,
            "search",
            "-",
            "@river",
            "--queries",
            queries,
            "--query-column",
            "word",
            "--radius",
            1)
        .assertRows("@river|1|river|1", "rivers|1|river|1", "recipes|1|recipe|2");
  }

  @Test
  void ignoredDifferencesCostNothingAndValuesShowAsTyped() {
    Run.piping(
            "Łódź\nLODZ\nLODZ\nlo-dz!\nlody\n",
            "search",
            "-",
            "Lódz.",
            "--radius",
            0,
            "--ignore-case",
            "--ignore-accents",
            "--ignore-punctuation")
        .assertRows("Lódz.|0|LODZ|2", "Lódz.|0|lo-dz!|1", "Lódz.|0|Łódź|1");
  }

  @Test
  void vowelSignsAreNoAccents() {
    Run.piping("कुल\nकल\n", "search", "-", "कल", "--radius", 0, "--ignore-accents")
        .assertRows("कल|0|कल|1");
  }

  @Test
  void theNearestAreChosenAmongValuesAsTyped() {
    String values = "ab\nAb\naB\nac\nAc\naC\nad\nAd\naD\nae\nae\n";
    Run.piping(values, "search", "-", "a", "--nearest", 1, "--ignore-case").assertRows("a|1|ae|2");
  }

  @Test
  void runningTextIsSplitIntoWords() {
    Run.piping(
            "The Café, the cafe.\nA café!\n",
            "search",
            "-",
            "Teh CAFE",
            "--tokens",
            "--ignore-accents",
            "--radius",
            1,
            "--transpositions")
        .assertRows("teh|1|the|1", "cafe|0|café|2", "cafe|0|cafe|1");
  }

  @Test
  void documentsAreTheMatchingRows() throws IOException {
    Path file =
        Run.write(folder, "a.csv", "id,name,match", "1,Ann,x", "2,Bob,y", "3,ANN,", "4,Ann,z");
    assertEquals(
        List.of(
            "query|distance|match|id|name|stored.match",
            "anne|1|Ann|1|Ann|x",
            "anne|1|Ann|4|Ann|z",
            "anne|1|ANN|3|ANN|"),
        Run.of("search", file, "anne", "--column", "name", "--ignore-case", "--documents").lines());
  }

  @Test
  void theColumnsOfDocumentsAreThereWithNoMatch() {
    assertEquals(
        List.of("query|distance|match|id|name"),
        Run.piping("id,name\n1,Ann\n", "search", "-", "Robert", "--column", "name", "--documents")
            .lines());
  }

  @Test
  void specialCharactersStayInTheirCell() {
    String value = "a\\b\t\"\033";
    Run.piping(value, "search", "-", "\r\n", "--nearest", 1)
        .assertRows("\\r\\n|6|a\\\\b\\t\"\033|1");
    assertEquals(
        List.of("{\"query\":\"a\",\"distance\":5,\"match\":\"a\\\\b\\t\\\"\\u001B\",\"count\":1}"),
        Run.piping(value, "search", "-", "a", "--nearest", 1, "--format", "json").lines());
  }

  @Test
  void aTerminalIsSentNoControlCharacters() {
    Run.onTerminal("\033[2J\233\n", "search", "-", "a", "--nearest", 1)
        .assertRows("a|5|\\u001b[2J\\u009b|1");
    Run.of("search", "\033[2J\n.txt", "a").assertRefused("\\u001b[2J\\u000a.txt");
  }

  @Test
  void costsGoToStandardError() {
    Run run = Run.piping(WORDS, "search", "-", "rivers", "--stats");
    run.assertRows("rivers|1|river|1");
    assertTrue(
        run.err().lines().anyMatch(line -> line.matches("distances per query: [0-9.]+")),
        run.err());
  }

  @Test
  void wrongCallsNameTheirCause() {
    Run.piping(WORDS, "search", "-", "a", "--radius", -1).assertRefused("radius", "-1");
    Run.piping(WORDS, "search", "-", "a", "--radius", "two").assertRefused("--radius", "two");
    Run.piping(WORDS, "search", "-", "a", "--nearest", 0).assertRefused("--nearest");
    Run.piping(WORDS, "search", "-", "a", "--similarity", 101).assertRefused("0 to 100");
    Run.piping(WORDS, "search", "-", "a", "--similarity", "0.85").assertRefused(" 85,", "0.85%");
    Run.piping(WORDS, "search", "-", "a", "--similarity", "0.85%").succeeded();
    Run.piping(WORDS, "search", "-", "a", "--radius", 1, "--similarity", 9)
        .assertRefused("not both");
    Run.piping(WORDS, "search", "-", "a", "--encoding", "klingon").assertRefused("klingon");
    Run.piping(WORDS, "search", "-", "a", "--radios", 1).assertRefused("--radios");
    Run.piping(WORDS, "search", "-").assertRefused("QUERY");
    Run.piping(WORDS, "search", "-", "--queries", "-").assertRefused("standard input");
    Run.of("search", folder.resolve("absent.txt"), "a").assertRefused("absent.txt does not exist");
    Run.of("serch").assertRefused("serch", "search");
    Run.of().assertRefused("search");
  }

  @Test
  void everyListedCommandHasHelp() {
    List<String> help = Run.of("--help").lines();
    List<String> commands =
        help.subList(help.indexOf("Commands:"), help.size()).stream()
            .filter(line -> line.matches("  \\w.*"))
            .map(line -> line.strip().replaceFirst(" .*", ""))
            .toList();
    assertTrue(commands.contains("search"), help.toString());
    for (String command : commands) {
      assertTrue(Run.of(command, "--help").lines().get(0).startsWith("Usage: nearmiss " + command));
    }
    assertTrue(Run.of("--version").lines().get(0).startsWith("nearmiss "));
  }
}
