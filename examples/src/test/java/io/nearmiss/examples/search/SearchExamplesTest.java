package io.nearmiss.examples.search;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SearchExamplesTest {
  private final PrintStream console = System.out;
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();

  @BeforeEach
  void capture() {
    System.setOut(new PrintStream(printed, true, UTF_8));
  }

  @AfterEach
  void restore() {
    System.setOut(console);
  }

  @Test
  void theQuickStartFindsCitiesPastTwoEdits() throws IOException {
    QuickStart.main(new String[0]);
    assertEquals(List.of("[Neighbor[term=philadelphia, distance=4, count=1]]", "1"), lines());
  }

  @Test
  void eachKindOfSearchFindsItsNames() throws IOException {
    NameScreening.main(new String[0]);
    assertEquals(
        List.of(
            "[Olga Brand 1, Olga Brandt 1]",
            "[Oskar Lind 2]",
            "[Helga Brandt 1]",
            "[Oskar Lind 1]",
            "[Oskar Lind 1]",
            "[Olga Brandt 1]",
            "Pair[left=Olga Brand, right=Olga Brandt, distance=1]",
            "3",
            "Olga Brand"),
        lines());
  }

  private List<String> lines() {
    return printed.toString(UTF_8).lines().toList();
  }
}
