package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;
import org.apache.lucene.util.CharsRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

class FilesTest {
  private static final List<String> AWKWARD =
      List.of(
          ",", "=>", "#", "\\", " ", "\"", "😀", "t", "s", "\t", "\n", "\r", "\u2028", "\uFEFF");

  private static final Decisions DECISIONS =
      Decisions.builder()
          .together("NYC", "New York")
          .together("NYC", "nyc ")
          .apart("Pittsburg", "Pittsburgh")
          .canonical("New York")
          .build();

  @Test
  void filesOfVersionOneAreRead() throws IOException {
    assertEquals(DECISIONS, decisions(fixture("decisions-1.txt")));
    Clusters clusters = clusters(fixture("clusters-1.txt"));
    assertEquals(
        List.of(
            new Cluster(
                "New York", 40, List.of(new Variant("new york ", 3, 3, Kind.SPACING_OR_CASE))),
            new Cluster("lemon", 500, List.of(new Variant("lmeon", 1, 2, Kind.TYPO)))),
        clusters.list());
    assertEquals(fixture("clusters-1.txt"), text(clusters));
  }

  @Test
  void decisionsOfVersionTwoAreReadAndOnlyOutcomesAskForIt() throws IOException {
    Decisions.Builder outcomes = Decisions.builder().apart("Pittsburg", "Pittsburgh");
    outcomes.becomes("nyc ", "NYC").becomes("NYC", "New York").keep("Tustin");
    assertEquals(outcomes.build(), decisions(fixture("decisions-2.txt")));
    StringWriter out = new StringWriter();
    outcomes.build().write(out);
    assertEquals(fixture("decisions-2.txt"), out.toString());
    out = new StringWriter();
    DECISIONS.write(out);
    assertEquals("nearmiss decisions 1", out.toString().lines().findFirst().orElseThrow());
  }

  @Test
  void outcomesThatContradictEachOtherAreRefusedByLine() {
    String chain = "nearmiss decisions 2\nbecomes\ta\tb\nbecomes\tb\tc\n";
    assertMistake("line 4: \"a\" cannot become both", () -> decisions(chain + "keep\ta"));
    assertMistake("line 4: \"c\" cannot become \"a\"", () -> decisions(chain + "becomes\tc\ta"));
  }

  @Test
  void filesAsEditorsSaveThemAreReadAlike() throws IOException {
    String saved = "\uFEFF\r\n" + fixture("decisions-1.txt").replace("\n", " \t \t\r\n\r\n");
    assertEquals(DECISIONS, decisions(saved.replace("apart\t", " Apart \t\t")));
  }

  @Test
  void anyValuesSurviveARoundTrip() throws IOException {
    for (int seed = 0; seed < 100; seed++) {
      Clusters clusters = cluster(values(new Random(seed), AWKWARD, ""));
      assertEquals(clusters, clusters(text(clusters)));
      Decisions.Builder builder = Decisions.builder();
      for (Cluster cluster : clusters.list()) {
        List<String> terms = cluster.terms();
        builder.together(terms.get(0), terms.get(1)).apart(terms.get(1), terms.get(2));
        builder.canonical(terms.get(0));
      }
      StringWriter out = new StringWriter();
      builder.build().write(out);
      assertEquals(builder.build(), decisions(out.toString()));
    }
  }

  @Test
  void mistakesAreReportedByLine() {
    String decisions = "nearmiss decisions 1\n\n";
    assertMistake("line 1: the file is empty", () -> decisions(""));
    assertMistake("line 1: this is not a decisions", () -> decisions("nearmiss clusters 1"));
    assertMistake("line 3: expected", () -> decisions(decisions + "apart a b"));
    assertMistake("line 3: a backslash", () -> decisions(decisions + "apart\ta\\\tb"));
    assertMistake(
        "line 4: \"a\" and \"c\" cannot be apart",
        () -> decisions(decisions + "together\ta\tb\tc\napart\ta\tc"));
    assertMistake(
        "line 5: \"a\" and \"b\" cannot be together",
        () -> decisions(decisions + "canonical\ta\ncanonical\tb\ntogether\ta\tb"));
    String clusters = "nearmiss clusters 1\ncluster\ta\t2\n";
    assertMistake("line 3: \"x\" is not a", () -> clusters(clusters + "cluster\tb\tx"));
    assertMistake("line 3: \"a\" is already on line 2", () -> clusters(clusters + "cluster\ta\t1"));
    assertMistake("line 3: there is no kind", () -> clusters(clusters + "variant\tb\t1\t1\todd"));
    assertMistake(
        "line 2: a variant must", () -> clusters("nearmiss clusters 1\nvariant\tb\t1\t1\ttypo"));
  }

