package io.nearmiss.closs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;

/** Any text is refused with its line, or gives decisions that are read back as they are written. */
public final class DecisionsFileFuzzer {
  private DecisionsFileFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) throws IOException {
    String text = new String(input, UTF_8);
    check(text);
    check("nearmiss decisions 2\n" + text);
  }

  private static void check(String text) throws IOException {
    Decisions read;
    try {
      read = Decisions.read(new StringReader(text));
    } catch (IllegalArgumentException refusal) {
      assertTrue(refusal.getMessage().startsWith("line "), refusal.getMessage());
      return;
    }
    StringWriter written = new StringWriter();
    read.write(written);
    assertEquals(read, Decisions.read(new StringReader(written.toString())));
    assertHonoured(read);
  }

  private static void assertHonoured(Decisions decisions) throws IOException {
    Vocabulary.Builder values = Vocabulary.builder();
    decisions.list().forEach(next -> next.values().forEach(value -> values.add(value, 1)));
    Clusterer clusterer = new Clusterer().withThreads(1).withDecisions(decisions);
    Clusters clusters = clusterer.cluster(values.build()).clusters();
    for (Decision decision : decisions.list()) {
      String first = clusters.canonical(decision.values().get(0));
      if (!decision.verb().isOutcome() && !decisions.outcomes().targets().isEmpty()) {
        continue; // An outcome may overrule it.
      }
      if (decision.values().size() == 1) {
        assertEquals(decision.values().get(0), first);
      } else {
        boolean together = first.equals(clusters.canonical(decision.values().get(1)));
        assertEquals(decision.verb() != Decision.Verb.APART, together, decision::toString);
      }
    }
  }
}
