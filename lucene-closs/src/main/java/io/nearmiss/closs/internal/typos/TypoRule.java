package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.pairs.Surroundings;
import io.nearmiss.closs.internal.pairs.WordPairs;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.NumbersInLetters;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a word is a typo of a more frequent one, with what it has learnt from a whole
 * vocabulary. Immutable.
 *
 * <p>A typo is far rarer than its word, while two real words one edit apart may have any counts.
 * Short words, and words among many common ones, have real neighbours by chance. And some edits,
 * such as a swap, hardly ever make a real word. Each such clue adds to the logarithm of the odds,
 * as in logistic regression. Beside 500 of {@code lemon}, one {@code lmeon} gets 6.3 bits for the
 * counts, 5 for its length and 5 for the swap, and small corrections leave it above the threshold
 * of 14. One {@code lemons} gets the same for its counts and 6 for its length, but only 0.5 for the
 * extra letter and -2.25 for having it at the end.
 *
 * @lucene.internal
 */
public final class TypoRule {
  /** The bits of evidence that make a typo unless the user says otherwise. */
  public static final double DEFAULT_THRESHOLD = 14;

  /** The least ratio of counts at which a difference that often makes a real word is a mistake. */
  public static final int FAR_RARER = 16;

  /** A centre must be this many times as frequent as a word that occurs once. */
  public static final int LEAST_RATIO = 4;

  /** The ratio grows with the root of the word's count, up to this. */
  private static final int MOST_RATIO = 128;

  private static final Comparator<Evidence> STRONGEST_FIRST =
      Comparator.comparingDouble(Evidence::total)
          .reversed()
          .thenComparing(evidence -> evidence.centre().term(), TermTable.ORDER);

  private final Habits habits;
  private final LetterRuns runs;
  private final TypoWeights weights;
  private final double threshold;
  private final double carelessness;
  private final double mostForSlip;

  TypoRule(Habits habits, LetterRuns runs, TypoWeights weights, double threshold) {
    assert weights.hasUsualSigns() : weights;
    this.habits = habits;
    this.runs = runs;
    this.weights = weights;
    this.threshold = checkThreshold(threshold);
    carelessness = habits.carelessness();
    mostForSlip = weights.mostForSlip(habits.mostConfusion());
  }

  /** Learns from some words and their pairs. */
  public static TypoRule learn(TermTable words, WordPairs pairs, Workers workers)
      throws IOException {
    return new TypoRule(
        new Habits(words, pairs, workers),
        new LetterRuns(words, workers),
        TypoWeights.DEFAULT,
        DEFAULT_THRESHOLD);
  }

  /** Returns the threshold, or refuses one that is no number. */
  public static double checkThreshold(double threshold) {
    if (!Double.isFinite(threshold)) {
      throw new IllegalArgumentException("the threshold must be a number, not " + threshold);
    }
    return threshold;
  }

  /** The same rule, asking for another amount of evidence. */
  public TypoRule withThreshold(double threshold) {
    return new TypoRule(habits, runs, weights, threshold);
  }

  /** The same rule with other weights. */
  public TypoRule withWeights(TypoWeights weights) {
    return new TypoRule(habits, runs, weights, threshold);
  }

  double threshold() {
    return threshold;
  }

  /**
   * The count below which no centre can give a word so much evidence, even with the best of slips.
   * This spares a crowded word most of its pairs.
   */
  long leastCentreCount(int letters, long count, int crowd, double least) {
    double mostOfTheRest =
        weights.ofOwnCount(count)
            + weights.ofLength(letters)
            + mostForSlip
            + weights.ofCrowd(crowd)
            + weights.ofCarelessness(carelessness);
    // The factor leaves room for rounding.
    return (long) (0.99 * Math.pow(2, (least - mostOfTheRest) / weights.centreCount()));
  }

  /** The centres of the word at an ord that give it at least so much evidence, strongest first. */
  List<Evidence> centres(TermTable words, WordPairs pairs, int ord, double least) {
    if (!pairs.hasCentres(ord)) {
      return List.of();
    }
    long count = words.count(ord);
    long needed = leastCentreCount(pairs.length(ord), count, pairs.crowd(ord), least);
    return centres(words.term(ord), count, pairs.around(ord, needed), least);
  }

  /** Says which of a vocabulary's words have the evidence that is asked by default. */
  public Predicate<String> plainTypos(TermTable words, WordPairs pairs) {
    return word -> {
      int ord = words.ordOf(word);
      return ord >= 0 && !centres(words, pairs, ord, DEFAULT_THRESHOLD).isEmpty();
    };
  }

  /** The centres that give a word at least so much evidence, strongest first. */
  public List<Evidence> centres(String word, long count, Surroundings around, double least) {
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

  /**
   * The evidence that a word is a typo of a neighbour, or null if it cannot be or is too little.
   */
  @Nullable Evidence weigh(String word, long count, Neighbor centre, int crowd, double least) {
    Slip slip = isRareBeside(count, centre.count()) ? Slip.between(word, centre.term()) : null;
    if (slip == null || slip.letters() < PairLimits.SHORTEST) {
      return null;
    }
    boolean oneEdit = centre.distance() == 1;
    Slip.Form form = oneEdit ? slip.ofOneEdit() : slip.isInside() ? slip.ofTwoEdits() : null;
    if (form == null
        || (form.bringsNewLetter() && centre.count() / FAR_RARER < Math.max(1, count))) {
      return null;
    }
    double grammar = oneEdit ? habits.grammar(slip) : 0;
    double confusion = slip.isReplacement() ? habits.confusion(slip) : 0;
    Clues clues =
        new Clues(
            word,
            count,
            centre,
            slip,
            form,
            grammar,
            confusion,
            crowd,
            /* isNovel= */ true,
            carelessness);
    // Most pairs fall short even if they are novel, which spares them the slower questions below.
    Evidence ifNovel = weights.weigh(clues);
    if (ifNovel.total() < least || mayDifferOnPurpose(word, centre.term())) {
      return null;
    }
    Evidence evidence =
        runs.isNovel(word, count, slip) ? ifNovel : weights.weigh(clues.withoutNovelty());
    return evidence.total() < least ? null : evidence;
  }

  private static boolean mayDifferOnPurpose(String word, String centre) {
    return ValueForms.differInAccentsOnly(word, centre)
        || NumbersInLetters.differ(ValueForms.caseless(word), ValueForms.caseless(centre));
  }

  /** The more often a word is used, the further a centre must outnumber it. */
  static boolean isRareBeside(long count, long centreCount) {
    double own = (double) Math.max(1, count);
    return (double) centreCount >= own * Math.min(MOST_RATIO, LEAST_RATIO * Math.sqrt(own));
  }
}
