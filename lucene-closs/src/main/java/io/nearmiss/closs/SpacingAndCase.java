package io.nearmiss.closs;

import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Links the values that differ only in letter case or spacing, and knows their best spellings. */
final class SpacingAndCase {
  /** The best spelling of a value, and how often all its spellings occur. */
  record Head(String value, long count) {}

  private final Vocabulary values;
  private final String[] folded;
  private final List<Link> links = new ArrayList<>();

  /** The head for each folded form that has several spellings, or one with stray spaces. */
  private final Map<String, Head> heads = new HashMap<>();

  /** Values by their folded form without spaces, unless they are that form. */
  private final Map<String, List<String>> byKey = new HashMap<>();

  private volatile boolean hasSpaces;

  SpacingAndCase(Vocabulary values, Workers workers) throws IOException {
    this.values = values;
    folded = new String[values.size()];
    @Nullable String[] keyOf = new String[folded.length];
    workers.forEachJob("folding case", folded.length, (worker, i) -> keyOf[i] = fold(i));
    List<String> keys = new ArrayList<>();
    workers.runInOrder("sorting spellings", folded.length, (worker, i) -> file(i, keyOf[i], keys));
    workers.runInOrder("comparing spellings", keys.size(), (worker, i) -> link(keys.get(i)));
  }

  List<Link> links() {
    return links;
  }

  /** The folded form of the value at a place. */
  String folded(int place) {
    return folded[place];
  }

  /** Whether every value is one word, and its own folded form. */
  boolean areFoldedWords() {
    return byKey.isEmpty() && !hasSpaces;
  }

  Head headOf(String folded) {
    Head head = heads.get(folded);
    if (head != null) {
      return head;
    }
    List<String> alike = byKey.getOrDefault(Spelling.unspaced(folded), List.of());
    String only =
        alike.size() == 1 && Spelling.folded(alike.get(0)).equals(folded) ? alike.get(0) : folded;
    return new Head(only, values.count(only));
  }

  /** Folds a value, and returns its key unless it is that key. */
  private @Nullable String fold(int place) {
    folded[place] = Spelling.folded(values.termInPass(place));
    if (!hasSpaces && folded[place].indexOf(' ') >= 0) {
      hasSpaces = true;
    }
    String key = Spelling.unspaced(folded[place]);
    return key.equals(values.term(place)) || key.isEmpty() ? null : key;
  }

  private void file(int place, @Nullable String key, List<String> keys) {
    if (key != null) {
      List<String> alike = byKey.computeIfAbsent(key, absent -> new ArrayList<>(1));
      if (alike.isEmpty()) {
        keys.add(key);
      }
      alike.add(values.term(place));
    }
  }

  private void link(String key) {
    List<String> alike = new ArrayList<>(byKey.getOrDefault(key, List.of()));
    if (values.indexOf(key) >= 0 && !alike.contains(key)) {
      alike.add(key);
    }
    // Most values are spelt in one tidy way, which headOf finds when it is asked.
    if (alike.size() > 1 || !Spelling.tidy(alike.get(0)).equals(alike.get(0))) {
      while (!alike.isEmpty()) {
        linkToBest(alike);
      }
    }
  }

  /** Takes the best spelling, and those that are surely the same, out of a list. */
  private void linkToBest(List<String> alike) {
    String best = Spelling.best(alike, values::count);
    Set<BitSet> sameBreaks = sameBreaks(alike, best);
    Map<Boolean, List<String>> bySameness =
        alike.stream().collect(Collectors.partitioningBy(v -> sameBreaks.contains(breaks(v))));
    List<String> same = bySameness.getOrDefault(true, List.of());
    // The tidy form joins even if it never occurs, to name any cluster that comes about.
    String name = Spelling.tidy(best);
    Head head = new Head(best, same.stream().mapToLong(values::count).reduce(0, Vocabulary::sum));
    for (String value : same) {
      heads.put(Spelling.folded(value), head);
      if (!value.equals(name)) {
        links.add(
            new Link(
                value,
                name,
                Kind.SPACING_OR_CASE,
                () -> "\"" + value + "\" differs from \"" + name + "\" only in spacing or case"));
      }
    }
    alike.clear();
    alike.addAll(bySameness.getOrDefault(false, List.of()));
  }

  private static BitSet breaks(String value) {
    return Spelling.breaks(value, false);
  }

  /**
   * The ways of parting the words that mean the same as the best one's. A space may be missing or
   * extra if a capital shows the break (NewYork), or if that form is far rarer: New Castle is not
   * Newcastle. It may not move, as Anna Lee is not Ann Alee.
   */
  private Set<BitSet> sameBreaks(List<String> alike, String best) {
    Map<BitSet, Long> counts = new HashMap<>();
    Set<BitSet> same = new HashSet<>();
    BitSet bestWithCapitals = Spelling.breaks(best, true);
    for (String value : alike) {
      counts.merge(breaks(value), values.count(value), Vocabulary::sum);
      if (Spelling.breaks(value, true).equals(bestWithCapitals)) {
        same.add(breaks(value));
      }
    }
    BitSet usual = breaks(best);
    long rare = counts.getOrDefault(usual, 0L) / TypoModel.FAR_RARER;
    counts.forEach(
        (breaks, count) -> {
          BitSet either = (BitSet) breaks.clone();
          either.or(usual);
          if (Math.max(1, count) <= rare && (either.equals(breaks) || either.equals(usual))) {
            same.add(breaks);
          }
        });
    return same;
  }
}
