package io.nearmiss.closs;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds one word's cluster with a few range searches, in place of the whole vocabulary's pairs. */
final class LiveGroup {
  private final TypoModel model;
  private final TermSearcher field;
  private final Map<String, Optional<Neighbor>> centres = new HashMap<>();

  LiveGroup(TypoModel model, TermSearcher field) {
    this.model = model;
    this.field = field;
  }

  Optional<Cluster> of(String word) throws IOException {
    long count = field.count(word);
    Neighbor centre = centreOf(word, count).orElse(new Neighbor(word, 0, count));
    if (!WordPairs.isCentre(centre.term(), centre.count())) {
      return Optional.empty();
    }
    List<Variant> variants = new ArrayList<>();
    if (centre.distance() > 0) {
      variants.add(variant(word, count, centre));
    }
    for (Neighbor near :
        field.within(
            centre.term(),
            WordPairs.within(WordPairs.reachOfCentre(centre.term(), centre.count(), 0)))) {
      if (!near.term().equals(word) && isTypoOf(near, centre)) {
        variants.add(variant(near.term(), near.count(), centre));
      }
    }
    return variants.isEmpty()
        ? Optional.empty()
        : Optional.of(new Cluster(centre.term(), centre.count(), variants));
  }

  private boolean isTypoOf(Neighbor word, Neighbor centre) throws IOException {
    // Other neighbours only lower the evidence, so most words are ruled out without a search.
    Neighbor seenFromWord = new Neighbor(centre.term(), word.distance(), centre.count());
    Surroundings alone = Surroundings.of(word.term(), word.count(), List.of(seenFromWord));
    return !model.centres(word.term(), word.count(), alone, model.threshold()).isEmpty()
        && centreOf(word.term(), word.count()).map(Neighbor::term).orElse("").equals(centre.term());
  }

  /** The recursion is shallow, since each centre is at least four times as frequent. */
  private Optional<Neighbor> centreOf(String word, long count) throws IOException {
    Optional<Neighbor> known = centres.get(word);
    if (known == null) {
      known = Optional.empty();
      for (Evidence evidence :
          model.centres(word, count, surroundings(word, count), model.threshold())) {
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
        WordPairs.isJudged(word)
            ? field.within(word, WordPairs.within(WordPairs.reach(word)))
            : List.of());
  }

  private static Variant variant(String word, long count, Neighbor centre) {
    return new Variant(
        word, count, EditDistance.LEVENSHTEIN.between(word, centre.term()), Kind.TYPO);
  }
}
