package io.nearmiss.closs;

import static io.nearmiss.closs.Evidence.log2;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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
  /** The least ratio of counts at which a difference that often makes a real word is a mistake. */
  static final int FAR_RARER = 16;

  private static final double CENTRE_WEIGHT = 0.7;
  private static final double CONFUSION_WEIGHT = 0.4;
  private static final double NOVELTY = 1.2;
  private static final int MOST_LETTERS = 10;

  private static final Comparator<Evidence> STRONGEST_FIRST =
      Comparator.comparingDouble(Evidence::total)
          .reversed()
          .thenComparing(evidence -> evidence.centre().term(), Vocabulary.ORDER);

  private final Habits habits;
  private final LetterRuns runs;
  private final double carelessness;
  private final double threshold;

  /** No slip gets more for its form and the habits together. */
  private final double bestSlip;

  TypoModel(Habits habits, LetterRuns runs, double threshold) {
    this.habits = habits;
    this.runs = runs;
    this.threshold = Clusterer.checkThreshold(threshold);
    carelessness = Math.max(-2, Math.min(0.5, 0.75 * habits.carelessness()));
    bestSlip =
        Math.max(
            Slip.Form.UNDOUBLED.evidence,
            Slip.Form.REPLACED_BY_ECHO.evidence + CONFUSION_WEIGHT * habits.mostConfusion());
  }

  /** Learns from a field's live terms, on the calling thread, within the searcher's time-out. */
  public static TypoModel learn(TermSearcher field) throws IOException {
    return new Learning().advance(field, Integer.MAX_VALUE).orElseThrow();
  }

  /** Learns from any counted words, on the calling thread. An interrupt ends it. */
  public static TypoModel learn(Vocabulary words) throws IOException {
    try (Workers workers = new Workers(1, Progress.NONE)) {
      return learn(words, new WordPairs(words, workers), workers);
    }
  }

  static TypoModel learn(Vocabulary words, WordPairs pairs, Workers workers) throws IOException {
    return new TypoModel(
        new Habits(words, pairs, workers),
        new LetterRuns(words, workers),
        Clusterer.DEFAULT_THRESHOLD);
  }

  /** The same model, asking for another amount of evidence. More is more precise. */
  public TypoModel withThreshold(double threshold) {
    return new TypoModel(habits, runs, threshold);
  }

  /**
   * The cluster that a word belongs to, by the searcher's current terms and counts. A word that the
   * index has never seen is judged as if it occurred once, and is a variant with a count of 0.
   */
  public Optional<Cluster> groupOf(TermSearcher field, String word) throws IOException {
    return new LiveGroup(this, field).of(word);
  }

  double threshold() {
    return threshold;
  }

  /** No rarer centre gives so much evidence. This spares a crowded word most of its pairs. */
  long leastCentreCount(int letters, long count, int crowd, double least) {
    double length = Math.min(MOST_LETTERS, letters);
    double rest = ofOwnCount(count) + length + bestSlip + ofCrowd(crowd) + NOVELTY + carelessness;
    // The factor leaves room for rounding.
    return (long) (0.99 * Math.pow(2, (least - rest) / CENTRE_WEIGHT));
  }

  /** The centres with at least so much evidence, strongest first. */
  List<Evidence> centres(String word, long count, Surroundings around, double least) {
    List<Evidence> centres = new ArrayList<>();
    for (Neighbor centre : around.commoner()) {
      Evidence evidence = weigh(word, count, centre, around.crowd(), least);
      if (evidence != null) {
        centres.add(evidence);
      }
    }
    centres.sort(STRONGEST_FIRST);
    return centres;
  }

  /** The evidence that a word is a typo of one of its neighbours, or null if it cannot be. */
  @Nullable Evidence weigh(String word, long count, Neighbor centre, int crowd) {
    return weigh(word, count, centre, crowd, Double.NEGATIVE_INFINITY);
  }

  private @Nullable Evidence weigh(
      String word, long count, Neighbor centre, int crowd, double least) {
    Slip slip = isRareBeside(count, centre.count()) ? Slip.between(word, centre.term()) : null;
    if (slip == null || slip.letters() < WordPairs.SHORTEST) {
      return null;
    }
    boolean oneEdit = centre.distance() == 1;
    Slip.Form form =
        oneEdit ? slip.ofOneEdit() : slip.isAtStart() || slip.isAtEnd() ? null : slip.ofTwoEdits();
    if (form == null
        || (form.bringsNewLetter() && centre.count() / FAR_RARER < Math.max(1, count))
        || Spelling.differInAccentsOnly(word, centre.term())) {
      return null;
    }

    double grammar = oneEdit ? 1.4 * habits.grammar(slip) : 0;
    Evidence ifNovel =
        new Evidence(
            word,
            count,
            centre,
            form,
            /* counts= */ CENTRE_WEIGHT * log2((double) centre.count()) + ofOwnCount(count),
            /* length= */ Math.min(MOST_LETTERS, slip.letters()),
            slip.position(),
            /* habit= */ grammar
                + (slip.isReplacement() ? CONFUSION_WEIGHT * habits.confusion(slip) : 0),
            ofCrowd(crowd),
            NOVELTY,
            carelessness);
    // Novelty is the slowest part to find out, and most pairs fall short even with it.
    if (ifNovel.total() < least || areOtherNumbers(word, centre.term())) {
      return null;
    }
    Evidence evidence = runs.isNovel(word, count, slip) ? ifNovel : ifNovel.withoutNovelty();
    return evidence.total() < least ? null : evidence;
  }

  private static boolean areOtherNumbers(String word, String centre) {
    return NumbersInLetters.differ(Spelling.folded(word), Spelling.folded(centre));
  }

  private static double ofOwnCount(long count) {
    return -0.83 * log2((double) Math.max(1, count));
  }

  private static double ofCrowd(int crowd) {
    return -1.4 * log2(1 + crowd);
  }

  /** The more often a word is used, the further the centre must outnumber it: 4 to 128 times. */
  static boolean isRareBeside(long count, long centreCount) {
    double own = (double) Math.max(1, count);
    return (double) centreCount >= own * Math.min(128, 4 * Math.sqrt(own));
  }
}
