package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClusterCommandTest {
  private static final String NAMES = "malcolm\nmalcolm\nmalkolm\nwhitney\n";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"closs", "gpc"})
  void aFileAndItsIndexHaveTheSameClusters(String method) {
    Path cities = Run.ROOT.resolve("examples/data/cities.csv");
    Path index = folder.resolve("index");
    Run.of("index", cities, index, "--counts", "orders", "--bags").succeeded();
    assertEquals(
        Run.of("cluster", cities, "--counts", "orders", "--method", method).lines(),
        Run.of("cluster", index, "--method", method, "--threads", 1).lines());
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
  void wrongParametersAreRefused() {
    Run.piping(NAMES, "cluster", "-", "--method", "magic").assertRefused("--method", "CLOSS");
    Run.piping(NAMES, "cluster", "-", "--method", "closs", "-q", 1_000_000)
        .assertRefused("1000000");
  }
}
