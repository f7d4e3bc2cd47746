package io.nearmiss.closs;

import io.nearmiss.closs.internal.pairs.WordPairs;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.typos.Learning;
import io.nearmiss.closs.internal.typos.LiveGroup;
import io.nearmiss.closs.internal.typos.TypoRule;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The guarded method's rule for typos, with what it has learnt from a whole vocabulary. Learning
 * takes a pass over all terms. After that, one word's group is found straight from an index.
 *
 * <pre>{@code
 * TypoModel model = TypoModel.learn(searcher);
 * Optional<Cluster> group = model.groupOf(searcher, "recieve");
 * }</pre>
 *
 * <p>A model is immutable and holds no reader. What it knows changes slowly, so it can serve later
 * readers of the same index. For a field of lower-case words it finds the groups that {@link
 * Clusterer} finds; it does not merge values by case or spacing.
 */
public final class TypoModel {
  private final TypoRule rule;

  private TypoModel(TypoRule rule) {
    this.rule = rule;
  }

  /** Learns from a field's live terms, on the calling thread, within the searcher's time-out. */
  public static TypoModel learn(TermSearcher field) throws IOException {
    return new TypoModel(new Learning().advance(field, Integer.MAX_VALUE).orElseThrow());
  }

  /** Learns from any counted words, on the calling thread. An interrupt ends it. */
  public static TypoModel learn(Vocabulary words) throws IOException {
    Workers workers = Workers.callerOnly();
    return new TypoModel(TypoRule.learn(words.table, new WordPairs(words.table, workers), workers));
  }

  /** The same model, asking for another amount of evidence. More is more precise. */
  public TypoModel withThreshold(double threshold) {
    return new TypoModel(rule.withThreshold(threshold));
  }

  /**
   * The cluster that a word belongs to, by the searcher's current terms and counts. A word that the
   * index has never seen is judged as if it occurred once, and is a variant with a count of 0.
   */
  public Optional<Cluster> groupOf(TermSearcher field, String word) throws IOException {
    List<Neighbor> group = LiveGroup.of(word, rule, field);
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
