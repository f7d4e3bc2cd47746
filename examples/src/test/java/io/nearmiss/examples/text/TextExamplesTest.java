package io.nearmiss.examples.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextExamplesTest {
  private final ByteArrayOutputStream printed = new ByteArrayOutputStream();
  private final PrintStream out = new PrintStream(printed, true, UTF_8);

  @Test
  void theShopFindsMarksAndMendsWhatWasMistyped() throws IOException {
    ProductSearch.run(
        List.of("coper ketle", "tea pot", "mouse wirle", "runnign", "batteris", "KT-4410"), out);
    assertEquals(
        """
        > coper ketle
        <b>Copper</b> <b>kettle</b> KT-4410: Whistles when the water boils
        Steel <b>kettle</b> KT-4416: With a <b>copper</b> base
        In stock first: Steel kettle KT-4416
        Cheapest: Steel kettle KT-4416; in stock: 1
        Did you mean: copper kettle
        > tea pot
        Glass <b>teapot</b>: Holds six cups
        Did you mean: teapot
        > mouse wirle
        <b>Wireless</b> <b>mouse</b>: Runs for a year on two batteries
        > runnign
        Trail shoes: For <b>running</b> on wet rock
        Wireless mouse: <b>Runs</b> for a year on two batteries
        In stock first: Trail shoes
        Cheapest: Wireless mouse; in stock: 2
        Did you mean: running
        > batteris
        Wireless mouse: Runs for a year on two <b>batteries</b>
        Did you mean: batteries
        > KT-4410
        Copper kettle <b>KT</b>-<b>4410</b>: Whistles when the water boils
        """
            .lines()
            .toList(),
        lines());
  }

  @Test
  void theMemoryGivesTheSixNearestSentencesWithTheirTranslations() throws IOException {
    TranslationMemory.run("The folder could not be saved.", out);
    assertEquals(6, lines().size());
    assertEquals(
        List.of(
            "3\tThe file could not be saved.\tSoubor nelze uložit.",
            "4\tThe folder could not be opened.\tSložku nelze otevřít.",
            "4\tThe folder could not be created.\tSložku nelze vytvořit."),
        lines().subList(0, 3));
  }

  @Test
  void eachWayOfExpansionFindsTheWordAndItsTwoMisspellings(@TempDir Path folder)
      throws IOException {
    MailSearch.run(folder, out);
    assertEquals(
        List.of("from the index: 502", "from a file: 502", "in an analyzer: 502"), lines());
  }

  private List<String> lines() {
    return printed.toString(UTF_8).lines().toList();
  }
}
