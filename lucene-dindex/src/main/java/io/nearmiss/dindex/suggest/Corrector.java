package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.suggest.Lexicon.Pair;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * Chooses, word by word, between a word as it was typed and its repairs. Each is helped by the
 * documents that it shares with a word around it, so {@code cottle feed} becomes {@code cattle
 * feed}, and {@code copper cottle} becomes {@code copper kettle}.
 */
final class Corrector {
  /** The words on each side that count as a word's company. */
  private static final int REACH = 2;

  /** Costs overstate the odds, since the index lacks many words that people mean. */
  private static final double ODDS_WEIGHT = 0.35;

  private final List<TypedWord> words;
  private final SharedDocuments shared;
  private final RepairFinder finder;

  /** Each word as its neighbours see it: itself, or if it is unknown, its likeliest repair. */
  private final List<String> company;

  Corrector(Lexicon lexicon, List<TypedWord> words) throws IOException {
    this.words = words;
    shared = new SharedDocuments(lexicon);
    finder = new RepairFinder(lexicon, words, shared);
    company = IntStream.range(0, words.size()).mapToObj(this::asCompany).toList();
    for (int word = 0; word < words.size(); word++) {
      for (Repair way : waysToRead(word)) {
        for (int other : around(word, way)) {
          way.terms().forEach(term -> shared.want(new Pair(term, company.get(other))));
        }
      }
    }
    shared.fetch();
  }

  private String asCompany(int word) {
    Optional<Repair> likeliest =
        finder.repairsOf(word).stream().min(Comparator.comparingDouble(Repair::cost));
    return likeliest
        .filter(repair -> !finder.isKnown(word))
        .orElse(finder.kept(word))
        .terms()
        .get(0);
  }

  /** The word as typed and then its repairs, or nothing if there is no choice to make. */
  private List<Repair> waysToRead(int word) {
    List<Repair> ways = new ArrayList<>(finder.repairsOf(word));
    if (!ways.isEmpty()) {
      ways.add(0, finder.kept(word));
    }
    return ways;
  }

  private int[] around(int word, Repair way) {
    return IntStream.range(Math.max(0, word - REACH), Math.min(words.size(), word + REACH + 1))
        .filter(other -> !way.covers(other))
        .toArray();
  }

  /** The text with the chosen repairs put in, or nothing if every word is best kept. */
  Optional<Correction> correct(String text) {
    StringBuilder mended = new StringBuilder();
    double confidence = 1;
    int nextWord = 0;
    int copied = 0;
    for (int word = 0; word < words.size(); word++) {
      List<Repair> ways = waysToRead(word);
      int taken = nextWord;
      ways.removeIf(way -> way.from() < taken);
      if (ways.isEmpty() || hasCompany(word)) {
        continue;
      }
      double[] costs = costsInCompany(word, ways);
      int best = 0;
      for (int i = 1; i < costs.length; i++) {
        best = costs[i] < costs[best] ? i : best;
      }
      if (best > 0) {
        Repair repair = ways.get(best);
        TypedWord first = words.get(repair.from());
        mended.append(text, copied, first.start());
        mended.append(first.withItsCapitals(String.join(" ", repair.terms()), text));
        copied = words.get(repair.to() - 1).end();
        nextWord = repair.to();
        confidence *= chanceOf(best, costs);
      }
    }
    return nextWord == 0
        ? Optional.empty()
        : Optional.of(new Correction(mended + text.substring(copied), confidence));
  }

  /**
   * Whether a word shares a document with a word around it, and so stays. If it shares none, a
   * search for all the typed words finds nothing, and the correction cannot find less. A word on
   * its own gives way only to a commoner term.
   */
  private boolean hasCompany(int word) {

    String typed = words.get(word).term();
    return IntStream.of(around(word, finder.kept(word)))
        .anyMatch(other -> shared.of(new Pair(typed, company.get(other))) > 0);
  }

  private double[] costsInCompany(int word, List<Repair> ways) {
    double[] costs = new double[ways.size()];
    for (int i = 0; i < costs.length; i++) {
      Repair way = ways.get(i);
      long most = 0;
      for (int other : around(word, way)) {
        most = Math.max(most, documentsWith(way.terms(), company.get(other)));
      }
      costs[i] = way.cost() - finder.costs().company(most);
    }
    return costs;
  }

  /** At most how many documents have all of some terms and another. */
  private long documentsWith(List<String> terms, String other) {
    long documents =
        terms.size() == 1 ? Long.MAX_VALUE : shared.of(new Pair(terms.get(0), terms.get(1)));
    for (String term : terms) {
      // A term is always in the same documents as itself, which says nothing.
      documents = Math.min(documents, term.equals(other) ? 0 : shared.of(new Pair(term, other)));
    }
    return documents;
  }

  private static double chanceOf(int chosen, double[] costs) {
    double odds = 0;
    for (double cost : costs) {
      odds += Math.exp(ODDS_WEIGHT * (costs[chosen] - cost));
    }
    return 1 / odds;
  }
}
