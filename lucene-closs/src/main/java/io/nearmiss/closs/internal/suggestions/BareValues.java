package io.nearmiss.closs.internal.suggestions;

import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Groups the values that are equal without their case, accents, spaces and punctuation.
 *
 * @lucene.internal
 */
public final class BareValues {
  /** A fixed guess: nearly always right, but New Castle is not Newcastle, nor we'll well. */
  private static final double CONFIDENCE = 0.9;

  private final List<Proposal> equal = new ArrayList<>();
  private final TermTable best;

  /** Groups the values. */
  public BareValues(TermTable values) throws IOException {
    Map<String, List<String>> groups = new LinkedHashMap<>();
    for (String value : values.terms()) {
      Deadline.INTERRUPTS.check();
      groups.computeIfAbsent(ValueForms.key(value), absent -> new ArrayList<>(1)).add(value);
    }
    // Values made of punctuation alone have nothing in common.
    groups.remove("");
    TermTable.Builder builder = new TermTable.Builder();
    for (List<String> group : groups.values()) {
      Deadline.INTERRUPTS.check();
      String name = group.size() == 1 ? group.get(0) : ValueForms.best(group, values::count);
      for (String value : group) {
        builder.add(name, values.count(value));
        if (!value.equals(name)) {
          equal.add(
              new Proposal(
                  value,
                  name,
                  () -> "they differ only in punctuation, spacing or accents",
                  CONFIDENCE));
        }
      }
    }
    best = builder.build();
  }

  /** Proposes for each value the best spelling of its group. */
  public List<Proposal> equal() {
    return equal;
  }

  /** The best spelling of each group, with the count of the whole group. */
  public TermTable best() {
    return best;
  }
}
