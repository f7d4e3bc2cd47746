package io.nearmiss.closs.internal.typos;

/**
 * What each of the {@link Clues} is worth, in bits of evidence that a word is a typo of a centre.
 * The evidence is linear in them, so logistic regression can fit them: see {@code FitTypoWeights}
 * in the benchmarks.
 *
 * @param centreCount for each doubling of the centre's count
 * @param ownCount for each doubling of the word's own count
 * @param letter for each letter of the word, up to ten
 * @param replaced for a replaced letter
 * @param inserted for an extra letter
 * @param echo on top of those two, if the new letter also stands nearby
 * @param omitted for a missing letter
 * @param doubled for a letter typed twice
 * @param swapped for two neighbours in the wrong order
 * @param undoubled for a double letter typed once
 * @param twoMovedOrMissing for two edits that move or drop letters
 * @param twoDoublings for two edits in double letters
 * @param atStart for a slip at the first letter, where prefixes make real words
 * @param nearStart for a slip at the second letter
 * @param nearEnd for a slip at the last letter but one
 * @param atEnd for a slip at the last letter, where endings make real words
 * @param grammar for each bit of {@link Habits#grammar}
 * @param confusion for each bit of {@link Habits#confusion}
 * @param crowd for each doubling of 1 plus the common words one edit away
 * @param novelty if the slip leaves a run of letters that no other common word has
 * @param carelessness for each bit of {@link Habits#carelessness}
 * @lucene.internal
 */
public record TypoWeights(
    double centreCount,
    double ownCount,
    double letter,
    double replaced,
    double inserted,
    double echo,
    double omitted,
    double doubled,
    double swapped,
    double undoubled,
    double twoMovedOrMissing,
    double twoDoublings,
    double atStart,
    double nearStart,
    double nearEnd,
    double atEnd,
    double grammar,
    double confusion,
    double crowd,
    double novelty,
    double carelessness) {

  /** Fitted to the words of Linux's comments, and rounded. */
  public static final TypoWeights DEFAULT =
      new TypoWeights(
          /* centreCount= */ 0.7,
          /* ownCount= */ -0.83,
          /* letter= */ 1,
          /* replaced= */ 0,
          /* inserted= */ 0.5,
          /* echo= */ 2,
          /* omitted= */ 3.75,
          /* doubled= */ 3.5,
          /* swapped= */ 5,
          /* undoubled= */ 6,
          /* twoMovedOrMissing= */ -0.5,
          /* twoDoublings= */ 3.5,
          /* atStart= */ -3,
          /* nearStart= */ -0.5,
          /* nearEnd= */ -0.5,
          /* atEnd= */ -2.25,
          /* grammar= */ 1.4,
          /* confusion= */ 0.4,
          /* crowd= */ -1.4,
          /* novelty= */ 1.2,
          /* carelessness= */ 0.75);

  /** A longer word is hardly less likely to have a real word beside it. */
  private static final int MOST_LETTERS = 10;

  /** A text's carelessness moves all of its evidence, so only within these bits. */
  private static final double LEAST_CARELESSNESS = -2;

  private static final double MOST_CARELESSNESS = 0.5;

  /** The evidence that some clues give. */
  public Evidence weigh(Clues clues) {
    return new Evidence(
        clues,
        /* counts= */ centreCount * log2((double) clues.centre().count())
            + ofOwnCount(clues.count()),
        /* length= */ ofLength(clues.slip().letters()),
        /* form= */ ofForm(clues.form()),
        /* position= */ ofPosition(clues.slip()),
        /* habit= */ grammar * clues.grammar() + confusion * clues.confusion(),
        /* crowd= */ ofCrowd(clues.crowd()),
        /* novelty= */ clues.isNovel() ? novelty : 0,
        /* carelessness= */ ofCarelessness(clues.carelessness()));
  }

  double ofOwnCount(long count) {
    return ownCount * log2((double) Math.max(1, count));
  }

  double ofLength(int letters) {
    return letter * Math.min(MOST_LETTERS, letters);
  }

  double ofCrowd(int neighbors) {
    return crowd * log2(1 + neighbors);
  }

  double ofCarelessness(double bits) {
    return Math.max(LEAST_CARELESSNESS, Math.min(MOST_CARELESSNESS, carelessness * bits));
  }

  double ofForm(Slip.Form form) {
    return switch (form) {
      case REPLACED -> replaced;
      case INSERTED -> inserted;
      case REPLACED_BY_ECHO -> replaced + echo;
      case INSERTED_ECHO -> inserted + echo;
      case OMITTED -> omitted;
      case DOUBLED -> doubled;
      case SWAPPED -> swapped;
      case UNDOUBLED -> undoubled;
      case TWO_MOVED_OR_MISSING -> twoMovedOrMissing;
      case TWO_DOUBLINGS -> twoDoublings;
    };
  }

  double ofPosition(Slip slip) {
    return (slip.lettersBefore() == 0 ? atStart : slip.lettersBefore() == 1 ? nearStart : 0)
        + (slip.lettersAfter() == 0 ? atEnd : slip.lettersAfter() == 1 ? nearEnd : 0);
  }

  /** No slip gets more for its form, its position, the habits and its novelty together. */
  double mostForSlip(double mostConfusion) {
    double form = Math.max(replaced, replaced + echo) + confusion * mostConfusion;
    for (Slip.Form other : Slip.Form.values()) {
      form = Math.max(form, ofForm(other));
    }
    double position =
        Math.max(0, Math.max(atStart, nearStart)) + Math.max(0, Math.max(atEnd, nearEnd));
    return form + position + novelty;
  }

  /** Whether each clue counts in the direction on which the rule's short cuts rely. */
  public boolean hasUsualSigns() {
    return centreCount > 0
        && letter >= 0
        && grammar >= 0
        && confusion >= 0
        && crowd <= 0
        && novelty >= 0;
  }

  /** The same on every machine, which {@link Math#log} is not. */
  static double log2(double x) {
    return StrictMath.log(x) / 0.6931471805599453;
  }
}
