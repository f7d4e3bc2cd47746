package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.Decisions;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.openqa.selenium.Keys;

/** Whatever is decided, each value becomes in clean's copy what the page shows. */
class PageAgreesWithCleanBrowserTest extends AbstractBrowserTest {
  /** Other decisions are tried with -Dnearmiss.seed=N. */
  private static final long SEED = Long.getLong("nearmiss.seed", 1);

  private static final List<String> PLACES =
      List.of("Winnipeg", "St. Paul", "New York", "Montréal", "Philadelphia", "San Francisco");

  private static final List<String> TYPED_NAMES =
      List.of("Gotham", "gotham", "WINNIPEG", "Montreal", "St Paul", "=SUM(1)", "a\\b", "NYC");

  /** Walks through all clusters, and reads each value with what is shown as its outcome. */
  private static final String READ_OUTCOMES =
      """
      const press = (key) => document.body.dispatchEvent(new KeyboardEvent('keydown', {key, bubbles: true}));
      const pairs = [];
      press('Home');
      for (let left = parseInt(document.getElementById('matches').textContent); left > 0; left--) {
        for (const line of document.querySelectorAll('#canonical, #rows tr')) {
          const value = line.querySelector('.value');
          pairs.push([value, line.querySelector('.outcome') ?? value].map((e) => e.textContent.replaceAll('␣', ' ')));
        }
        press('ArrowRight');
      }
      return pairs;
      """;

