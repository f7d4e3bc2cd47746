package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** The review page in Chromium. It is compiled and run only with -Dnearmiss.browser. */
@Timeout(120)
class ReviewPageBrowserTest {
  private static final Path CITIES = Run.ROOT.resolve("examples/data/cities.csv");

  @TempDir static Path downloads;
  private static ChromeDriver browser;

  @TempDir Path folder;
  private List<Object> call;

  @BeforeAll
  static void startTheBrowser() {
    ChromeOptions options = new ChromeOptions();
    options.setBinary(onPath("chromium", "chromium-browser", "google-chrome"));
    options.addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run");
    options.addArguments("--disable-background-networking", "--disable-component-update");
    options.addArguments("--disable-sync", "--window-size=1200,800");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setExperimentalOption("prefs", Map.of("download.default_directory", "" + downloads));
    var driver = new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver"));
    browser = new ChromeDriver(driver.build(), options);
  }

  private static File onPath(String... names) {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator))
        .flatMap(directory -> Stream.of(names).map(name -> new File(directory, name)))
        .filter(File::canExecute)
        .findFirst()
        .orElseThrow(() -> new AssertionError(names[0] + " is not on the PATH"));
  }

  @AfterEach
  void thePageReportsNoError() {
    assertEquals(List.of(), browser.manage().logs().get(LogType.BROWSER).getAll());
  }

  @AfterAll
  static void endTheBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  @Test
  void aClusterShowsItsDifferingLettersEvidenceAndGraph() throws Exception {
    open(CITIES, "--counts", "orders");
    List<Integer> impacts = texts(".cluster .number").stream().map(Integer::valueOf).toList();
    assertEquals(impacts.stream().sorted((a, b) -> b - a).toList(), impacts);
    press("/philadephia", Keys.ENTER);
    assertEquals(List.of("Philadelphia"), texts(".cluster .value"));
    assertEquals(List.of("l"), texts("tr[aria-current=true] mark"));
    assertTrue(texts("#why").get(0).contains("has evidence"));
    assertEquals(3, texts("#graph .curve, #graph .border, #graph .variant").size());
  }

  @Test
  void theNextRunHonoursWhatWasDecidedByKeyboardAndKeepsEarlierDecisions() throws Exception {
    Path earlier = decisions("together\tHomburg\tHamburg", "apart\tnot here\tgone\\s");
    open(CITIES, "--counts", "orders", "--decisions", earlier);
    press("/krakow", Keys.ENTER, "a", "/amstredam", Keys.ENTER, "r");
    press("/edinbrugh", Keys.ENTER, "ru", "/zurrich", Keys.ENTER, "c");
    List<String> rows = rerun();
    assertTrue(
        rows.containsAll(List.of("Kraków|Krakow", "Hamburg|Homburg", "Zürrich|Zürich")),
        rows + Files.readString(folder.resolve("new.txt")));
    assertTrue(rows.containsAll(List.of("Edinburgh|Edinbrugh", "Amsterdam|amsterdam")));
    assertFalse(rows.contains("Amsterdam|Amstredam"));
    assertTrue(Files.readString(folder.resolve("new.txt")).contains("apart\tnot here\tgone\\s\n"));
  }

  @Test
  void aNewDecisionOverrulesAnEarlierOneAndTakesNoOtherValueWithIt() throws Exception {
    Path earlier = decisions("together\tNYC\tGotham", "together\tGotham\tNew York");
    Path values = Run.write(folder, "a.txt", "New York", "New York", "NYC", "Gotham");
    open(values, "--decisions", earlier);
    press("/gotham", Keys.ENTER, "r");
    assertEquals(List.of("New York|NYC"), rerun());
    assertTrue(texts("#status").get(0).contains("2 earlier decisions"));
  }

  @Test
  void whateverIsPressedTheNextRunDoesWhatThePageShows() throws Exception {
    open(CITIES, "--counts", "orders");
    StringBuilder keys = new StringBuilder();
    new Random(8).ints(90, 0, 10).forEach(key -> keys.append("aarrjjkuxR".charAt(key)));
    press(keys, Keys.HOME);
    List<String> expected = new ArrayList<>();
    int clusters = Integer.parseInt(texts("#matches").get(0).replace(" clusters", ""));
    for (int i = 0; i < clusters; i++) {
      List<String> cells = texts("#rows td.spelling, #rows td.state");
      for (int at = 0; at < cells.size(); at += 3) {
        if (List.of("merged", "accepted").contains(cells.get(at + 2))) {
          expected.add((cells.get(at + 1) + "|" + cells.get(at)).replace('␣', ' '));
        }
      }
      press(Keys.RIGHT);
    }
    assertEquals(expected.stream().sorted().toList(), rerun().stream().sorted().toList());
  }

  @Test
  void spellingsThatAreEqualUnderTheOptionsShareADecision() throws Exception {
    String lemons = "Lemon\n".repeat(2000) + "lemon\nlemon\nLmeon\nlmeon\n";
    open(Files.writeString(folder.resolve("a.txt"), lemons), "--ignore-case");
    press("rjr");
    assertEquals(List.of("merged", "rejected", "rejected"), texts("td.state"));
    assertEquals(List.of("Lemon|lemon", "Lmeon|lmeon"), rerun());
  }

  @Test
  void usersTextStaysText() throws Exception {
    String value = "</script><!--<img src=x onerror=\"document.title='x'\">{{data}}&amp;\\ $&";
    String variant = value.replace("img", "IMG") + " ";
    open(Run.write(folder, "a.tsv", "<b>name", value, value, variant), "--no-quotes");
    assertEquals(List.of(value), texts("#canonical"));
    assertEquals("<b>name: nearmiss review", browser.getTitle());
    assertEquals(List.of(), texts("img, b"));
    browser.findElement(By.cssSelector("[aria-label^=Reject]")).click();
    assertEquals(List.of(), rerun());
  }

  @Test
  void tenThousandClustersCanBeSearchedFilteredAndWalked() throws Exception {
    List<String> words = ClusterCasesTest.words(10_000);
    List<String> rows = new ArrayList<>(List.of("word,n"));
    for (int i = 0; i < words.size(); i++) {
      rows.addAll(List.of(words.get(i) + ",50000", words.get(i) + " ," + (20_000 - i)));
    }
    open(Files.write(folder.resolve("a.csv"), rows), "--counts", "n");
    assertEquals(List.of("10,000 clusters"), texts("#matches"));
    assertTrue(texts(".cluster").size() < 100);
    press(Keys.END, "r");
    assertEquals(List.of(words.get(9_999)), texts("[aria-selected=true] .value"));
    press("fu", Keys.ENTER);
    assertEquals(List.of("9,999 clusters"), texts("#matches"));
    press("/" + words.get(5_000), Keys.ESCAPE, "r");
    assertEquals(9_998, rerun().size());
  }

  @Test
  void aSourceWithNothingToReviewSaysSo() throws Exception {
    open(Run.write(folder, "a.txt", "apple", "whitney"));
    press("jkarcxuAR", Keys.END);
    assertEquals(List.of("No misspellings were found."), texts("#nothing"));
    assertTrue(browser.findElement(By.id("no-evidence")).isDisplayed());
  }

  private Path decisions(String... rows) throws IOException {
    return Run.write(folder, "earlier.txt", "nearmiss decisions 1", String.join("\n", rows));
  }

  private void open(Object... source) throws Exception {
    call = new ArrayList<>(List.of(source));
    Path page = Files.createTempFile(folder, "page", ".html");
    cluster("--format", "html", "--output", page).succeeded();
    browser.get(page.toUri().toString());
    // After an earlier page, get can return before this one has loaded, and keys would be lost.
    String started = "return location.href.endsWith(arguments[0]) && document.activeElement?.id";
    while (!"scroller".equals(browser.executeScript(started, page.getFileName().toString()))) {
      Thread.sleep(20);
    }
  }

  /** Downloads the decisions, and returns canonical|variant for each row of a run with them. */
  private List<String> rerun() throws Exception {
    press("d");
    Path download = downloads.resolve("decisions.txt");
    while (!Files.exists(download) || Files.size(download) == 0) {
      Thread.sleep(20);
    }
    int earlier = call.indexOf("--decisions");
    if (earlier >= 0) {
      call.subList(earlier, earlier + 2).clear();
    }
    Run run = cluster("--decisions", Files.move(download, folder.resolve("new.txt")));
    return run.rows().stream().map(row -> row.replaceFirst("\\|\\d+\\|\\d+$", "")).toList();
  }

  private Run cluster(Object... options) {
    return Run.of(
        Stream.of(List.of("cluster"), call, List.of(options)).flatMap(List::stream).toArray());
  }

  private static void press(CharSequence... keys) {
    new Actions(browser).sendKeys(keys).perform();
  }

  private static List<String> texts(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)";
    return ((List<?>) browser.executeScript(script, selector))
        .stream().map(String::valueOf).toList();
  }
}
