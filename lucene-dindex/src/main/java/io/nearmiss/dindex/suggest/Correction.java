package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Lexicon.Lookup;
import io.nearmiss.dindex.suggest.Lexicon.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the likeliest reading of a whole text, as the cheapest path through its words' readings.
 */
final class Correction {
  private static final int GUESSES_PER_WORD = 6;
  private static final int LONGEST_SPLIT_WORD = 64;

  /** Neighbours that share a document are worth one slip of any kind, but not two. */
  private static final double TOGETHER = 8;

  /** Keeping a word that the index lacks is the last resort. */
  private static final double UNKNOWN = 100;

  private record Path(@Nullable Path before, Reading last, double cost) {}

  private final Lexicon lexicon;
  private final List<TypedWord> words;

  /** The readings that end after each word. */
  private final List<List<Reading>> endingAt = new ArrayList<>();

  private final Map<Pair, Long> together = new HashMap<>();

  Correction(Lexicon lexicon, List<TypedWord> words) throws IOException {
    this.lexicon = lexicon;
    this.words = words;
    List<List<Neighbor>> near =
        Candidates.near(lexicon, words.stream().map(TypedWord::term).toList(), true);
    for (int i = 0; i < words.size(); i++) {
      endingAt.add(respellings(i, near.get(i)));
    }
    addSplitsAndJoins();
    countPairs();
  }

  private List<Reading> respellings(int at, List<Neighbor> near) {
    String typed = words.get(at).term();
    double cost = UNKNOWN;
    for (Neighbor neighbor : near) {
      cost = neighbor.term().equals(typed) ? Ranking.rarity(neighbor.count()) : cost;
    }
    List<Reading> readings = new ArrayList<>();
    readings.add(new Reading(at, at + 1, List.of(typed), cost, true));
    if (!words.get(at).isFixed()) {
      for (Ranking.Guess guess : Ranking.best(typed, near, GUESSES_PER_WORD)) {
        readings.add(
            new Reading(at, at + 1, List.of(guess.neighbor().term()), guess.cost(), false));
      }
    }
    return readings;
  }

  private void addSplitsAndJoins() throws IOException {
    List<Reading> possible = new ArrayList<>();
    for (int i = 0; i < words.size(); i++) {
      TypedWord word = words.get(i);
      String term = word.term();
      if (word.isFixed() || term.length() > LONGEST_SPLIT_WORD) {
        continue;
      }
      if (word.followsSpace() && !words.get(i - 1).isFixed()) {
        possible.add(new Reading(i - 1, i + 1, List.of(words.get(i - 1).term() + term), 0, false));
      }
      for (int cut = 1; cut < term.length(); cut++) {
        List<String> parts = List.of(term.substring(0, cut), term.substring(cut));
        if (!Character.isLowSurrogate(term.charAt(cut))) {
          possible.add(new Reading(i, i + 1, parts, Slips.SPACE, false));
        }
      }
    }
    Map<String, Long> counts = countTerms(possible);
    for (Reading reading : possible) {
      if (counts.keySet().containsAll(reading.terms())) {
        long count = counts.getOrDefault(reading.terms().get(0), 0L);
        endingAt.get(reading.to() - 1).add(reading.isSplit() ? reading : priced(reading, count));
      }
    }
  }

  /** A joined word costs what two words would that always occur together. */
  private static Reading priced(Reading joined, long count) {
    double cost = Slips.SPACE + 2 * Ranking.rarity(count) + company(count);
    return new Reading(joined.from(), joined.to(), joined.terms(), cost, false);
  }

  private Map<String, Long> countTerms(List<Reading> readings) throws IOException {
    List<Lookup> lookups =
        readings.stream()
            .flatMap(r -> r.terms().stream())
            .distinct()
            .map(t -> new Lookup(t, 0))
            .toList();
    Map<String, Long> counts = new HashMap<>();
    for (List<Neighbor> found : lexicon.find(lookups)) {
      found.forEach(term -> counts.put(term.term(), term.count()));
    }
    return counts;
  }

  private void countPairs() throws IOException {
    Set<Pair> wanted = new LinkedHashSet<>();
    for (List<Reading> readings : endingAt) {
      for (Reading reading : readings) {
        if (reading.isSplit()) {
          wanted.add(reading.parts());
        }
        if (reading.from() > 0) {
          endingAt.get(reading.from() - 1).forEach(before -> wanted.add(before.pairWith(reading)));
        }
      }
    }
    List<Pair> pairs = List.copyOf(wanted);
    long[] counts = lexicon.together(pairs);
    for (int i = 0; i < counts.length; i++) {
      together.put(pairs.get(i), Math.min(counts[i], Lexicon.ENOUGH_TOGETHER));
    }
  }

  private static double company(long documents) {
    long counted = Math.min(documents, Lexicon.ENOUGH_TOGETHER);
    return documents == 0 ? 0 : Ranking.rarity(counted) - TOGETHER;
  }

  /** The text with the words of the cheapest path put in. */
  String applyTo(String text) {
    List<List<Path>> pathsTo = new ArrayList<>();
    for (List<Reading> readings : endingAt) {
      List<Path> paths = new ArrayList<>();
      for (Reading reading : readings) {
        long count = reading.isSplit() ? together.getOrDefault(reading.parts(), 0L) : 1;
        if (count > 0) {
          double cost = reading.cost() + Ranking.rarity(count);
          paths.add(
              reading.from() == 0
                  ? new Path(null, reading, cost)
                  : cheapest(
                      pathsTo.get(reading.from() - 1).stream()
                          .map(p -> extend(p, reading, cost))
                          .toList()));
        }
      }
      pathsTo.add(paths);
    }
    StringBuilder mended = new StringBuilder(text);
    Path path = words.isEmpty() ? null : cheapest(pathsTo.get(words.size() - 1));
    for (; path != null; path = path.before()) {
      Reading reading = path.last();
      if (!reading.isAsTyped()) {
        TypedWord first = words.get(reading.from());
        String meant = first.withItsCapitals(String.join(" ", reading.terms()), text);
        mended.replace(first.start(), words.get(reading.to() - 1).end(), meant);
      }
    }
    return mended.toString();
  }

  private Path extend(Path path, Reading next, double cost) {
    Pair pair = path.last().pairWith(next);
    // A term is always in the same documents as itself, which says nothing.
    long documents = pair.first().equals(pair.second()) ? 0 : together.getOrDefault(pair, 0L);
    return new Path(path, next, path.cost() + cost + company(documents));
  }

  private static Path cheapest(List<Path> paths) {
    return Collections.min(paths, Comparator.comparingDouble(Path::cost));
  }
}
