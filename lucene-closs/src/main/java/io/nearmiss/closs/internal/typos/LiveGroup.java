package io.nearmiss.closs.internal.typos;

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
  private final TermSearcher field;
  private final Map<String, Optional<Neighbor>> centres = new HashMap<>();

  private LiveGroup(TypoRule rule, TermSearcher field) {
    this.rule = rule;
    this.field = field;
  }

  /** The centre of a word's group and then its typos by falling count, or none if it is alone. */
  public static List<Neighbor> of(String word, TypoRule rule, TermSearcher field)
      throws IOException {
    return new LiveGroup(rule, field).of(word);
  }

  private List<Neighbor> of(String word) throws IOException {
    long count = field.count(word);
    Neighbor centre = centreOf(word, count).orElse(new Neighbor(word, 0, count));
    if (!PairLimits.mayBeCentre(centre.term(), centre.count())) {
      return List.of();
    }
    List<Neighbor> typos = new ArrayList<>();
    if (centre.distance() > 0) {
      // The index may lack the word, and then no search finds it.
      typos.add(new Neighbor(word, centre.distance(), count));
    }
    int edits = PairLimits.editsFromCentre(ValueForms.length(centre.term()), centre.count(), 0);
    for (Neighbor near : field.within(centre.term(), PairLimits.within(edits))) {
      if (!near.term().equals(word) && isTypoOf(near, centre)) {
        typos.add(near);
      }
    }
    return typos.isEmpty()
        ? List.of()
        : Stream.concat(Stream.of(centre), typos.stream().sorted(COMMONEST_FIRST)).toList();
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
