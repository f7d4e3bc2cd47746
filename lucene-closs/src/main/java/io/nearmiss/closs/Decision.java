package io.nearmiss.closs;

import java.util.List;
import java.util.Locale;

/**
 * One of a user's {@link Decisions}.
 *
 * @param values one value for {@link Verb#CANONICAL} and {@link Verb#KEEP}, and otherwise two
 */
public record Decision(Verb verb, List<String> values) {
  /** What can be decided. */
  public enum Verb {
    /** Two values are always in one cluster. */
    TOGETHER,
    /** Two values are never in one cluster. */
    APART,
    /** A value names its cluster. */
    CANONICAL,
    /** The first value becomes the second, whatever the method proposes. */
    BECOMES,
    /** A value stays as it is, whatever the method proposes. */
    KEEP;

    /** Whether it states one of the {@link Outcomes}. The others are rules that steer a method. */
    public boolean isOutcome() {
      return this == BECOMES || this == KEEP;
    }

    /** The word for it in a decisions file. */
    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** Refuses empty values, and the wrong number of them. */
  public Decision {
    values = List.copyOf(values);
    if (values.size() != (verb == Verb.CANONICAL || verb == Verb.KEEP ? 1 : 2)) {
      throw new IllegalArgumentException(verb.label() + " cannot be said of " + values);
    }
    if (values.contains("")) {
      throw new IllegalArgumentException("a decision cannot be about the empty value");
    }
  }

  /** Adds a rule to some groups, and says whether it agrees with those that they have. */
  boolean applyTo(ConstrainedGroups groups) {
    return switch (verb) {
      case TOGETHER -> groups.join(values.get(0), values.get(1));
      case APART -> groups.part(values.get(0), values.get(1));
      case CANONICAL -> groups.makeCanonical(values.get(0));
      case BECOMES, KEEP -> true;
    };
  }

  String conflict() {
    String cause =
        switch (verb) {
          case TOGETHER -> "earlier decisions part them, or give each a canonical value";
          case APART -> "they are equal, or earlier decisions join them";
          case CANONICAL -> "it is together with another canonical value";
          case BECOMES, KEEP -> throw new AssertionError("an outcome overrules any rule");
        };
    return "\"%s\" cannot be %s: %s"
        .formatted(String.join("\" and \"", values), verb.label(), cause);
  }
}
