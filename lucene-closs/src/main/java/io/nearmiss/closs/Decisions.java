package io.nearmiss.closs;

import io.nearmiss.closs.Decision.Verb;
import io.nearmiss.closs.internal.files.TabbedFile;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What a user has settled, and every method honours. Immutable. As a file, with tabs between cells:
 *
 * <pre>
 * nearmiss decisions 2
 * together   NYC          New York
 * apart      Pittsburg    Pittsburgh
 * canonical  New York
 * becomes    Philly       Philadelphia
 * keep       Tustin
 * </pre>
 *
 * <p>The first three are rules, which steer a method. The last two are {@link Outcomes}, which are
 * laid over its result and so have the last word. Version 1 has rules only.
 *
 * <p>{@code together} may list more than two values. Two canonical values are never in one cluster.
 */
public final class Decisions {
  /** No decisions. */
  public static final Decisions NONE = builder().build();

  private static final TabbedFile FILE = new TabbedFile("decisions", 2);
  private static final TabbedFile FILE_OF_RULES = new TabbedFile("decisions", 1);

  private final List<Decision> decisions;
  private final Outcomes outcomes;

  private Decisions(Set<Decision> decisions, Outcomes outcomes) {
    this.outcomes = outcomes;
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

  /** The decisions in their order, without repeats. */
  public List<Decision> list() {
    return decisions;
  }

  /** Those that say what becomes of a value. */
  public Outcomes outcomes() {
    return outcomes;
  }

  /** Writes what {@link #read} reads, in the oldest version that can hold it. */
  public void write(Writer out) throws IOException {
    (outcomes.targets().isEmpty() ? FILE_OF_RULES : FILE).writeHeader(out);
    for (Decision decision : decisions) {
      List<String> cells = new ArrayList<>(decision.values());
      cells.add(0, decision.verb().label());
      TabbedFile.writeRow(out, cells);
    }
  }

  /** Groups that hold these decisions and nothing else yet. */
  ConstrainedGroups newGroups() {
    ConstrainedGroups groups = new ConstrainedGroups();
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
    private final ConstrainedGroups groups = new ConstrainedGroups();

    private final Map<String, String> targets = new LinkedHashMap<>();

    /** The values that {@code becomes} lines connect. A line within a group closes a circle. */
    private final ConstrainedGroups chains = new ConstrainedGroups();

    private Builder() {}

    /** Two values are always in one cluster. */
    public Builder together(String a, String b) {
      return add(new Decision(Verb.TOGETHER, List.of(a, b)));
    }

    /** Two values are never in one cluster. */
    public Builder apart(String a, String b) {
      return add(new Decision(Verb.APART, List.of(a, b)));
    }

    /** A value names its cluster. It need not occur, if it is together with one that does. */
    public Builder canonical(String value) {
      return add(new Decision(Verb.CANONICAL, List.of(value)));
    }

    /** A value becomes another, which need not occur, and the value's variants go with it. */
    public Builder becomes(String value, String target) {
      return add(new Decision(Verb.BECOMES, List.of(value, target)));
    }

    /** A value stays as it is. */
    public Builder keep(String value) {
      return add(new Decision(Verb.KEEP, List.of(value)));
    }

    /** The decisions so far. */
    public Decisions build() {
      return new Decisions(decisions, new Outcomes(targets));
    }

    /** Any decision. */
    public Builder add(Decision decision) {
      if (decision.verb().isOutcome()) {
        List<String> values = decision.values();
        addOutcome(values.get(0), values.get(values.size() - 1));
      } else if (!decision.applyTo(groups)) {
        throw new IllegalArgumentException(decision.conflict());
      }
      decisions.add(decision);
      return this;
    }

    private void addOutcome(String value, String target) {
      String earlier = targets.get(value);
      if (earlier != null && !earlier.equals(target)) {
        throw new IllegalArgumentException(
            "\"%s\" cannot become both \"%s\" and \"%s\"; remove one of the two"
                .formatted(value, earlier, target));
      }
      if (earlier == null && !value.equals(target) && chains.areJoined(value, target)) {
        throw new IllegalArgumentException(
            "\"%s\" cannot become \"%s\", which earlier decisions turn into it; remove one of them"
                .formatted(value, target));
      }
      chains.join(value, target);
      targets.put(value, target);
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
      } else if (verb.equals("becomes") && values.size() == 2) {
        becomes(values.get(0), values.get(1));
      } else if (verb.equals("keep") && values.size() == 1) {
        keep(values.get(0));
      } else {
        throw new IllegalArgumentException(
            "expected \"together\" and two or more values, \"apart\" or \"becomes\" and two, or"
                + " \"canonical\" or \"keep\" and one, with a tab before each value");
      }
    }
  }
}
