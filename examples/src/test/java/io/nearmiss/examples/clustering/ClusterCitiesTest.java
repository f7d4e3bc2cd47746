package io.nearmiss.examples.clustering;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;
import org.junit.jupiter.api.Test;

class ClusterCitiesTest {
  @Test
  void itMergesWhatIsSureAndWhatTheUserAccepts() throws IOException {
    ByteArrayOutputStream printed = new ByteArrayOutputStream();
    ClusterCities.run(new PrintStream(printed, true, UTF_8));
    assertEquals(
        List.of(
            "[Philadelphia, philadelphia , Philladelphia]",
            "Sao Paulo may be São Paulo",
            "Philadelphia",
            "São Paulo",
            "[2, 2, 1, 1, 1, 1, 1]",
            "[Match[term=Boston, overlap=5], Match[term=Austin, overlap=4]]",
            "95"),
        printed.toString(UTF_8).lines().toList());
  }
}
