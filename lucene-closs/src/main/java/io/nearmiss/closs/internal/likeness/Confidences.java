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

  private final Rarity rarity;
  private final double even;
  private final double allOdds;

  /** Weighs the candidates that stand for different things, at least one, the best first. */
  public Confidences(List<Likeness> rivals, Rarity rarity) {
    this.rarity = rarity;
    even =
        EVEN_SCORE
            - SCORE_PER_LOG_ROWS * Math.max(0, FITTED_UNSEEN - rarity.unseen())
            - SCORE_PER_LOG_CELLS * StrictMath.log(rivals.get(0).filledCells());
    double sum = 0;
    int family = 0;
    for (Likeness rival : rivals) {
      sum += odds(rival.score());
      family += rival.queryPaired() >= rivals.get(0).queryPaired() - SAME_SHARE ? 1 : 0;
    }
    allOdds = sum + family;
  }

  /** The confidence of one of the candidates. */
  public float of(Likeness candidate) throws IOException {
    double share = odds(candidate.score()) / allOdds;
    return (float)
        (TellingDifference.isIn(candidate.pairing, rarity) ? DIFFERENCE_TELLS * share : share);
  }

  private double odds(float score) {
    return StrictMath.exp(STEEPNESS * (score - even));
  }
}
