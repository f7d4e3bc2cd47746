package io.nearmiss.closs;

import io.nearmiss.closs.SpacingAndCase.Head;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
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
  private final Vocabulary values;
  private final SpacingAndCase spellings;
  private final Typos typos;

  GuardedMethod(Vocabulary values, double threshold, Workers workers) throws IOException {
    this.values = values;
    spellings = new SpacingAndCase(values, workers);
    typos = new Typos(spellings.areFoldedWords() ? values : words(workers), threshold, workers);
  }

  /** The sure merges, the surest first. */
  List<Link> links() throws IOException {
    List<Link> links = new ArrayList<>(spellings.links());
    links.addAll(typoLinks(Kind.TYPO));
    return links;
  }

  /** Whether no value is far rarer than another. */
  boolean hasFlatCounts() {
    return values.size() > 1
        && values.counts().max().orElse(0) / TypoModel.FAR_RARER
            < Math.max(1, values.counts().min().orElse(0));
  }

  private Vocabulary words(Workers workers) throws IOException {
    Map<String, Long> words = new HashMap<>();
    workers.runInOrder(
        "counting words",
        values.size(),
        (worker, i) -> {
          for (String word : wordsOf(spellings.folded(i))) {
            words.merge(word, values.count(i), Vocabulary::sum);
          }
        });
    return Vocabulary.of(words);
  }

  private static String[] wordsOf(String folded) {
    return folded.split(" ", -1);
  }

  /** Links each value that has typos of a kind to the one without, if that is no rarer. */
  List<Link> typoLinks(Kind kind) throws IOException {
    Map<String, Evidence> found = typos.found(kind);
    List<Link> links = new ArrayList<>();
    for (int place : placesThatMayHold(found.keySet())) {
      String value = spellings.folded(place);
      Deadline.INTERRUPTS.check();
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
        Head wrong = spellings.headOf(value);
        Head right = spellings.headOf(String.join(" ", words));
        if (right.count() >= Math.max(1, wrong.count())) {
          links.add(new Link(wrong.value(), right.value(), kind, () -> describe(slips)));
        }
      }
    }
    return links;
  }

  private int[] placesThatMayHold(Set<String> words) {
    return spellings.areFoldedWords()
        ? words.stream().mapToInt(values::indexOf).sorted().toArray()
        : IntStream.range(0, values.size()).toArray();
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
