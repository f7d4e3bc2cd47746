package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.text.internal.alike.LookAlikes;
import io.nearmiss.dindex.text.internal.scoring.IndexTerm;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import io.nearmiss.dindex.text.internal.scoring.Spellings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds what each typed word may stand for in one field, once for each. Not thread-safe. */
final class Speller {
  /** Gives the spellings of a word that match without a typo. */
  interface VariantFinder {
    Collection<String> of(String word) throws IOException;
  }

  private final FieldWords words;
  private final TypoLimits typos;
  private final VariantFinder variants;
  private final Likelihood likelihood;
  private final QueryBudget budget;
  private final Map<Wording, List<Alternative>> alternatives = new LinkedHashMap<>();
  private final Map<Wording, List<Spellings>> spellings = new HashMap<>();

  private final Set<Wording> unsettled = new HashSet<>();

  /** Whether a word has had a typo that it may have only because no document has it. */
  boolean mendedUnknownWord;

  Speller(
      FieldWords words,
      TypoLimits typos,
      VariantFinder variants,
      Likelihood likelihood,
      QueryBudget budget) {
    this.words = words;
    this.typos = typos;
    this.variants = variants;
    this.likelihood = likelihood;
    this.budget = budget;
  }

  /** The first step, for every word of every field: finds what matches with no typo. */
  void addExact(Wording wording) throws IOException {
    if (alternatives.containsKey(wording)) {
      return;
    }
    List<Alternative> found = new ArrayList<>();
    alternatives.put(wording, found);
    for (Map.Entry<String, Float> exact : wording.terms().entrySet()) {
      IndexTerm term = words.dictionary.term(exact.getKey());
      long count = words.count(exact.getKey(), term);
      add(term == null ? List.of() : List.of(term), 0, exact.getValue(), (double) count, found);
    }
    if (wording.isStopWord()) {
      found.add(Alternative.stopWord(0, (double) words.docCount()));
    }
    for (String typed : wording.typed()) {
      for (String variant : variants.of(typed)) {
        add(words.termsOf(variant), 0, Leeway.EQUIVALENT_WEIGHT, 0, found);
      }
      if (wording.isUnfinished()) {
        addCompletions(wording, typed, typed, 0, 1, found);
        for (String beginning : Hangul.beginnings(typed, words.source)) {
          addCompletions(wording, typed, beginning, 0, 1, found);
        }
      }
    }
    likelihood.addTyped(wording, found, words.docCount());
  }

  /** The second step: finds the spellings with typos of the words that may have been mistyped. */
  void addTypos() throws IOException {
    for (Map.Entry<Wording, List<Alternative>> entry : alternatives.entrySet()) {
      Wording wording = entry.getKey();
      if (!typos.areNone()) {
        for (String typed : wording.typed()) {
          if (!likelihood.isSurelyRight(wording)
              && !addNeighbors(wording, typed, entry.getValue())) {
            unsettled.add(wording);
          }
          // However common cafe is, it stands for café too.
          addLookAlikes(wording, typed, entry.getValue());
        }
        likelihood.addRivals(wording, entry.getValue());
      }
    }
  }

  /** The last step: a word's spellings, in sets that are about equally likely. */
  List<Spellings> spellingsOf(Wording wording) {
    return spellings.computeIfAbsent(
        wording, absent -> likelihood.weigh(wording, alternativesOf(wording)));
  }

  /** The terms that match a word with no typo. */
  List<IndexTerm> exactTermsOf(Wording wording) {
    List<IndexTerm> terms = new ArrayList<>();
    for (Alternative alternative : alternativesOf(wording)) {
      terms.addAll(alternative.typos() == 0 ? alternative.terms() : List.of());
    }
    return terms;
  }

  /** Whether the search for a word's spellings went to its end, as none was common. */
  boolean isUnsettled(Wording wording) {
    return unsettled.contains(wording);
  }

  private List<Alternative> alternativesOf(Wording wording) {
    return Objects.requireNonNull(alternatives.get(wording));
  }

