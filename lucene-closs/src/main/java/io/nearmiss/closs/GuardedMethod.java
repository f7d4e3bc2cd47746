package io.nearmiss.closs;

import io.nearmiss.sidecar.Checkpoint;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The default method. First it links values that differ only in case or spacing. Then it finds the
 * typos among the words of all values, and links a value to the one that mending them gives.
 */
final class GuardedMethod {
  /** The best spelling of a value, and how often all its spellings occur. */
  private record Head(String value, long count) {}

  private final Vocabulary values;
  private final String[] folded;
  private final List<Link> spacingOrCase = new ArrayList<>();

  /** The head for each folded form, except those that are a value's only spelling. */
  private final Map<String, Head> heads = new HashMap<>();

  private final Typos typos;

  GuardedMethod(Vocabulary values, double threshold, Workers workers) throws IOException {
    this.values = values;
    folded = new String[values.size()];
    workers.run(
        "folding case", folded.length, (worker, i) -> folded[i] = Spelling.folded(values.term(i)));
    Map<String, List<String>> spellings = spellingsByKey();
    for (List<String> alike : spellings.values()) {
      Checkpoint.INTERRUPTS.check();
      while (!alike.isEmpty()) {
        linkToBest(alike);
      }
    }
    typos = new Typos(spellings.isEmpty() && !hasSpaces() ? values : words(), threshold, workers);
  }

  /** The sure merges, the surest first. */
  List<Link> links() throws IOException {
    List<Link> links = new ArrayList<>(spacingOrCase);
    links.addAll(typoLinks(Kind.TYPO));
    return links;
  }

  /** Whether no value is far rarer than another. */
  boolean hasFlatCounts() {
    return values.size() > 1
        && values.counts().max().orElse(0) / TypoModel.FAR_RARER
            < Math.max(1, values.counts().min().orElse(0));
  }

  /** Values by their folded form without spaces. One that is that form already is mostly alone. */
  private Map<String, List<String>> spellingsByKey() throws IOException {
    Map<String, List<String>> byKey = new LinkedHashMap<>();
    for (int i = 0; i < folded.length; i++) {
      Checkpoint.INTERRUPTS.check();
      String key = Spelling.unspaced(folded[i]);
      if (!key.equals(values.term(i)) && !key.isEmpty()) {
        byKey.computeIfAbsent(key, absent -> new ArrayList<>(2)).add(values.term(i));
      }
    }
    byKey.forEach(
        (key, alike) -> {
          if (values.indexOf(key) >= 0 && !alike.contains(key)) {
            alike.add(key);
          }
        });
    return byKey;
  }

  /** Takes the best spelling, and those that are surely the same, out of a list. */
  private void linkToBest(List<String> alike) {
    if (alike.size() == 1 && Spelling.tidy(alike.get(0)).equals(alike.get(0))) {
      String only = alike.remove(0);
      heads.put(Spelling.folded(only), new Head(only, values.count(only)));
      return;
    }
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
        spacingOrCase.add(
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

  private boolean hasSpaces() {
    return Arrays.stream(folded).anyMatch(value -> value.indexOf(' ') >= 0);
  }

  private Vocabulary words() throws IOException {
    Map<String, Long> words = new HashMap<>();
    for (int i = 0; i < folded.length; i++) {
      Checkpoint.INTERRUPTS.check();
      for (String word : wordsOf(folded[i])) {
        words.merge(word, values.count(i), Vocabulary::sum);
      }
    }
    return Vocabulary.of(words);
  }

  private static String[] wordsOf(String folded) {
    return folded.split(" ", -1);
  }

  /** Links each value that has typos of a kind to the one without, if that is no rarer. */
  List<Link> typoLinks(Kind kind) throws IOException {
    Map<String, Evidence> found = typos.found(kind);
    List<Link> links = new ArrayList<>();
    for (String value : folded) {
      Checkpoint.INTERRUPTS.check();
      String[] words = wordsOf(value);
      List<Evidence> slips = new ArrayList<>();
      for (int i = 0; i < words.length; i++) {
        Evidence slip = found.get(words[i]);
        if (slip != null) {
          slips.add(slip);
          words[i] = slip.centre().term();
        }
      }
      if (!slips.isEmpty()) {
        Head wrong = headOf(value);
        Head right = headOf(String.join(" ", words));
        if (right.count >= Math.max(1, wrong.count)) {
          links.add(new Link(wrong.value, right.value, kind, () -> describe(slips)));
        }
      }
    }
    return links;
  }

  private Head headOf(String folded) {
    Head head = heads.get(folded);
    return head == null ? new Head(folded, values.count(folded)) : head;
  }

  private String describe(List<Evidence> slips) {
    return slips.stream().map(typos::describe).collect(Collectors.joining("; "));
  }

  /** What speaks against two values being one, or for it. */
  String compare(String first, String second) {
    String[] some = wordsOf(Spelling.folded(first));
    String[] others = wordsOf(Spelling.folded(second));
    if (Suggester.key(first).equals(Suggester.key(second))) {
      return "they differ in spacing, punctuation or accents, which may carry meaning";
    } else if (some.length != others.length) {
      return "they have different numbers of words";
    }
    return IntStream.range(0, some.length)
        .filter(i -> !some[i].equals(others[i]))
        .mapToObj(i -> typos.compare(some[i], others[i]))
        .distinct()
        .collect(Collectors.joining("; "));
  }
}
