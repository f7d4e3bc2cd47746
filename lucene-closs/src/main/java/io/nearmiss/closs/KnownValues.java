package io.nearmiss.closs;

import io.nearmiss.closs.internal.terms.TermTable;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Values that are known to be right: see {@link Clusterer#withKnownValues}. Immutable. */
final class KnownValues {
  static final KnownValues NONE = new KnownValues(Set.of());

  /**
   * A known value weighs at least so many times the rarest value. That is enough to draw the typos
   * of a value that is rare or absent, and leaves a common value that is not listed alone.
   */
  private static final long LEAST_WEIGHT = 100;

  private final Set<String> values;

  KnownValues(Collection<String> values) {
    this.values = new LinkedHashSet<>(values);
    this.values.remove("");
  }

  boolean contains(@Nullable String value) {
    return values.contains(value);
  }

  /** The values as the guarded method should see them: with every known one a common one. */
  TermTable weigh(TermTable counted) {
    if (values.isEmpty()) {
      return counted;
    }
    long rarest = counted.counts().filter(count -> count > 0).min().orElse(1);
    long least = Math.min(rarest, Long.MAX_VALUE / LEAST_WEIGHT) * LEAST_WEIGHT;
    TermTable.Builder weighed = new TermTable.Builder();
    for (int ord = 0; ord < counted.size(); ord++) {
      weighed.add(counted.term(ord), counted.count(ord));
    }
    values.forEach(value -> weighed.add(value, Math.max(0, least - counted.count(value))));
    return weighed.build();
  }

  /** Has each name its group, unless the user's decisions have named that already. */
  void nameTheirGroups(ConstrainedGroups groups) {
    values.forEach(groups::makeCanonical);
  }
}
