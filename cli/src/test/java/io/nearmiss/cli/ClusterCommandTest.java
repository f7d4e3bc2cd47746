package io.nearmiss.cli;

import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.expand.ClusterSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterCommandTest {
  private static final Path CITIES = Run.ROOT.resolve("examples/data/cities.csv");
  private static final String NAMES = "malcolm\nmalcolm\nmalkolm\nwhitney\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"guarded", "closs", "gpc"})
  void aFileAndItsIndexHaveTheSameClusters(String method) {
    Path index = folder.resolve("index");
    Run.of("index", CITIES, index, "--counts", "orders", "--bags").succeeded();
    assertEquals(
        Run.of("cluster", CITIES, "--counts", "orders", "--method", method).lines(),
        Run.of("cluster", index, "--method", method, "--threads", 1).lines());
  }

  @Test
  void aDecisionAboutAValueThatDoesNotOccurIsReportedAsTyped() throws IOException {
    Path decisions =
        Run.write(folder, "d.txt", "nearmiss decisions 1", "together\tMalcom\tMALCOLM ");
    Run run = Run.piping(NAMES, "cluster", "-", "--ignore-case", "--decisions", decisions);
    assertEquals(0, run.status());
    assertTrue(run.err().endsWith("values that do not occur: \"Malcom\"\n"), run.err());
  }

  @Test
  void aHugePageLeavesOutTheWorkThatGrowsWithTheSquareOfTheValues() {
    String values = IntStream.range(0, 250_001).mapToObj(i -> i + "\n").collect(joining());
    Run run = Run.piping(values, "cluster", "-", "--format", "html");
    assertEquals(0, run.status());
    assertTrue(run.err().contains("--kinds all includes them"), run.err());
  }

  @Test
  void eachVariantHasARow() {
    assertEquals(
        List.of("canonical|variant|count|distance", "malcolm|malkolm|1|1"),
        Run.piping(NAMES, "cluster", "-", "--method", "closs").lines());
  }

  @Test
  void valuesShowAsTypedWhenDifferencesAreIgnored() {
    Run.piping(
            "Malcolm\nMalcolm\nMALCOLM\nMalkolm\nWhitney\nwhitney\n",
            "cluster",
            "-",
            "--method",
            "closs",
            "--ignore-case")
        .assertRows("Malcolm|MALCOLM|1|0", "Malcolm|Malkolm|1|1", "Whitney|whitney|1|0");
  }

  @Test
  void aFileAndItsIndexAreCountedAlikeUnderEveryRule() throws IOException {
    Path text = Run.write(folder, "a.tsv", "t\tn", "Lemon lemon tart\t500", "lmeon Tárt tart\t1");
    for (String rule : List.of("--tokens", "--ignore-case", "--ignore-accents")) {
      Path index = folder.resolve(rule);
      Run.of("index", text, index, "--counts", "n", "--ignore-punctuation", rule).succeeded();
      assertEquals(
          withoutNextCommand(Run.of("cluster", index, "--format", "html")),
          withoutNextCommand(
              Run.of(
                  "cluster",
                  text,
                  "--counts",
                  "n",
                  "--ignore-punctuation",
                  rule,
                  "--format",
                  "html")));
    }
  }

  /** A page shows the command that follows it, which names its source. */
  private static String withoutNextCommand(Run page) {
    return page.succeeded().out().replaceFirst("\"command\":\"[^\"]*\"", "");
  }

  @Test
  void theThresholdTradesPrecisionForRecall() {
    int usual = cities("--threshold", 14).rows().size();
    assertTrue(cities("--threshold", 30).rows().size() < usual);
    assertTrue(cities("--threshold", 5).rows().size() > usual);
  }

  @Test
  void aLowerErrorRateMergesLess() {
    assertTrue(cities("--error-rate", 0.001).rows().size() < cities().rows().size());
    cities("--error-rate", 5).assertRefused("at most 0.5");
    cities("--error-rate", 0.1, "--threshold", 14).assertRefused("not both");
    cities("--error-rate", 0.1, "--method", "closs").assertRefused("guarded");
  }

  @Test
  void suggestionsAreAcceptedFromAConfidence() {
    String krakow = "Kraków|Krakow|37|1";
    assertTrue(cities("--accept", "all", "--min-confidence", 0.9).rows().contains(krakow));
    assertFalse(cities("--accept", "all", "--min-confidence", 0.95).rows().contains(krakow));
    cities("--min-confidence", 80).assertRefused("from 0 to 1");
  }

  @Test
  void suggestionsAreAppliedOnlyOnRequest() {
    String krakow = "Kraków|Krakow|37|1";
    assertFalse(cities().rows().contains(krakow));
    assertTrue(cities("--accept", "punctuation").rows().contains(krakow));
    cities("--suggestions", "--kinds", "punctuation")
        .assertRows(
            krakow + "|punctuation|they differ only in punctuation, spacing or accents|0.90");
    cities("--suggestions", "--kinds", "punctuation", "--accept", "all").assertRows();
  }

  @Test
  void flatCountsNameTheSuggestionsThatNeedNone() {
    Run flat = Run.piping("malcolm\nmalkolm\nwhitney\n", "cluster", "-");
    flat.assertRows();
    assertTrue(flat.err().contains("similar and shortened"), flat.err());
    assertEquals("", cities().err());
  }

  @Test
  void jsonHasAnObjectForEachVariant() {
    assertEquals(
        List.of("{\"canonical\":\"malcolm\",\"variant\":\"malkolm\",\"count\":1,\"distance\":1}"),
        Run.piping(NAMES, "cluster", "-", "--method", "closs", "--format", "json").lines());
  }

  @Test
  void theSavedFileLoadsAndIsNeverOverwritten() throws IOException {
    Path saved = folder.resolve("clusters.txt");
    assertEquals("", cities("--format", "clusters", "--output", saved).succeeded().out());
    assertEquals("Amsterdam", ClusterSource.watching(saved).current().canonical("Amstredam"));
    String before = Files.readString(saved);
    cities("--output", saved).assertRefused("clusters.txt exists");
    assertEquals(before, Files.readString(saved));
    cities("--output", folder.resolve("no/such")).assertRefused("directory");
  }

  @ParameterizedTest
  @ValueSource(strings = {"tsv", "json", "clusters", "synonyms", "html"})
  void noFormatSendsAControlCharacterToATerminal(String format) {
    Run run = Run.onTerminal("a\033b\233\nA\033b\233\n", "cluster", "-", "--format", format);
    assertTrue(run.succeeded().out().toLowerCase(Locale.ROOT).contains("\\u001bb\\u009b"));
    assertFalse(run.out().contains("\033") || run.out().contains("\233"));
  }

  @Test
  void decisionsAreAboutValuesAsTypedWhenDifferencesAreIgnored() throws IOException {
    String input = "NYC\nnyc\nNew York\nNEW YORK\nNEW YORK\n";
    Path agreed = decisions("together\tNYC\tNew York", "canonical\tNew York");
    Run.piping(input, "cluster", "-", "--ignore-case", "--decisions", agreed)
        .assertRows("New York|NEW YORK|2|0", "New York|NYC|1|6", "New York|nyc|1|6");
    Run.piping(input, "cluster", "-", "--ignore-case", "--decisions", decisions("apart\tNYC\tnyc"))
        .assertRefused("apart NYC nyc", "--ignore-case");
  }

  @Test
  void aCanonicalValueHasNoStraySpacesWhenDifferencesAreIgnored() {
    Run.piping("Oslo \nOslo \n OSLO\n", "cluster", "-", "--ignore-case")
        .assertRows("Oslo|Oslo |2|1", "Oslo| OSLO|1|1");
  }

  @Test
  void aDecisionMayHaveDecomposedAccents() throws IOException {
    Path file = decisions("together\tKrakow\tKrako\u0301w");
    assertTrue(cities("--decisions", file).rows().contains("Kraków|Krakow|37|1"));
  }

  @Test
  void spacesThatAnEditorLeftAtALinesEndAreNoPartOfADecision() throws IOException {
    Path file = decisions("together\tKrakow\tKraków  ", "canonical\tKrakow ");
    assertTrue(cities("--decisions", file).rows().contains("Krakow|Kraków|455|1"));
  }

  @Test
  void aMistakeInTheDecisionsIsReportedByFileAndLine() throws IOException {
    cities("--decisions", decisions("together\ta\tb", "apart\tb\ta"))
        .assertRefused("decisions.txt, line 3");
    cities("--decisions", folder.resolve("gone.txt")).assertRefused("gone.txt does not exist");
  }

  private Path decisions(String... rows) throws IOException {
    return Run.write(folder, "decisions.txt", "nearmiss decisions 1", String.join("\n", rows));
  }

  private static Run cities(Object... options) {
    Stream<Object> call = Stream.of("cluster", CITIES, "--counts", "orders");
    return Run.of(Stream.concat(call, Stream.of(options)).toArray());
  }

  @Test
  void wrongParametersAreRefused() {
    cities("--accept", "typo").assertRefused("--accept", "likely-typo");
    cities("--accept", "all", "--method", "closs").assertRefused("--accept", "guarded");
    cities("--threshold", "NaN").assertRefused("threshold");
    cities("--threads", 0).assertRefused("threads");
    cities("--kinds", "similar").assertRefused("--suggestions");
    cities("--suggestions", "--format", "synonyms").assertRefused("--accept");
    Run.piping(NAMES, "cluster", "-", "--method", "magic").assertRefused("--method", "CLOSS");
    Run.piping(NAMES, "cluster", "-", "--method", "closs", "-q", 1_000_000)
        .assertRefused("1000000");
  }
}