  @Test
  void aNewerVersionIsRefusedByName() {
    assertMistake(
        "line 1: this clusters file has version 2", () -> clusters("nearmiss clusters 2"));
    assertMistake(
        "line 1: this decisions file has version 7", () -> decisions("nearmiss decisions 7"));
  }

  @Test
  void solrsParserReadsBackTheSameGroups() throws IOException, ParseException {
    for (int seed = 0; seed < 100; seed++) {
      List<String> values = values(new Random(seed), AWKWARD.subList(0, 9), "x");
      Clusters clusters = cluster(values.stream().map(String::strip).distinct().toList());
      Set<List<String>> expected = new HashSet<>();
      for (Cluster cluster : clusters.list()) {
        cluster.terms().forEach(term -> expected.add(List.of(term, cluster.canonical())));
      }
      assertEquals(expected, synonyms(clusters, new KeywordAnalyzer()));
    }
  }

  @Test
  void valuesThatAServerWouldRefuseStayOutOfTheSynonyms() throws IOException, ParseException {
    Clusters clusters = cluster(List.of("ab", "a\nb", "--", "x", "x ", "?"));
    assertEquals(
        Set.of(List.of("ab", "ab"), List.of("a\0b", "ab")),
        synonyms(clusters, new StandardAnalyzer()));
  }

  private static Set<List<String>> synonyms(Clusters clusters, Analyzer analyzer)
      throws IOException, ParseException {
    StringWriter out = new StringWriter();
    SynonymFile.write(clusters, out);
    Set<List<String>> read = new HashSet<>();
    try (analyzer) {
      new SolrSynonymParser(true, false, analyzer) {
        @Override
        public void add(CharsRef input, CharsRef output, boolean includeOriginal) {
          read.add(List.of(input.toString(), output.toString()));
        }
      }.parse(new StringReader(out.toString()));
    }
    return read;
  }

  private static List<String> values(Random random, List<String> pieces, String ending) {
    return Stream.generate(
            () ->
                random
                    .ints(1 + random.nextInt(4), 0, pieces.size())
                    .mapToObj(pieces::get)
                    .collect(Collectors.joining("", "", ending)))
        .distinct()
        .limit(12)
        .toList();
  }

  /** Each three values in a row are a cluster. */
  private static Clusters cluster(List<String> values) {
    List<Cluster> clusters = new ArrayList<>();
    for (int i = 0; i + 3 <= values.size(); i += 3) {
      List<Variant> variants =
          List.of(
              new Variant(
                  values.get(i + 1), 2, i, List.of(Kind.values()).get(i % Kind.values().length)),
              new Variant(values.get(i + 2), 0, 1, Kind.TYPO));
      clusters.add(new Cluster(values.get(i), Long.MAX_VALUE - i, variants));
    }
    return new Clusters(clusters);
  }

  private static void assertMistake(String start, Executable reading) {
    String message = assertThrows(IllegalArgumentException.class, reading).getMessage();
    assertTrue(message.startsWith(start), message);
  }

  private static String text(Clusters clusters) throws IOException {
    StringWriter out = new StringWriter();
    ClusterFile.write(clusters, out);
    return out.toString();
  }

  private static Clusters clusters(String text) throws IOException {
    return ClusterFile.read(new StringReader(text));
  }

  private static Decisions decisions(String text) throws IOException {
    return Decisions.read(new StringReader(text));
  }

  private static String fixture(String name) throws IOException {
    try (InputStream in = FilesTest.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    }
  }
}
