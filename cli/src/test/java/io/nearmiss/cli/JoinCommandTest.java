package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JoinCommandTest {
  @TempDir Path folder;

  @Test
  void eachPairOfDistinctValuesComesOnce() {
    assertEquals(
        List.of("left|right|distance", "cold|cord|1", "cord|word|1"),
        Run.piping("word\ncold\ncord\ncold\n", "join", "-", "--radius", 1).lines());
  }

  @Test
  void valuesThatDifferOnlyInWhatIsIgnoredAreAPair() {
    Run.piping("Oslo\nOSLO\nOSLO\nOslp\n", "join", "-", "--radius", 1, "--ignore-case")
        .assertRows("OSLO|Oslo|0", "OSLO|Oslp|1", "Oslo|Oslp|1");
  }

  @Test
  void carriedColumnsMakePairsOfRows() throws IOException {
    Path file = Run.write(folder, "a.csv", "id,name", "1,Ann", "2,Anne", "3,Ann", "4,Bob");
    assertEquals(
        List.of(
            "left|right|distance|left.id|right.id",
            "Ann|Ann|0|1|3",
            "Ann|Anne|1|1|2",
            "Ann|Anne|1|3|2"),
        Run.of("join", file, "--column", "name", "--carry", "ID", "--radius", 1).lines());
  }

  @Test
  void eachSideNamesItsOwnColumns() throws IOException {
    Path staff = Run.write(folder, "staff.csv", "id,name", "7,Jon Smith", "8,Eve");
    Path listed = Run.write(folder, "listed.tsv", "alias\tlist", "John Smith\tred");
    assertEquals(
        List.of(
            "{\"left\":\"Jon Smith\",\"right\":\"John Smith\",\"distance\":1,\"left.id\":\"7\",\"right.list\":\"red\"}"),
        Run.of(
                "join",
                staff,
                listed,
                "--left-column",
                "name",
                "--right-column",
                "alias",
                "--left-carry",
                1,
                "--right-carry",
                "list",
                "--similarity",
                90,
                "--format",
                "json")
            .lines());
  }

  @Test
  void aPlainListJoinsATableOnEitherSide() throws IOException {
    Path table = Run.write(folder, "a.csv", "id,name", "1,Ann");
    Path list = Run.write(folder, "b.txt", "Anne");
    Run.of("join", table, list, "--column", "name", "--radius", 1).assertRows("Ann|Anne|1");
    Run.of("join", list, table, "--column", "name", "--radius", 1).assertRows("Anne|Ann|1");
  }

  @Test
  void aFileIsReadByTheRulesOfTheIndexThatItIsJoinedWith() throws IOException {
    Path index = folder.resolve("index");
    Run.piping("Oslo\n", "index", "-", index, "--ignore-case").succeeded();
    Run.piping("OSLO\n", "join", "-", index, "--radius", 0).assertRows("OSLO|Oslo|0");
    Run.piping("OSLO\n", "join", index, "-", "--radius", 0).assertRows("Oslo|OSLO|0");

    Path exact = folder.resolve("exact");
    Run.piping("Oslo\n", "index", "-", exact).succeeded();
    Run.of("join", index, exact, "--radius", 0).assertRefused("--ignore-case", "same options");
  }

  @Test
  void wrongCallsNameTheirCause() {
    Run.piping("a\n", "join", "-").assertRefused("--radius", "--similarity");
    Run.piping("a\n", "join", "-", "-", "--radius", 1).assertRefused("standard input");
    Run.piping("a\n", "join", "-", "--radius", 1, "--carry", "id").assertRefused("no field \"id\"");
  }
}