  private final Map<String, Integer> counts = new LinkedHashMap<>();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "--ignore-case --ignore-accents",
        "--ignore-case --ignore-accents --ignore-punctuation --accept all",
        "--accept all",
        "--method closs --ignore-case"
      })
  void randomDecisionsOverTwoGenerationsOfPagesComeOutAsShown(String options) throws Exception {
    Random random = new Random(SEED * 31 + options.length());
    openPlaces(options);
    Map<String, String> proposed = shownOutcomes();
    Path decisions = null;
    for (int round = 0; round < 4; round++) {
      if (round == 2) {
        reopenWith(decisions);
        assertEquals(cleaned(decisions), shownOutcomes());
      }
      decideAtRandom(random, 25);
      decisions = assertCleanDoesAsShown();
    }
    Map<String, String> decided = shownOutcomes();
    assertNotEquals(proposed, decided);
    visit();
    assertEquals(decided, shownOutcomes());
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "--ignore-case --ignore-accents", "--accept all"})
  void aPageMadeWithRandomRulesMeansWhatTheyMeant(String options) throws Exception {
    Random random = new Random(SEED * 37 + options.length());
    openPlaces(options);
    for (int round = 0; round < 3; round++) {
      Path rules = randomRules(random);
      reopenWith(rules);
      assertEquals(cleaned(rules), shownOutcomes(), Files.readString(rules));
      assertCleanDoesAsShown();
    }
    decideAtRandom(random, 20);
    assertCleanDoesAsShown();
  }

  @Test
  void acceptingIntoAValueThatIsItselfAcceptedRenamesNothingElse() throws Exception {
    openPlaces("--ignore-case --ignore-accents");
    press("/Winnipeg, MB", Keys.ENTER, "MWinnipeg", Keys.ENTER);
    press("/WInnipeg, MB", Keys.ENTER, "a");
    Map<String, String> cleaned = cleaned(assertCleanDoesAsShown());
    assertEquals("Winnipeg", cleaned.get("WInnipeg, MB"));
    assertEquals("Winnipeg", cleaned.get("Winnipeg"));
  }

  @Test
  void aClusterThatWasRenamedEarlierTakesTheNameOfTheOneItJoins() throws Exception {
    openValues("St. Paul=90", "Saint Paul=30", "Saint paul=2", "--threshold", "14");
    reopenWith(decisions("together\tSaint paul\tSaint Paul", "canonical\tSaint paul"));
    press("/Saint Paul", Keys.ENTER, "MSt. Paul", Keys.ENTER);
    assertEquals(
        List.of("St. Paul"),
        cleaned(assertCleanDoesAsShown()).values().stream().distinct().toList());
  }

  @Test
  void anEarlierMergeIsTakenBackWithAllItsVariants() throws Exception {
    openValues("New York=900", "New York City=60", "new york city=3", "New York City =2");
    reopenWith(decisions("together\tNew York City\tNew York"));
    press("/New York", Keys.ENTER);
    assertEquals(List.of("accepted earlier"), texts("td.state"));
    press("x");
    assertEquals("New York City", cleaned(assertCleanDoesAsShown()).get("new york city"));
  }

  /** Each place in many spellings: of case, spacing, accents and punctuation, typos and longer. */
  private void openPlaces(String options) throws Exception {
    for (String place : PLACES) {
      String typo = place.substring(0, 4) + place.charAt(5) + place.charAt(4) + place.substring(6);
      counts.put(place, 9000);
      for (String form : List.of(typo, place + ", MB", place.replace('é', 'e').replace(".", ""))) {
        counts.putIfAbsent(form, form.equals(typo) ? 2 : 30);
        counts.putIfAbsent(form.toLowerCase(Locale.ROOT), 1);
      }
      counts.put(place.toUpperCase(Locale.ROOT) + " ", 4);
    }
    counts.putAll(
        new TreeMap<>(Map.of("WInnipeg, MB", 3, "NYC", 50, "Oslo ", 5, " oslo", 1, "-", 7)));
    openValues(options.isEmpty() ? new String[0] : options.split(" "));
  }

  /** Takes value=count, and then options. */
  private void openValues(String... arguments) throws Exception {
    Path file = folder.resolve("places.tsv");
    List<Object> all = new ArrayList<>(List.of(file, "--counts", "n"));
    for (String argument : arguments) {
      String[] entry = argument.split("=", -1);
      if (entry.length == 2) {
        counts.put(entry[0], Integer.valueOf(entry[1]));
      } else {
        all.add(argument);
      }
    }
    List<String> rows = new ArrayList<>(List.of("place\tn"));
    counts.forEach((value, count) -> rows.add(value + "\t" + count));
    Files.write(file, rows);
    open(all.toArray());
  }

  private void decideAtRandom(Random random, int steps) {
    List<String> values = List.copyOf(counts.keySet());
    StringBuilder keys = new StringBuilder().append(Keys.HOME);
    for (int i = 0; i < steps; i++) {
      keys.append(random.nextInt(8) == 0 ? Keys.HOME : "n".repeat(random.nextInt(2)));
      keys.append("j".repeat(random.nextInt(3)));
      char key = "aaarrrccxxuARmmMee".charAt(random.nextInt(18));
      keys.append(random.nextInt(40) == 0 ? 'S' : key);
      if ("mMe".indexOf(keys.charAt(keys.length() - 1)) >= 0) {
        List<String> answers = key == 'e' ? TYPED_NAMES : values;
        // Escape closes the dialog where the value cannot be chosen.
        keys.append(answers.get(random.nextInt(answers.size())))
            .append(Keys.ENTER)
            .append(Keys.ESCAPE);
      }
    }
    press(keys);
  }

  /** Rules that agree with each other under the page's options, some about absent values. */
  private Path randomRules(Random random) throws IOException {
    List<String> values = new ArrayList<>(counts.keySet());
    values.addAll(List.of("Gotham", "Oslo", "NEW YORK"));
    Path file = folder.resolve("rules.txt");
    do {
      Decisions.Builder rules = Decisions.builder();
      for (int i = 0; i < 8; i++) {
        int at = random.nextInt(values.size());
        String value = values.get(at);
        String other = values.get((at + 1 + random.nextInt(8)) % values.size());
        try {
          switch (random.nextInt(9)) {
            case 0, 1, 2 -> rules.apart(value, other);
            case 3, 4 -> rules.canonical(value);
            case 5 -> rules.becomes(value, other);
            default -> rules.together(value, other);
          }
        } catch (IllegalArgumentException contradiction) {
          assertTrue(contradiction.getMessage().contains("cannot"));
        }
      }
      try (Writer out = Files.newBufferedWriter(file)) {
        rules.build().write(out);
      }
    } while (run("cluster", "--decisions", file).err().contains("cannot hold"));
    return file;
  }

  private Path assertCleanDoesAsShown() throws Exception {
    Path decisions = download();
    assertEquals(cleaned(decisions), shownOutcomes(), Files.readString(decisions));
    return decisions;
  }

  /** For every value. One that the page does not list stays, and one listed twice agrees. */
  private Map<String, String> shownOutcomes() {
    press("/", Keys.BACK_SPACE, Keys.ENTER);
    browser.executeScript("document.getElementById('filter').onchange()");
    Map<String, String> shown = new HashMap<>();
    for (Object entry : (List<?>) browser.executeScript(READ_OUTCOMES)) {
      List<String> pair = ((List<?>) entry).stream().map(String::valueOf).toList();
      assertEquals(
          shown.computeIfAbsent(pair.get(0), absent -> pair.get(1)), pair.get(1), pair.get(0));
    }
    Map<String, String> outcomes = new TreeMap<>();
    counts.keySet().forEach(value -> outcomes.put(value, shown.getOrDefault(value, value)));
    return outcomes;
  }

  private Map<String, String> cleaned(Path decisions) throws IOException {
    Path copy = Files.createTempDirectory(folder, "copy").resolve("clean.tsv");
    run("clean", copy, "--into", "clean", "--decisions", decisions).succeeded();
    Map<String, String> outcomes = new TreeMap<>();
    for (String row : Files.readAllLines(copy).subList(1, counts.size() + 1)) {
      String[] cells = row.split("\t", -1);
      outcomes.put(cells[0], cells[2]);
    }
    return outcomes;
  }
}
