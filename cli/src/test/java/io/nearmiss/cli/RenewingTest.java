package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands do with side-cars that release 0.1.0 wrote. */
class RenewingTest {
  private static final Path FIXTURES = Run.ROOT.resolve("cli/src/test/resources/file-version-1");
  private static final Path OLD = FIXTURES.resolve("index");
  private static final String NOTE = "renew it with nearmiss enrich";

  @TempDir Path folder;

  @Test
  void aSearchAndInfoSayThatADIndexIsNotUsed() {
    assertTrue(Run.of("info", OLD).succeeded().err().contains(NOTE));
    assertTrue(search(OLD).err().contains(NOTE));
  }

  @Test
  void enrichWithoutAFieldRenewsIt() {
    Path copy = folder.resolve("copy");
    Run.of("enrich", OLD, copy, "--upgrade").succeeded();
    assertFalse(search(copy).err().contains(NOTE));
    assertEquals(search(OLD).out(), search(copy).out());
  }

  @Test
  void everyKindOfSectionIsKept() {
    Path index = folder.resolve("index");
    Path copy = folder.resolve("copy");
    Run.of("index", FIXTURES.resolve("values.txt"), index, "--words", "--bags", "--match")
        .succeeded();
    Run.of("enrich", index, copy).succeeded();
    assertEquals(Run.of("info", index).succeeded().out(), Run.of("info", copy).succeeded().out());
  }

  @Test
  void aFieldIsNeededToAddAnything() {
    Path stock = folder.resolve("stock");
    Run.of("strip", OLD, stock, "--upgrade").succeeded();
    Run.of("enrich", stock, folder.resolve("copy")).assertRefused("--field");
    for (String option : List.of("--words", "--layout=compact", "--stored-into=whole")) {
      Run.of("enrich", OLD, folder.resolve("copy"), option).assertRefused("--field");
    }
  }

  private static Run search(Path index) {
    return Run.of("search", index, "--queries", FIXTURES.resolve("values.txt"), "--radius", 1)
        .succeeded();
  }
}
