package io.nearmiss.closs;

import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.typos.Boldness;
import io.nearmiss.closs.internal.typos.Learning;
import io.nearmiss.closs.internal.typos.LiveGroup;
import io.nearmiss.closs.internal.typos.Rules;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The guarded method's rules for typos, with what they have learnt from a whole vocabulary.
 * Learning takes a pass over all terms. After that, one word's group is found straight from an
 * index.
 *
 * <pre>{@code
 * TypoModel model = TypoModel.learn(searcher);
 * Optional<Cluster> group = model.groupOf(searcher, "recieve");
 * }</pre>
 *
 * <p>A model is immutable and holds no reader. What it knows changes slowly, so it can serve later
 * readers of the same index. For a field of lower-case words it finds the groups that {@link
 * Clusterer} finds; it does not merge values by case, spacing or punctuation.
 */
public final class TypoModel {
  private final Rules rules;

  private TypoModel(Rules rules) {
    this.rules = rules;
  }

  /** Learns from a field's live terms, on the calling thread, within the searcher's time-out. */
  public static TypoModel learn(TermSearcher field) throws IOException {
    return new TypoModel(new Learning().advance(field, Integer.MAX_VALUE).orElseThrow());
  }

  /** Learns from any counted words, on the calling thread. An interrupt ends it. */
  public static TypoModel learn(Vocabulary words) throws IOException {
    List<Rules> learnt = new ArrayList<>(1);
    Learning.learn(words.table, Workers.callerOnly(), learnt::add);
    return new TypoModel(learnt.get(0));
  }

  /** The same model with another aim, as {@link Clusterer#withErrorRate} sets it. */
  public TypoModel withErrorRate(double rate) {
    return new TypoModel(rules.with(Boldness.ofErrorRate(rate)));
  }

  /** The same model with a fixed threshold, as {@link Clusterer#withThreshold} sets it. */
  public TypoModel withThreshold(double threshold) {
    return new TypoModel(rules.with(Boldness.ofThreshold(threshold)));
  }

  /**
   * The cluster that a word belongs to, by the searcher's current terms and counts. A word that the
   * index has never seen is judged as if it occurred once, and is a variant with a count of 0.
   */
  public Optional<Cluster> groupOf(TermSearcher field, String word) throws IOException {
    List<Neighbor> group = LiveGroup.of(word, rules, field);
    if (group.isEmpty()) {
      return Optional.empty();
    }
    Neighbor centre = group.get(0);
    List<Variant> variants = new ArrayList<>();
    for (Neighbor typo : group.subList(1, group.size())) {
      int distance = EditDistance.LEVENSHTEIN.between(typo.term(), centre.term());
      variants.add(new Variant(typo.term(), typo.count(), distance, Kind.TYPO));
    }
    return Optional.of(new Cluster(centre.term(), centre.count(), variants));
  }
}