  /** Returns whether the search may end with them. */
  private boolean addNeighbors(Wording wording, String typed, List<Alternative> found)
      throws IOException {
    int byLength = typos.allowedIn(typed, wording.isCode());
    int allowed =
        likelihood.isUnknown(wording) ? typos.allowedInUnknown(typed, wording.isCode()) : byLength;
    int before = found.size();
    long commonest = 0;
    // A search for one typo takes a fraction of the time, and mostly finds what was meant.
    int first = likelihood.stopsEarly() ? Math.min(1, allowed) : allowed;
    if (first > 0) {
      commonest = addNeighbors(wording, typed, 1, first, found);
    }
    if (first < allowed && !likelihood.isSettled(wording, commonest)) {
      commonest = addNeighbors(wording, typed, first + 1, allowed, found);
    }
    mendedUnknownWord |= allowed > byLength && found.size() > before;
    return likelihood.isSettled(wording, commonest);
  }

  /** Adds those with a range of typos, and returns the count of the commonest. */
  private long addNeighbors(
      Wording wording, String typed, int least, int most, List<Alternative> found)
      throws IOException {
    long commonest = 0;
    if (wording.isUnfinished()) {
      Beginnings beginnings = new Beginnings(typed, least, typos, budget);
      words.source.forEachNear(typed, typos.tolerance(most).asPrefix(), beginnings);
      for (Map.Entry<String, Integer> near : beginnings.distances().entrySet()) {
        double chance = Likelihood.chanceOf(near.getValue()) * Likelihood.UNFINISHED_CHANCE;
        addCompletions(wording, typed, near.getKey(), near.getValue(), chance, found);
        commonest = Math.max(commonest, words.complete(near.getKey()).documents());
      }
    }
    if (wording.isUnfinished() && !likelihood.isUnknown(wording)) {
      return commonest;
    }
    for (Neighbor near : words.source.near(typed, typos.tolerance(most))) {
      if (near.distance() >= least) {
        double odds = near.count() * Likelihood.chanceOf(near.distance());
        addWord(typed, near.term(), near.distance(), odds, found);
        commonest = Math.max(commonest, near.count());
      }
    }
    return commonest;
  }

  private void addLookAlikes(Wording wording, String typed, List<Alternative> found)
      throws IOException {
    for (String alike : LookAlikes.of(typed, words.source, wording.isUnfinished())) {
      if (!alike.startsWith(typos.requiredStart(typed))) {
        continue;
      }
      if (wording.isUnfinished()) {
        addCompletions(wording, typed, alike, 1, Likelihood.LOOK_ALIKE_CHANCE, found);
      } else if (words.source.count(alike) > 0) {
        addWord(typed, alike, 1, words.source.count(alike) * Likelihood.LOOK_ALIKE_CHANCE, found);
      }
    }
  }

  private void addWord(
      String typed, String word, int distance, double odds, List<Alternative> found)
      throws IOException {
    List<IndexTerm> terms = words.termsOf(word);
    if (terms.isEmpty() && words.hasCompanion() && words.isStopWord(word)) {
      addStopWord(typed, distance, odds, found);
    } else {
      add(terms, distance, 1, odds, found);
    }
  }

  private void addCompletions(
      Wording wording,
      String typed,
      String beginning,
      int distance,
      double chance,
      List<Alternative> found)
      throws IOException {
    FieldWords.Completions completions = words.complete(beginning);
    double odds = chance * completions.documents();
    add(completions.terms(), distance, FieldWords.COMPLETION_WEIGHT, odds, found);
    for (String stopWord : completions.stopWords()) {
      int allowed = typos.allowedIn(typed, wording.isCode());
      if (distance == 0 || TypoLimits.DISTANCE.between(typed, stopWord) <= allowed) {
        addStopWord(typed, distance, chance * words.source.count(stopWord), found);
      }
    }
  }

  /** Only a word that the index lacks may be a misspelled stop word: {@code sand} is never one. */
  private void addStopWord(String typed, int distance, double odds, List<Alternative> found)
      throws IOException {
    if (words.source.count(typed) == 0) {
      found.add(Alternative.stopWord(distance, odds));
    }
  }

  private void add(
      List<IndexTerm> terms, int distance, float weight, double odds, List<Alternative> found) {
    if (!terms.isEmpty() || odds > 0) {
      budget.hold(Alternative.BYTES + (long) Long.BYTES * terms.size());
      found.add(new Alternative(terms, distance, weight, odds, false));
    }
  }
}
