package io.nearmiss.examples.existing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExistingCatalogueTest {
  @Test
  void itSearchesEnrichesAndStripsAStockIndex(@TempDir Path folder) throws IOException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    ExistingCatalogue.run(folder, new PrintStream(printed, true, UTF_8));
    assertEquals(
        List.of(
            "[Neighbor[term=kettle, distance=0, count=1], Neighbor[term=kettel, distance=2, count=1]]",
            "[Neighbor[term=Hearth & Home, distance=1, count=1]]",
            "1",
            "2",
            "warm: true",
            "2",
            "Result[documents=3, skippedValues=0]"),
        printed.toString(UTF_8).lines().toList());
  }
}
