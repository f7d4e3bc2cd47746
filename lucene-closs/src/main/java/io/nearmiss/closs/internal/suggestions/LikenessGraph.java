package io.nearmiss.closs.internal.suggestions;

import io.nearmiss.closs.internal.candidates.GramQuery;
import io.nearmiss.closs.internal.candidates.ReferenceRows;
import io.nearmiss.closs.internal.candidates.RowSearch;
import io.nearmiss.closs.internal.likeness.Leftovers;
import io.nearmiss.closs.internal.likeness.Likeness;
import io.nearmiss.closs.internal.likeness.Profile;
import io.nearmiss.closs.internal.likeness.Rarity;
import io.nearmiss.closs.internal.likeness.RowShape;
import io.nearmiss.closs.internal.likeness.WeighedRow;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * For each value, the probability that it means the same as each of the values most like it. The
 * values are matched against themselves with the {@link Likeness} that matches two lists, and a
 * logistic curve turns that score into the probability.
 */
final class LikenessGraph {
  /** The other values that each is compared with. */
  private static final int NEIGHBORS = 15;

  // Fitted to labelled columns of products, people, companies, restaurants and hospitals.
  private static final double EVEN_SCORE = 0.745;
  private static final double STEEPNESS = 13.6;
  private static final double CONFLICT = 1.5;

  /** What is left of the probability of two values that differ by real words. */
  private static final double CONTRAST = 0.4;

  /** Less than this adds nothing to speak of, and is not kept. */
  private static final double LEAST_PROBABILITY = 0.02;

  /** From this probability, a neighbour is a rival of the other ones. */
  private static final double RIVAL = 0.3;

  private final List<String> values;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final Profile[] profiles;
  private final List<RowSearch> searches = new ArrayList<>();
  private final boolean pairsLoneWords;

  /** For each value, the probabilities by the index of the other. Both directions are there. */
  final List<Map<Integer, Double>> edges;

  LikenessGraph(List<String> values, boolean pairsLoneWords, Workers workers) throws IOException {
    this.values = values;
    this.pairsLoneWords = pairsLoneWords;
    profiles = new Profile[values.size()];
    edges = Stream.<Map<Integer, Double>>generate(HashMap::new).limit(values.size()).toList();
    workers.forEachJob(
        "reading words",
        values.size(),
        (worker, i) -> profiles[i] = new Profile(List.of(values.get(i)), RowShape.VALUE));
    values.forEach(value -> indexes.put(value, indexes.size()));
    ReferenceRows rows = ReferenceRows.of(values.stream().map(List::of).toList(), RowShape.VALUE);
    while (searches.size() < Math.min(workers.threads(), values.size())) {
      searches.add(new RowSearch(rows, null, Deadline.INTERRUPTS));
    }
    workers.forEachJob(
        "finding similar values", values.size(), (worker, i) -> link(i, searches.get(worker)));
    addReverseEdges();
    if (pairsLoneWords) {
      discountCrowdedWords();
    }
  }

  private void link(int value, RowSearch search) throws IOException {
    Profile profile = profiles[value];
    if (!profile.hasWords() || (!pairsLoneWords && isLone(value))) {
      return;
    }
    Rarity rarity = search.rarity();
    WeighedRow weighed = new WeighedRow(profile, rarity);
    GramQuery query = new GramQuery(profile, RowShape.VALUE, rarity);
    for (List<String> row : search.candidates(query, NEIGHBORS + 1)) {
      int other = indexes.getOrDefault(row.get(0), value);
      if (other != value && profiles[other].hasWords()) {
        double logit =
            STEEPNESS
                * (new Likeness(weighed, new WeighedRow(profiles[other], rarity)).score()
                    - EVEN_SCORE);
        if (probability(logit) >= LEAST_PROBABILITY) {
          Leftovers leftovers = Leftovers.of(profile, profiles[other], rarity);
          logit -= CONFLICT * leftovers.conflict();
          edges
              .get(value)
              .put(other, probability(logit) * (leftovers.areContrasted() ? CONTRAST : 1));
        }
      }
    }
  }

  private static double probability(double logit) {
    return 1 / (1 + StrictMath.exp(-logit));
  }

  private boolean isLone(int value) {
    return isLoneWord(values.get(value));
  }

  /** Scripts that put no spaces between words have no lone ones to tell. */
  static boolean isLoneWord(String value) {
    return value
        .codePoints()
        .allMatch(next -> Character.isLetter(next) && !Character.isIdeographic(next));
  }

  private void addReverseEdges() throws IOException {
    for (int i = 0; i < edges.size(); i++) {
      Deadline.INTERRUPTS.check();
      int value = i;
      edges.get(i).forEach((other, chance) -> edges.get(other).merge(value, chance, Math::max));
    }
  }

  /**
   * Lone words are alike by chance far more often than names of several words. Spellings of one
   * word are all like each other, so a neighbour that only one of two has is a rival, and the two
   * share their odds with their rivals.
   */
  private void discountCrowdedWords() throws IOException {
    List<Map<Integer, Double>> before = edges.stream().map(Map::copyOf).toList();
    for (int i = 0; i < edges.size(); i++) {
      Deadline.INTERRUPTS.check();
      int value = i;
      edges
          .get(i)
          .replaceAll(
              (other, chance) -> {
                if (!isLone(value) || !isLone(other)) {
                  return chance;
                }
                long rivals = rivals(before, value, other) + rivals(before, other, value);
                return chance / (double) (1 + rivals);
              });
    }
  }

  private static long rivals(List<Map<Integer, Double>> edges, int value, int other) {
    return edges.get(value).entrySet().stream()
        .filter(edge -> edge.getKey() != other && edge.getValue() >= RIVAL)
        .filter(edge -> edges.get(other).getOrDefault(edge.getKey(), 0.0) < RIVAL)
        .count();
  }

  /** The score of two values. For one thread. */
  float score(int first, int second) throws IOException {
    Rarity rarity = searches.get(0).rarity();
    return new Likeness(
            new WeighedRow(profiles[first], rarity), new WeighedRow(profiles[second], rarity))
        .score();
  }

  /** The words that only one of two values has. For one thread. */
  Leftovers leftovers(int first, int second) throws IOException {
    return Leftovers.of(profiles[first], profiles[second], searches.get(0).rarity());
  }
}
