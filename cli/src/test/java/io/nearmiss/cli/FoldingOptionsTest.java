package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The --ignore-* options, on files and on the indexes of each version. */
class FoldingOptionsTest {
  private static final Path FIXTURES = Run.ROOT.resolve("cli/src/test/resources/file-version-1");

  /** Written by release 0.1.0 from {@link #VALUES}, with all three options. Never rewritten. */
  private static final Path FIRST_INDEX = FIXTURES.resolve("index");

  private static final Path VALUES = FIXTURES.resolve("values.txt");

  @TempDir Path folder;

  @Test
  void cleaningKeepsPunctuationThatCarriesMeaning() throws IOException {
    String values = "15 mg\n5\nC\nONeill\n".repeat(50) + "1.5 mg\n-5\nC#\nO'Neill\n";
    Path out = folder.resolve("out");
    Run.piping(values, "clean", "-", out, "--ignore-punctuation").assertRows("ONeill|O'Neill|1");
    assertEquals(values.replace("'", ""), Files.readString(out));
  }

  @Test
  void aNewIndexAnswersByTodaysRules() {
    Path index = newIndex();
    Run.of("search", index, "15 MG", "strasse", "harbour books", "мои", "--radius", 0)
        .assertRows(
            "15 MG|0|15 mg|1",
            "strasse|0|STRAẞE|1",
            "strasse|0|Straße|1",
            "harbour books|0|Harbour\u200b Books|1",
            "мои|0|мои|1");
  }

  @Test
  void anIndexOfVersion1AnswersAsItsReleaseDid() throws IOException {
    assertEquals(
        Files.readString(FIXTURES.resolve("answers.tsv")),
        Run.of("search", FIRST_INDEX, "--queries", VALUES, "--radius", 1).succeeded().out());
  }

  @Test
  void soDoesItsEnrichedCopy() throws IOException {
    Path copy = folder.resolve("copy");
    Run.of("enrich", FIRST_INDEX, copy, "--field", "value", "--upgrade").succeeded();
    assertEquals(
        Files.readString(FIXTURES.resolve("answers.tsv")),
        Run.of("search", copy, "--queries", VALUES, "--radius", 1).succeeded().out());
  }

  @Test
  void aFileThatIsJoinedToItIsFoldedByItsRules() {
    Run.piping("c#\n", "join", "-", FIRST_INDEX, "--radius", 0).assertRows("c#|C|0", "c#|C#|0");
  }

  @Test
  void indexesThatWereFoldedByDifferentRulesAreNotJoined() {
    Run.of("join", newIndex(), FIRST_INDEX, "--radius", 0)
        .assertRefused(FIRST_INDEX + " was indexed by an older", "nearmiss index");
  }

  private Path newIndex() {
    Path index = folder.resolve("index");
    Run.of("index", VALUES, index, "--ignore-case", "--ignore-accents", "--ignore-punctuation")
        .succeeded();
    return index;
  }
}
