package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.pairs.NearestCentres;
import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.pairs.Surroundings;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Finds one word's group with a few range searches of an index, in place of the whole vocabulary's
 * pairs: first the word's centre, then the other typos of that centre.
 *
 * @lucene.internal
 */
public final class LiveGroup {
  private static final Comparator<Neighbor> COMMONEST_FIRST =
      Comparator.comparingLong(Neighbor::count)
          .reversed()
          .thenComparing(Neighbor::term, TermTable.ORDER);

  private final TypoRule rule;
  private final ValueRule valueRule;
  private final double mostChance;
  private final TermSearcher field;
  private final Map<String, Optional<Neighbor>> centres = new HashMap<>();
  private final Map<String, Optional<Neighbor>> valueCentres = new HashMap<>();

  private LiveGroup(Rules rules, TermSearcher field) {
    rule = rules.ofWords();
    valueRule = rules.ofValues();
    mostChance = rules.mostChance();
    this.field = field;
  }

  /** The centre of a word's group and then its typos by falling count, or none if it is alone. */
  public static List<Neighbor> of(String word, Rules rules, TermSearcher field) throws IOException {
    return new LiveGroup(rules, field).of(word);
  }

  private List<Neighbor> of(String word) throws IOException {
    Neighbor asked = new Neighbor(word, 0, field.count(word));
    Neighbor centre = centreOf(word, asked.count()).orElse(asked);
    centre = valueCentreOf(centre).orElse(centre);
    Map<String, Neighbor> typos = new HashMap<>();
    if (!centre.term().equals(word)) {
      // The index may lack the word, and then no search finds it.
      typos.put(word, asked);
    }
    addWordTypos(centre, typos);
    for (Neighbor typo : valueTyposOf(centre)) {
      typos.put(typo.term(), typo);
      addWordTypos(typo, typos);
    }
    return typos.isEmpty()
        ? List.of()
        : Stream.concat(Stream.of(centre), typos.values().stream().sorted(COMMONEST_FIRST))
            .toList();
  }

  private void addWordTypos(Neighbor centre, Map<String, Neighbor> typos) throws IOException {
    if (PairLimits.mayBeCentre(centre.term(), centre.count())) {
      int edits = PairLimits.editsFromCentre(ValueForms.length(centre.term()), centre.count(), 0);
      for (Neighbor near : field.within(centre.term(), PairLimits.within(edits))) {
        if (isTypoOf(near, centre)) {
          typos.put(near.term(), near);
        }
      }
    }
  }

  private List<Neighbor> valueTyposOf(Neighbor centre) throws IOException {
    List<Neighbor> typos = new ArrayList<>();
    if (valueRule.reaches(mostChance)
        && centre.count() >= valueRule.leastCentreCount(1)
        && NearestCentres.isCompared(centre.term())) {
      int edits = NearestCentres.mostEditsFromCentre(ValueForms.length(centre.term()));
      for (Neighbor near : field.within(centre.term(), PairLimits.within(edits))) {
        // Rivals only lower the evidence, so most values are ruled out without a search.
        Neighbor seenFromValue = new Neighbor(centre.term(), near.distance(), centre.count());
        if (centre.count() >= valueRule.leastCentreCount(near.count())
            && judge(near, List.of(seenFromValue)).isPresent()
            && valueCentreOf(near).map(Neighbor::term).orElse("").equals(centre.term())) {
          typos.add(near);
        }
      }
    }
    return typos;
  }

  /** The centre that the rule for whole values gives, unless either is a typo by other means. */
  private Optional<Neighbor> valueCentreOf(Neighbor value) throws IOException {
    Optional<Neighbor> known = valueCentres.get(value.term());
    if (known == null) {
      known = Optional.empty();
      if (valueRule.mayReach(value.term(), value.count(), mostChance)
          && centreOf(value.term(), value.count()).isEmpty()) {
        known = judge(value, nearestCentres(value));
      }
      if (known.isPresent()
          && (centreOf(known.get().term(), known.get().count()).isPresent()
              || valueCentreOf(known.get()).isPresent())) {
        known = Optional.empty();
      }
      valueCentres.put(value.term(), known);
    }
    return known;
  }

  private Optional<Neighbor> judge(Neighbor value, List<Neighbor> nearest) {
    return Optional.ofNullable(valueRule.suspect(value.term(), value.count(), nearest))
        .filter(suspect -> valueRule.chance(suspect) <= mostChance)
        .map(Suspect::centre);
  }

  private List<Neighbor> nearestCentres(Neighbor value) throws IOException {
    int edits = NearestCentres.mostEdits(ValueForms.length(value.term()));
    List<Neighbor> all =
        field.within(value.term(), PairLimits.within(edits)).stream()
            .filter(near -> near.count() >= valueRule.leastCentreCount(value.count()))
            .filter(near -> NearestCentres.isCompared(near.term()))
            .toList();
    int fewest = all.stream().mapToInt(Neighbor::distance).min().orElse(0);
    return all.stream().filter(near -> near.distance() == fewest).toList();
  }

  private boolean isTypoOf(Neighbor word, Neighbor centre) throws IOException {
    // Other neighbours only lower the evidence, so most words are ruled out without a search.
    Neighbor seenFromWord = new Neighbor(centre.term(), word.distance(), centre.count());
    Surroundings alone = Surroundings.of(word.term(), word.count(), List.of(seenFromWord));
    return !rule.centres(word.term(), word.count(), alone, rule.threshold()).isEmpty()
        && centreOf(word.term(), word.count()).map(Neighbor::term).orElse("").equals(centre.term());
  }

  /**
   * The strongest centre that is no typo itself. The recursion is shallow, since each centre is at
   * least four times as frequent.
   */
  private Optional<Neighbor> centreOf(String word, long count) throws IOException {
    Optional<Neighbor> known = centres.get(word);
    if (known == null) {
      known = Optional.empty();
      for (Evidence evidence :
          rule.centres(word, count, surroundings(word, count), rule.threshold())) {
        if (centreOf(evidence.centre().term(), evidence.centre().count()).isEmpty()) {
          known = Optional.of(evidence.centre());
          break;
        }
      }
      centres.put(word, known);
    }
    return known;
  }

  private Surroundings surroundings(String word, long count) throws IOException {
    return Surroundings.of(
        word,
        count,
        PairLimits.mayBeTypo(word)
            ? field.within(word, PairLimits.within(PairLimits.editsFromWord(word)))
            : List.of());
  }
}
