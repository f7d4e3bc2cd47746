package io.nearmiss.closs.internal.likeness;

import java.io.IOException;
import java.util.List;

/**
 * The probability that each of a query's candidates is the right row.
 *
 * <p>A score alone cannot tell: 0.8 is a good match if the next is 0.4, and a toss-up if the next
 * is 0.8 too. So the candidates share a probability of 1 in proportion to exp(steepness · score),
 * together with the chance that the right row is absent. That is a multinomial logit, whose numbers
 * were fitted to labelled names and titles.
 *
 * <p>Absence is likelier the more rows have what the best one has of the query. Beside {@code
 * Litoria}, {@code Litoria aurea} and {@code Litoria rubella}, the query {@code Litoria hilli} is
 * probably one more of the family, though the first scores well.
 *
 * @lucene.internal
 */
public final class Confidences {
  private static final double STEEPNESS = 14;

  /** The score at which a row without rivals is as likely right as wrong. */
  private static final double EVEN_SCORE = 0.63;

  /** The weight of an unseen word in a list of 1,000 rows, among the shortest of those fitted. */
  private static final float FITTED_UNSEEN = Rarity.of(0, 1000);

  /** A shorter list has fewer rows that are alike by chance, so a lower score convinces. */
  private static final double SCORE_PER_LOG_ROWS = 0.025;

  /** Several cells seldom agree by chance, so a record too convinces at a lower score. */
  private static final double SCORE_PER_LOG_CELLS = 0.07;

  /** Shares of the query that differ by less than this count as equal. */
  private static final float SAME_SHARE = 0.02f;

  /** What a {@link TellingDifference} leaves of a confidence, which is then never likely. */
  private static final double DIFFERENCE_TELLS = 0.4;

  /** What is left of the odds of another size or house, where the best has the query's own. */
  private static final double RIVAL_DIFFERS = 0.1;

  /** A rival further behind the best has under a hundredth of its odds, and is not examined. */
  private static final float NEAR_RIVAL = 0.33f;

  private final Rarity rarity;
  private final Likeness best;
  private final boolean bestDiffers;
  private final double even;
  private final double allOdds;

  /** Weighs the candidates that stand for different things, at least one, the best first. */
  public Confidences(List<Likeness> rivals, Rarity rarity) {
    this.rarity = rarity;
    best = rivals.get(0);
    bestDiffers = TellingDifference.ofVariants(best.pairing) != null;
    even =
        EVEN_SCORE
            - SCORE_PER_LOG_ROWS * Math.max(0, FITTED_UNSEEN - rarity.unseen())
            - SCORE_PER_LOG_CELLS * StrictMath.log(best.filledCells());
    double sum = 0;
    int family = 0;
    for (Likeness rival : rivals) {
      sum += odds(rival);
      family += rival.queryPaired() >= best.queryPaired() - SAME_SHARE ? 1 : 0;
    }
    allOdds = sum + family;
  }

  /** The confidence of one of the candidates. */
  public float of(Likeness candidate) throws IOException {
    double share = odds(candidate) / allOdds;
    boolean isDoubted = TellingDifference.unforgiven(candidate.pairing, rarity) != null;
    return (float) (isDoubted ? DIFFERENCE_TELLS * share : share);
  }

  private double odds(Likeness candidate) {
    double odds = StrictMath.exp(STEEPNESS * (candidate.score() - even));
    boolean differsMore =
        !bestDiffers
            && best.score() - candidate.score() < NEAR_RIVAL
            && TellingDifference.ofVariants(candidate.pairing) != null;
    return differsMore ? RIVAL_DIFFERS * odds : odds;
  }
}
