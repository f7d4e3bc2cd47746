package io.nearmiss.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.Actions;

/** What a person can do on the review page. */
class ReviewPageBrowserTest extends AbstractBrowserTest {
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
        rows.containsAll(List.of("Kraków|Krakow", "Hamburg|Homburg", "Zürrich|Zürich")), "" + rows);
    assertTrue(rows.containsAll(List.of("Edinburgh|Edinbrugh", "Amsterdam|amsterdam")));
    assertFalse(rows.contains("Amsterdam|Amstredam"));
    assertTrue(Files.readString(download()).contains("apart\tnot here\tgone\\s\n"));
  }

  @Test
  void aNewDecisionOverrulesAnEarlierOneAndTakesNoOtherValueWithIt() throws Exception {
    Path earlier = decisions("together\tNYC\tGotham", "together\tGotham\tNew York");
    Path values = Run.write(folder, "a.txt", "New York", "New York", "NYC", "Gotham");
    open(values, "--decisions", earlier);
    press("/Gotham", Keys.ENTER, "r");
    assertEquals(List.of("New York|NYC"), rerun());
  }

  @Test
  void spellingsThatAreEqualUnderTheOptionsShareADecision() throws Exception {
    String lemons = "Lemon\n".repeat(2000) + "lemon\nlemon\nLmeon\nlmeon\n";
    open(Files.writeString(folder.resolve("a.txt"), lemons), "--ignore-case");
    press("jr");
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
    press("jkarcxuARSmMe", Keys.END);
    assertEquals(List.of("No misspellings were found."), texts("#nothing"));
    assertTrue(browser.findElement(By.id("no-evidence")).isDisplayed());
  }

  @Test
  void decisionsSurviveAReloadAndADownloadCanBeLoadedAgain() throws Exception {
    open(CITIES, "--counts", "orders");
    press("/amstredam", Keys.ENTER, "r", "/Cincinnati", Keys.ENTER, "eQueen City", Keys.ENTER);
    visit();
    press("u");
    assertEquals("2 decisions (not downloaded)", text("#decided"));
    Path saved = download();
    find("#reset").click();
    visit();
    assertEquals("0 decisions", text("#decided"));
    String edited = "\uFEFF" + Files.readString(saved).replace("\n", " \r\n\r\n# a note\r\n");
    assertTrue(
        load(Files.writeString(folder.resolve("edited.txt"), edited)).startsWith("Loaded 2"));
    assertEquals(Files.readString(saved), Files.readString(download()));
  }

  @Test
  void aFileThatCannotBeLoadedChangesNothingAndNamesTheCause() throws Exception {
    open(CITIES, "--counts", "orders");
    press("r");
    assertTrue(load(CITIES).contains("line 1: this is not a decisions file"));
    assertTrue(load(decisions("together\ta\tb")).contains("make the page again with --decisions"));
    assertTrue(load(decisions("becomes\ta\tb", "becomes\tb\ta")).contains("circle"));
    assertTrue(load(decisions("becomes\ta\tb", "keep\ta")).contains("line 3"));
    assertTrue(load(decisions("keep\ta\\")).contains("backslash"));
    assertTrue(load(Run.write(folder, "new.txt", "nearmiss decisions 3")).contains("version 3"));
    Path latin =
        Files.writeString(
            folder.resolve("latin.txt"), "nearmiss decisions 2\nkeep\tKöln", ISO_8859_1);
    assertTrue(load(latin).contains("UTF-8"));
    assertEquals("1 decision (not downloaded)", text("#decided"));
  }

  @Test
  void earlierRejectionsShowAsSuchAndCanBeTakenBack() throws Exception {
    open(CITIES, "--counts", "orders", "--decisions", decisions("apart\tKraków\tKrakow"));
    press("/amstredam", Keys.ENTER, "r");
    reopenWith(download());
    press("fe", Keys.ENTER);
    assertEquals(List.of("Kraków", "Amsterdam"), texts(".cluster .value"));
    assertEquals(List.of("rejected earlier"), texts("td.state"));
    press("xnx");
    assertEquals(List.of("merged"), texts("td.state"));
    assertEquals("nearmiss decisions 2\n", Files.readString(download()));
  }

  @Test
  void anyValueIsFoundExactMatchFirstAndCanBePutWithAnyOtherUnderATypedName() throws Exception {
    open(
        Run.write(folder, "a.txt", "NYC Metro", "NYC Metro", "nyc metro", "NYC", "New York"),
        "--kinds",
        "punctuation");
    call.subList(1, 3).clear();
    press("/NYC", Keys.ENTER);
    assertEquals(List.of("NYC", "NYC Metro"), texts(".cluster .value"));
    press("mnew y", Keys.ENTER, "e New York, NY ", Keys.ENTER);
    assertEquals(
        List.of("New York, NY|NYC", "New York, NY|New York", "NYC Metro|nyc metro"), rerun());
  }

  @Test
  void allThatIsShownIsAcceptedInOneStepButForWhatWasDecidedAndUndoneInOne() throws Exception {
    open(CITIES, "--counts", "orders");
    press("/krakow", Keys.ENTER, "r", "/", Keys.BACK_SPACE, Keys.ENTER);
    List<String> before = rerun();
    press("fs", Keys.ENTER);
    find("#accept-shown").click();
    assertTrue(
        text("#status").endsWith("Left 1, so as not to overrule a decision."), text("#status"));
    List<String> after = rerun();
    assertTrue(
        after.contains("São Paulo|São Paolo") && !after.contains("Kraków|Krakow"), "" + after);
    press("u");
    assertEquals(before, rerun());
  }

  @Test
  void aRejectionIsNotReversedSilentlyByWayOfAThirdValue() throws Exception {
    open(Run.write(folder, "a.csv", "v,n", "Köln,9", "Koln,4", "KOLN,1"), "--counts", "n");
    press("/KOLN", Keys.ENTER, "r", "/Köln", Keys.ENTER, "MKOLN", Keys.ENTER, "S");
    assertTrue(text("#status").contains("so as not to overrule"), text("#status"));
    assertEquals(List.of("KOLN|Köln"), rerun());
    press("/Köln", Keys.ENTER, "a");
    assertTrue(text("#status").contains("changes 1 other decision"), text("#status"));
  }

  @Test
  void aLeastConfidenceShowsOnlySuggestionsThatReachIt() throws Exception {
    open(CITIES, "--counts", "orders");
    press("/krakow", Keys.ENTER);
    int percent = Integer.parseInt(text("tr[aria-current=true] .kind small").replaceAll("\\D", ""));
    find("#confidence").sendKeys("" + percent);
    assertEquals(List.of("Krakow"), texts("td.variant"));
    find("#confidence").clear();
    find("#confidence").sendKeys("" + (percent + 1));
    assertEquals("0 clusters", text("#matches"));
  }

  @Test
  void aDoubleClickDecidesOnce() throws Exception {
    open(CITIES, "--counts", "orders");
    String first = text("#canonical");
    new Actions(browser).doubleClick(find("[aria-label^=Reject]")).perform();
    assertEquals("rejected", text("td.state"));
    press("u");
    new Actions(browser).doubleClick(find("#accept-all")).perform();
    assertEquals(first, text("#canonical"));
    assertEquals(List.of("✓ done"), texts(".cluster .accepted"));
  }

  @Test
  void theShownCommandRunsInAShellWithThePagesOptionsAndNamesStayText() throws Exception {
    String name = "-it's $(touch x) `a`\u202E \"b\"\\";
    Path file = Run.write(folder, "my $HOME's.tsv", "n\t" + name, "5\tOslo|OSLO", "1\tRome");
    open(file, "--field=" + name, "--split", "|", "--no-quotes", "--ignore-case", "--counts", "1");
    press("eChristiania", Keys.ENTER);
    Path directory = download().getParent();
    Run.script(directory, text("#command")).succeeded();
    assertEquals(
        List.of("n\t" + name, "5\tChristiania|Christiania", "1\tRome"),
        Files.readAllLines(directory.resolve("clean-my $HOME's.tsv")));
    assertFalse(Files.exists(directory.resolve("x")));
  }

  @Test
  void rightToLeftValuesDoNotReorderTheEvidence() throws Exception {
    open(Run.write(folder, "a.tsv", "v\tn", "الإسكندرية\t90000", "الإسكنردية\t1"), "--counts", "n");
    assertEquals(List.of("الإسكنردية", "الإسكندرية"), texts("#why bdi").subList(0, 2));
    String script =
        """
        const range = new Range();
        const count = document.querySelector('#why bdi').parentNode.nextSibling;
        range.setStart(count, 0);
        range.setEnd(count, 4);
        return range.getBoundingClientRect().left >= document.querySelector('#why bdi').getBoundingClientRect().right;
        """;
    assertEquals(true, browser.executeScript(script));
  }

  @Test
  void atFourHundredPixelsNothingLiesBeyondTheEdge() throws Exception {
    open(CITIES, "--counts", "orders");
    // No desktop browser makes its window so narrow.
    String frame = "<iframe width=400 height=600 style='border:0' src='%s'></iframe>";
    Path outer = Run.write(folder, "frame.html", frame.formatted(page.getFileName()));
    browser.get(outer.toUri().toString());
    browser.switchTo().frame(0);
    find("#merge").click();
    String script =
        """
        const beyond = (e) => e.getBoundingClientRect().right > document.documentElement.clientWidth;
        return [innerWidth, ...[...document.querySelectorAll('body *')].filter(beyond).map((e) => e.outerHTML)];
        """;
    assertEquals(List.of(400L), browser.executeScript(script));
    find("#other-dialog .cancel").click();
    browser.executeScript("document.querySelector('#rows tr').scrollIntoView()");
    find("[aria-label^=Reject]").click();
    assertEquals("rejected", text("td.state"));
    browser.executeScript("localStorage.clear()");
    browser.switchTo().defaultContent();
  }
}
