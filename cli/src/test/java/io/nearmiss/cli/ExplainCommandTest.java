package io.nearmiss.cli;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.List;
import org.junit.jupiter.api.Test;

class ExplainCommandTest {
  private static final String FRUIT = "lemon\n".repeat(500) + "demon\n".repeat(200) + "lmeon\n";

  @Test
  void itSaysWhyEachNeighbourIsInOrOut() {
    List<String> lines = Run.piping(FRUIT, "explain", "-", "lemon").lines();
    assertEquals(
        "\"lemon\" occurs 500 times, and is the canonical value of 1 variant.", lines.get(0));
    int table = lines.indexOf("neighbour|count|distance|overlap|cluster|why");
    assertTrue(lines.get(table + 1).startsWith("demon|200|1|4|out|"), lines.toString());
    assertTrue(lines.get(table + 2).matches("lmeon\\|1\\|2\\|3\\|in\\|.*evidence.*"));
  }

  @Test
  void theGraphHasARowForEachLevelAndALineAtTheBorder() {
    List<String> lines = Run.piping(FRUIT, "explain", "-", "lemon", "--method", "gpc").lines();
    assertEquals(
        List.of(
            "1-2 3 " + "░".repeat(40),
            "border " + "─".repeat(40),
            "3 3 " + "█".repeat(40),
            "4 2 " + "█".repeat(32),
            "5-6 1 " + "█".repeat(20),
            "The border is at overlap 3."),
        lines.subList(4, 10).stream().map(line -> line.strip().replaceAll(" +", " ")).toList());
  }

  @Test
  void jsonHasTheSameFacts() {
    List<String> lines = Run.piping(FRUIT, "explain", "-", "lmeon", "--format", "json").lines();
    assertEquals(1, lines.size());
    String start =
        "{'value':'lmeon','count':1,'canonical':'lemon','cluster':['lemon','lmeon'],"
            + "'graph':[3,3,2,1,1,1],'border':";
    assertTrue(lines.get(0).startsWith(start.replace('\'', '"')), lines.get(0));
  }

  @Test
  void aValueNeedNotOccur() {
    assertEquals(
        "\"melon\" does not occur, and is in no cluster.",
        Run.piping(FRUIT, "explain", "-", "melon").lines().get(0));
    assertEquals(
        "\"melon\" does not occur, and is in no cluster.",
        Run.piping("", "explain", "-", "melon").lines().get(0));
  }

  @Test
  void theValueIsTreatedAsTheSourceIs() {
    for (String rule : List.of("--ignore-case", "--tokens")) {
      String first = Run.piping(FRUIT, "explain", "-", "LMEON", rule).lines().get(0);
      assertTrue(first.endsWith("occurs once, and is in the cluster of \"lemon\"."), first);
    }
    Run.piping(FRUIT, "explain", "-", "two words", "--tokens").assertRefused("--tokens");
    Run.piping(FRUIT, "explain", "-", " ").assertRefused("empty");
  }

  @Test
  void noControlCharacterReachesATerminal() {
    Run run = Run.onTerminal("a\033b\na\033b\nA\033b\n", "explain", "-", "A\033b").succeeded();
    assertFalse(run.out().contains("\033"));
  }
}
