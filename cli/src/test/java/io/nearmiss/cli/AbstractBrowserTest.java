package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.Dimension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.firefox.FirefoxDriver;
import org.openqa.selenium.firefox.FirefoxOptions;
import org.openqa.selenium.firefox.GeckoDriverService;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;
import org.openqa.selenium.remote.RemoteWebDriver;

/**
 * Opens review pages in a browser. These tests are compiled and run only with -Dnearmiss.browser,
 * which takes Chromium, or with -Dnearmiss.browser=firefox.
 */
@Timeout(180)
abstract class AbstractBrowserTest {
  static final Path CITIES = Run.ROOT.resolve("examples/data/cities.csv");

  @TempDir static Path downloads;
  static RemoteWebDriver browser;

  @TempDir Path folder;

  /** The source and the options of the page that is open, but for its decisions. */
  List<Object> call;

  Path page;

  @BeforeAll
  static void startTheBrowser() {
    browser = "firefox".equals(System.getProperty("nearmiss.browser")) ? firefox() : chromium();
    browser.manage().window().setSize(new Dimension(1280, 800));
  }

  private static RemoteWebDriver chromium() {
    ChromeOptions options = new ChromeOptions();
    options.setBinary(onPath("chromium", "chromium-browser", "google-chrome"));
    options.addArguments("--headless", "--disable-gpu", "--disable-quic", "--no-first-run");
    options.addArguments("--disable-background-networking", "--disable-component-update");
    options.addArguments("--disable-sync");
    if (System.getProperty("user.name").equals("root")) {
      options.addArguments("--no-sandbox");
    }
    options.setExperimentalOption("prefs", Map.of("download.default_directory", "" + downloads));
    var driver = new ChromeDriverService.Builder().usingDriverExecutable(onPath("chromedriver"));
    return new ChromeDriver(driver.build(), options);
  }

  private static RemoteWebDriver firefox() {
    FirefoxOptions options = new FirefoxOptions();
    options.setBinary(onPath("firefox-esr", "firefox").toPath()).addArguments("-headless");
    options.addPreference("browser.download.folderList", 2);
    options.addPreference("browser.download.dir", "" + downloads);
    options.addPreference("browser.download.alwaysOpenPanel", false);
    // The pages are local files, so the browser has no name to look up.
    options.addPreference("network.dns.disabled", true);
    var driver = new GeckoDriverService.Builder().usingDriverExecutable(onPath("geckodriver"));
    return new FirefoxDriver(driver.build(), options);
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
    assertEquals(List.of(), browser.executeScript("return window.errors ?? []"));
    if (browser instanceof ChromeDriver) {
      assertEquals(List.of(), browser.manage().logs().get(LogType.BROWSER).getAll());
    }
    browser.executeScript("if (window.errors) localStorage.clear()");
  }

  @AfterAll
  static void endTheBrowser() {
    if (browser != null) {
      browser.quit();
    }
  }

  /** Makes a page and opens it. */
  void open(Object... sourceAndOptions) throws Exception {
    call = new ArrayList<>(List.of(sourceAndOptions));
    page = Files.createTempFile(folder, "page", ".html");
    run("cluster", "--format", "html", "--output", page).succeeded();
    int earlier = call.indexOf("--decisions");
    if (earlier >= 0) {
      call.subList(earlier, earlier + 2).clear();
    }
    visit();
  }

  /** Makes the page again with a decisions file, and opens it. */
  void reopenWith(Path decisions) throws Exception {
    open(Stream.concat(call.stream(), Stream.of("--decisions", decisions)).toArray());
  }

  void visit() throws InterruptedException {
    thePageHasNoErrorSoFar();
    browser.get(page.toUri().toString());
    // After an earlier page, get can return before this one has loaded, and keys would be lost.
    String started = "return !window.errors && document.activeElement?.id";
    while (!"scroller".equals(browser.executeScript(started))) {
      Thread.sleep(20);
    }
    browser.executeScript(
        "window.errors = []; addEventListener('error', event => errors.push(event.message))");
  }

  private static void thePageHasNoErrorSoFar() {
    assertEquals(List.of(), browser.executeScript("return window.errors ?? []"));
  }

  Path download() throws Exception {
    press("d");
    Path download = downloads.resolve("decisions.txt");
    while (!Files.exists(download) || Files.size(download) == 0) {
      Thread.sleep(20);
    }
    return Files.move(download, Files.createTempDirectory(folder, "d").resolve("decisions.txt"));
  }

  /** Loads a file into the page, and returns what the page says of it. */
  String load(Path file) throws InterruptedException {
    browser.executeScript("document.getElementById('status').textContent = ''");
    find("#file").sendKeys(file.toString());
    while (text("#status").isEmpty()) {
      Thread.sleep(20);
    }
    return text("#status");
  }

  /** Downloads the decisions, and returns canonical|variant for each row of a run with them. */
  List<String> rerun() throws Exception {
    List<String> rows = run("cluster", "--decisions", download()).rows();
    return rows.stream().map(row -> row.replaceFirst("\\|\\d+\\|\\d+$", "")).toList();
  }

  /** Runs a command on the page's source with its options. */
  Run run(String command, Object... more) {
    return Run.of(Stream.of(List.of(command), call, List.of(more)).flatMap(List::stream).toArray());
  }

  /** A file of version 1. */
  Path decisions(String... rows) throws IOException {
    return Run.write(folder, "earlier.txt", "nearmiss decisions 1", String.join("\n", rows));
  }

  static void press(CharSequence... keys) {
    Actions actions = new Actions(browser);
    for (char key : String.join("", keys).toCharArray()) {
      // Firefox's driver would type a capital as Caps Lock does, which the page tells from Shift.
      if (key >= 'A' && key <= 'Z') {
        actions.keyDown(Keys.SHIFT).sendKeys("" + key).keyUp(Keys.SHIFT);
      } else {
        actions.sendKeys("" + key);
      }
    }
    actions.perform();
  }

  static WebElement find(String selector) {
    return browser.findElement(By.cssSelector(selector));
  }

  static String text(String selector) {
    return texts(selector).get(0);
  }

  static List<String> texts(String selector) {
    String script = "return [...document.querySelectorAll(arguments[0])].map(e => e.textContent)";
    return ((List<?>) browser.executeScript(script, selector))
        .stream().map(String::valueOf).toList();
  }
}
