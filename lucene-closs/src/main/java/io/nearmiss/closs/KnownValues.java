package io.nearmiss.closs;

import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values that are known to be right: see {@link Clusterer#withKnownValues}. Immutable. */
final class KnownValues {
  static final KnownValues NONE = new KnownValues(Set.of());

  /**
   * A known value weighs at least so many times the rarest value. That is enough to draw the typos
   * of a value that is rare or absent, and leaves a common value that is not listed alone.
   */
  private static final long LEAST_WEIGHT = 100;

  private static final String WHY =
      "it differs from a known value only in case, accents or punctuation";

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

  /**
   * A method's links, and one for each value that is a known one but for case, accents or
   * punctuation. The counts cannot say which of {@code Krakow} and {@code Kraków} is right, and the
   * list can. The new links come after those of spacing and case, and before all less sure ones.
   */
  List<Link> addLinksTo(List<Link> links, TermTable counted) throws IOException {
    if (values.isEmpty()) {
      return links;
    }
    Map<String, List<String>> byBareForm =
        values.stream().collect(Collectors.groupingBy(ValueForms::bare));
    byBareForm.remove("");
    List<Link> all = new ArrayList<>();
    links.stream().filter(link -> link.kind() == Kind.SPACING_OR_CASE).forEach(all::add);
    for (String value : counted.terms()) {
      Deadline.INTERRUPTS.check();
      List<String> equal = byBareForm.getOrDefault(ValueForms.bare(value), List.of());
      if (equal.size() == 1 && !values.contains(value)) {
        all.add(new Link(value, equal.get(0), Kind.PUNCTUATION, () -> WHY));
      }
    }
    links.stream().filter(link -> link.kind() != Kind.SPACING_OR_CASE).forEach(all::add);
    return all;
  }

  /** Has each name its group, unless the user's decisions have named that already. */
  void nameTheirGroups(ConstrainedGroups groups) {
    values.forEach(groups::makeCanonical);
  }
}
