package io.nearmiss.closs.internal.suggestions;

import io.nearmiss.closs.internal.terms.Proposal;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * Finds values of several words that are a more frequent value with some words left out. Values
 * enter an inverted index by falling count, and each is compared only with the earlier holders of
 * its rarest word, since a longer form must have that word too.
 */
final class Shortenings {
  /** A value whose rarest word is in more values than this names nothing in particular. */
  private static final int MOST_CANDIDATES = 1000;

  private Shortenings() {}

  /** Proposes for each the most frequent value of which it keeps at least half. */
  static List<Proposal> of(TermTable values) throws IOException {
    List<Integer> byFallingCount =
        IntStream.range(0, values.size())
            .filter(i -> values.term(i).indexOf(' ') >= 0)
            .boxed()
            .sorted(Comparator.comparingLong((Integer i) -> -values.count((int) i)))
            .toList();
    Map<String, List<Integer>> holders = new HashMap<>();
    List<Proposal> proposals = new ArrayList<>();
    for (int value : byFallingCount) {
      Deadline.INTERRUPTS.check();
      String text = values.term(value);
      List<List<Integer>> ofWords =
          Arrays.stream(text.split(" "))
              .distinct()
              .map(word -> holders.computeIfAbsent(word, absent -> new ArrayList<>(1)))
              .toList();
      ofWords.stream()
          .min(Comparator.comparingInt(List::size))
          .filter(candidates -> candidates.size() <= MOST_CANDIDATES)
          .stream()
          .flatMap(List::stream)
          .filter(other -> values.count((int) other) > values.count(value))
          .map(values::term)
          .filter(other -> isShortening(text, other))
          .findFirst()
          .ifPresent(other -> proposals.add(proposal(text, other)));
      ofWords.forEach(ofWord -> ofWord.add(value));
    }
    return proposals;
  }

  private static boolean isShortening(String text, String full) {
    if (text.length() >= full.length() || 2 * text.length() < full.length()) {
      return false;
    }
    String[] words = text.split(" ", -1);
    int matched = 0;
    for (String word : full.split(" ", -1)) {
      matched += matched < words.length && words[matched].equals(word) ? 1 : 0;
    }
    return matched == words.length;
  }

  private static Proposal proposal(String text, String full) {
    return new Proposal(
        text, full, () -> "\"" + text + "\" is \"" + full + "\" with words left out");
  }
}
