package io.nearmiss.closs.internal.guarded;

import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.closs.internal.typos.TypoRule;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the values that differ only in letter case, spacing or invisible characters, and knows
 * their best spellings. Values are grouped by their caseless form without spaces, and within a
 * group their {@link Layout}s decide.
 */
final class SpacingAndCase {
  /** The best spelling of a value, and how often all its spellings occur. */
  record Best(String value, long count) {}

  private final TermTable values;
  private final String[] caseless;

  /** Noted while each value is at hand, which saves a second pass through the heap. */
  private final boolean[] hasSigns;

  private final List<Proposal> proposals = new ArrayList<>();

  /** For each caseless form that has several spellings, or one that is not tidy. */
  private final Map<String, Best> bestByCaseless = new HashMap<>();

  /** Values by their caseless form without spaces, unless they are that form. */
  private final Map<String, List<String>> groups = new HashMap<>();

  private volatile boolean hasSpaces;

  SpacingAndCase(TermTable values, Workers workers) throws IOException {
    this.values = values;
    caseless = new String[values.size()];
    hasSigns = new boolean[values.size()];
    @Nullable String[] keyOf = new String[caseless.length];
    workers.forEachJob("folding case", caseless.length, (worker, ord) -> keyOf[ord] = fold(ord));
    List<String> keys = new ArrayList<>();
    workers.forEachJobInOrder(
        "sorting spellings", caseless.length, (worker, ord) -> addToGroup(ord, keyOf[ord], keys));
    workers.forEachJobInOrder(
        "comparing spellings", keys.size(), (worker, i) -> compareGroup(keys.get(i)));
  }

  List<Proposal> proposals() {
    return proposals;
  }

  String caseless(int ord) {
    return caseless[ord];
  }

  /** Whether a value has anything but letters, digits and spaces. */
  boolean hasSigns(int ord) {
    return hasSigns[ord];
  }

  boolean hasSpaces() {
    return hasSpaces;
  }

  /** Whether every value is one word, and its own caseless form. */
  boolean areCaselessWords() {
    return groups.isEmpty() && !hasSpaces;
  }

  /** The best spelling with a caseless form. Its count is 0 if there is none. */
  Best bestOf(String caseless) {
    Best best = bestByCaseless.get(caseless);
    if (best != null) {
      return best;
    }
    List<String> group = groups.getOrDefault(ValueForms.unspaced(caseless), List.of());
    String only =
        group.size() == 1 && ValueForms.caseless(group.get(0)).equals(caseless)
            ? group.get(0)
            : caseless;
    return new Best(only, values.count(only));
  }

  /** Notes a value's caseless form, and returns its group's key unless it is that key. */
  private @Nullable String fold(int ord) {
    caseless[ord] = ValueForms.caseless(values.termInPass(ord));
    hasSigns[ord] = ValueForms.hasSigns(caseless[ord]);
    if (!hasSpaces && caseless[ord].indexOf(' ') >= 0) {
      hasSpaces = true;
    }
    String key = ValueForms.unspaced(caseless[ord]);
    return key.equals(values.term(ord)) || key.isEmpty() ? null : key;
  }

  private void addToGroup(int ord, @Nullable String key, List<String> keys) {
    if (key != null) {
      List<String> group = groups.computeIfAbsent(key, absent -> new ArrayList<>(1));
      if (group.isEmpty()) {
        keys.add(key);
      }
      group.add(values.term(ord));
    }
  }

  private void compareGroup(String key) throws IOException {
    List<String> group = new ArrayList<>(groups.getOrDefault(key, List.of()));
    if (values.ordOf(key) >= 0) {
      group.add(key);
    }
    // Most values are spelt in one tidy way, which bestOf finds when it is asked.
    if (group.size() > 1 || !ValueForms.tidy(group.get(0)).equals(group.get(0))) {
      Map<String, Layout> left = new LinkedHashMap<>();
      group.forEach(value -> left.put(value, Layout.of(value)));
      while (!left.isEmpty()) {
        Deadline.INTERRUPTS.check();
        takeBestAndItsEquals(left);
      }
    }
  }

  private void takeBestAndItsEquals(Map<String, Layout> left) {
    String best = ValueForms.best(left.keySet(), values::count);
    List<String> same = equalsOf(Objects.requireNonNull(left.get(best)), left);
    assert same.contains(best);
    Best summed = new Best(best, same.stream().mapToLong(values::count).reduce(0, TermTable::sum));
    // The tidy form joins even if it never occurs, to name any cluster that comes about.
    String name = ValueForms.tidy(best);
    for (String value : same) {
      left.remove(value);
      bestByCaseless.putIfAbsent(ValueForms.caseless(value), summed);
      if (!value.equals(name)) {
        proposals.add(
            new Proposal(
                value,
                name,
                () -> "\"" + value + "\" differs from \"" + name + "\" only in spacing or case"));
      }
    }
  }

  /**
   * The values that surely mean the same as the best one. A space may be missing or extra if a
   * capital shows the break (NewYork), or if that form is far rarer: New Castle is not Newcastle.
   * It may not move, as Anna Lee is not Ann Alee.
   */
  private List<String> equalsOf(Layout best, Map<String, Layout> group) {
    Map<BitSet, Long> counts = new HashMap<>();
    Set<BitSet> sameSpaces = new HashSet<>();
    group.forEach(
        (value, layout) -> {
          counts.merge(layout.spaces(), values.count(value), TermTable::sum);
          if (layout.breaks().equals(best.breaks())) {
            sameSpaces.add(layout.spaces());
          }
        });
    long farRarer = counts.getOrDefault(best.spaces(), 0L) / TypoRule.FAR_RARER;
    counts.forEach(
        (spaces, count) -> {
          BitSet either = (BitSet) spaces.clone();
          either.or(best.spaces());
          if (Math.max(1, count) <= farRarer
              && (either.equals(spaces) || either.equals(best.spaces()))) {
            sameSpaces.add(spaces);
          }
        });
    return group.entrySet().stream()
        .filter(next -> sameSpaces.contains(next.getValue().spaces()))
        .filter(next -> next.getValue().hasSameSmallLetters(best))
        .map(Map.Entry::getKey)
        .toList();
  }
}
