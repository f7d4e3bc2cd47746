package io.nearmiss.closs;

import io.nearmiss.closs.Decision.Verb;
import io.nearmiss.closs.internal.files.TabbedFile;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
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

  private static final TabbedFile FILE = new TabbedFile("decisions", 1);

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

  /** The decisions in their order, without repeats. */
  public List<Decision> list() {
    return decisions;
  }

  /** Writes what {@link #read} reads. */
  public void write(Writer out) throws IOException {
    FILE.writeHeader(out);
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

    /** The decisions so far. */
    public Decisions build() {
      return new Decisions(decisions);
    }

    /** Any decision. */
    public Builder add(Decision decision) {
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
