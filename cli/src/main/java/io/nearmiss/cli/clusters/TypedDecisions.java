package io.nearmiss.cli.clusters;

import io.nearmiss.cli.files.Encoding;
import io.nearmiss.cli.files.Input;
import io.nearmiss.cli.files.TextFile;
import io.nearmiss.closs.Decision;
import io.nearmiss.closs.Decisions;
import io.nearmiss.closs.Outcomes;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import java.util.function.UnaryOperator;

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

  /** The decisions that steer the method. */
  List<Decision> rules() {
    return list.stream().filter(decision -> !decision.verb().isOutcome()).toList();
  }

  /** The rules, about a tally's terms. */
  Decisions rulesAbout(Tally tally) {
    return restate(rules(), tally::term, tally);
  }

  /** The outcomes. They are about exact spellings, whatever the tally ignores. */
  Outcomes outcomesAbout(Tally tally) {
    List<Decision> outcomes = list.stream().filter(next -> next.verb().isOutcome()).toList();
    return restate(outcomes, tally.rules()::composed, tally).outcomes();
  }

  private Decisions restate(List<Decision> decisions, UnaryOperator<String> form, Tally tally) {
    Decisions.Builder builder = Decisions.builder();
    for (Decision decision : decisions) {
      List<String> terms = decision.values().stream().map(form).toList();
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
