package io.nearmiss.cli.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.cli.files.TextFile;
import io.nearmiss.closs.Decisions;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.io.StringWriter;
import java.util.Arrays;
import java.util.List;

/**
 * The decisions of a file, about values as the user typed them.
 *
 * @param file the file, for messages
 */
public record TypedDecisions(String file, List<Decision> list) {
  /** No decisions. */
  public static final TypedDecisions NONE = new TypedDecisions("", List.of());

  /** "together" or "apart" with two values, or "canonical" with one. */
  record Decision(String verb, List<String> values) {
    boolean isCanonical() {
      return verb.equals("canonical");
    }
  }

  /** Reads a decisions file, and refuses it by line if it has a mistake or a contradiction. */
  public static TypedDecisions read(String path, InputStream standardInput) throws IOException {
    try (TextFile file = TextFile.open(path, UTF_8, standardInput)) {
      // Editors leave spaces at the ends of lines. One that is meant is written \s.
      StringReader text = new StringReader(file.readAll().replaceAll("(?<! ) ++\n", "\n"));
      StringWriter regular = new StringWriter();
      try {
        Decisions.read(text).write(regular);
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(file.name() + ", " + e.getMessage(), e);
      }
      return new TypedDecisions(
          file.name(), regular.toString().lines().skip(1).map(TypedDecisions::parse).toList());
    }
  }

  // The file's escapes are a few of Java's.
  private static Decision parse(String row) {
    List<String> cells = Arrays.stream(row.split("\t", -1)).map(String::translateEscapes).toList();
    return new Decision(cells.get(0), cells.subList(1, cells.size()));
  }

  /** The same decisions about a tally's terms. */
  Decisions about(Tally tally) {
    Decisions.Builder builder = Decisions.builder();
    for (Decision decision : list) {
      List<String> terms = decision.values.stream().map(tally::term).toList();
      try {
        switch (decision.verb) {
          case "together" -> builder.together(terms.get(0), terms.get(1));
          case "apart" -> builder.apart(terms.get(0), terms.get(1));
          default -> builder.canonical(terms.get(0));
        }
      } catch (IllegalArgumentException e) {
        throw new IllegalArgumentException(
            "%s: \"%s %s\" cannot hold for values as they are compared (%s): %s"
                .formatted(
                    file,
                    decision.verb,
                    String.join(" ", decision.values),
                    tally.rules().folds() ? String.join(" ", tally.rules().options()) : "in NFC",
                    e.getMessage()),
            e);
      }
    }
    return builder.build();
  }
}
