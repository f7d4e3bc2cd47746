package io.nearmiss.cli.clusters;

import io.nearmiss.cli.files.Encoding;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.TextFile;
import io.nearmiss.closs.Decision;
import io.nearmiss.closs.Decisions;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;

/**
 * The decisions of a file, about values as the user typed them.
 *
 * @param file the file, for messages
 */
public record TypedDecisions(String file, List<Decision> list) {
  /** No decisions. */
  public static final TypedDecisions NONE = new TypedDecisions("", List.of());

  /** Reads a decisions file, and refuses it by line if it has a mistake or a contradiction. */
  public static TypedDecisions read(Input input, Encoding encoding) throws IOException {
    try (TextFile file = TextFile.open(input, encoding)) {
      StringReader text = new StringReader(file.readAll());
      try {
        return new TypedDecisions(file.name(), Decisions.read(text).list());
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(file.name() + ", " + e.getMessage(), e);
      }
    }
  }

  /** The same decisions about a tally's terms. */
  Decisions about(Tally tally) {
    Decisions.Builder builder = Decisions.builder();
    for (Decision decision : list) {
      List<String> terms = decision.values().stream().map(tally::term).toList();
      try {
        builder.add(new Decision(decision.verb(), terms));
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "%s: \"%s %s\" cannot hold for values as they are compared (%s): %s"
                .formatted(
                    file,
                    decision.verb().label(),
                    String.join(" ", decision.values()),
                    tally.rules().folds() ? String.join(" ", tally.rules().options()) : "in NFC",
                    e.getMessage()),
            e);
      }
    }
    return builder.build();
  }
}
