package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.terms.ValueForms;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** How many of the centres have each part of some kind: each word, or each 3-gram. Immutable. */
final class Holders {
  private static final int GRAM = 3;

  private final Function<String, Set<String>> parts;
  private final Map<String, Integer> counts = new HashMap<>();

  private Holders(List<String> centres, Function<String, Set<String>> parts) {
    this.parts = parts;
    centres.forEach(
        centre -> parts.apply(centre).forEach(part -> counts.merge(part, 1, Integer::sum)));
  }

  /** Of the words in values that have several. */
  static Holders ofWords(List<String> centres) {
    return new Holders(
        centres.stream().filter(centre -> centre.indexOf(' ') >= 0).toList(),
        value -> new HashSet<>(Arrays.asList(value.split(" ", -1))));
  }

  static Holders ofGrams(List<String> centres) {
    return new Holders(centres, Holders::gramsOf);
  }

  private static Set<String> gramsOf(String value) {
    int[] padded = ValueForms.codePoints(" " + value + " ");
    Set<String> grams = new HashSet<>();
    for (int i = 0; i + GRAM <= padded.length; i++) {
      grams.add(new String(padded, i, GRAM));
    }
    return grams;
  }

  /** For each part that a value has and another lacks, how many centres have it. */
  int[] ofOwnParts(String value, String other) {
    Set<String> own = parts.apply(value);
    own.removeAll(parts.apply(other));
    return own.stream().mapToInt(part -> counts.getOrDefault(part, 0)).toArray();
  }

  /** How often a part of a right value is one that no centre has, by Good and Turing's estimate. */
  double shareOfNewParts() {
    long all = counts.values().stream().mapToLong(count -> count).sum();
    return (counts.values().stream().filter(count -> count == 1).count() + 1.0) / (all + 1.0);
  }
}
