package io.nearmiss.closs;

import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user has settled, and every method honours. Immutable. As a file, with tabs between cells:
 *
 * <pre>
 * nearmiss decisions 1
 * together   NYC          New York
 * apart      Pittsburg    Pittsburgh
 * canonical  New York
 * </pre>
 *
 * <p>{@code together} may list more than two values. Two canonical values are never in one cluster.
 */
public final class Decisions {
  /** No decisions. */
  public static final Decisions NONE = builder().build();

  private static final RowFile FILE = new RowFile("decisions", 1);

  private enum Verb {
    TOGETHER,
    APART,
    CANONICAL
  }

  private record Decision(Verb verb, String first, String second) {
    /** Says whether it agrees with what the groups were told before. */
    boolean applyTo(Groups groups) {
      return switch (verb) {
        case TOGETHER -> groups.join(first, second);
        case APART -> groups.part(first, second);
        case CANONICAL -> groups.pin(first);
      };
    }

    String conflict() {
      String pair = "\"" + first + "\" and \"" + second + "\"";
      return switch (verb) {
        case TOGETHER ->
            pair
                + " cannot be together: earlier decisions part them, or give each a canonical value";
        case APART -> pair + " cannot be apart: they are equal, or earlier decisions join them";
        case CANONICAL ->
            "\"" + first + "\" cannot be canonical: it is together with another canonical value";
      };
    }

    List<String> cells() {
      Stream<String> cells = Stream.of(verb.name().toLowerCase(Locale.ROOT), first, second);
      return cells.limit(verb == Verb.CANONICAL ? 2 : 3).toList();
    }
  }

  private final List<Decision> decisions;

  private Decisions(Set<Decision> decisions) {
    this.decisions = List.copyOf(decisions);
  }

  /** Starts with no decisions. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Reads a decisions file.
   *
   * @throws IllegalArgumentException that names the line of a mistake or a contradiction
   */
  public static Decisions read(Reader in) throws IOException {
    Builder builder = builder();
    FILE.read(in, (cells, line) -> builder.addRow(cells));
    return builder.build();
  }

  /** Writes what {@link #read} reads. */
  public void write(Writer out) throws IOException {
    FILE.writeHeader(out);
    for (Decision decision : decisions) {
      RowFile.writeRow(out, decision.cells());
    }
  }

  /** Groups that hold these decisions and nothing else yet. */
  Groups newGroups() {
    Groups groups = new Groups();
    decisions.forEach(decision -> decision.applyTo(groups));
    return groups;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Decisions that && decisions.equals(that.decisions);
  }

  @Override
  public int hashCode() {
    return decisions.hashCode();
  }

  /** Collects decisions, and refuses one that contradicts the earlier ones. */
  public static final class Builder {
    private final Set<Decision> decisions = new LinkedHashSet<>();
    private final Groups groups = new Groups();

    private Builder() {}

    /** Two values are always in one cluster. */
    public Builder together(String a, String b) {
      return add(new Decision(Verb.TOGETHER, a, b));
    }

    /** Two values are never in one cluster. */
    public Builder apart(String a, String b) {
      return add(new Decision(Verb.APART, a, b));
    }

    /** A value names its cluster. It need not occur, if it is together with one that does. */
    public Builder canonical(String value) {
      return add(new Decision(Verb.CANONICAL, value, value));
    }

    /** The decisions so far. */
    public Decisions build() {
      return new Decisions(decisions);
    }

    private Builder add(Decision decision) {
      if (decision.first.isEmpty() || decision.second.isEmpty()) {
        throw new IllegalArgumentException("a decision cannot be about the empty value");
      }
      if (!decision.applyTo(groups)) {
        throw new IllegalArgumentException(decision.conflict());
      }
      decisions.add(decision);
      return this;
    }

    private void addRow(List<String> cells) {
      String verb = cells.get(0).strip().toLowerCase(Locale.ROOT);
      List<String> values = new ArrayList<>(cells.subList(1, cells.size()));
      if (verb.equals("together") && values.size() >= 2) {
        values.subList(1, values.size()).forEach(value -> together(values.get(0), value));
      } else if (verb.equals("apart") && values.size() == 2) {
        apart(values.get(0), values.get(1));
      } else if (verb.equals("canonical") && values.size() == 1) {
        canonical(values.get(0));
      } else {
        throw new IllegalArgumentException(
            "expected \"together\" and two or more values, \"apart\" and two, or \"canonical\" and"
                + " one, with a tab before each value");
      }
    }
  }
}
