package io.nearmiss.closs.internal.likeness;

/**
 * The probability that each of a query's candidates is the right row.
 *
 * <p>A score alone cannot tell: 0.8 is a good match if the next is 0.4, and a toss-up if the next
 * is 0.8 too. So the candidates, and the chance that the right row is absent, share a probability
 * of 1 in proportion to exp(steepness · score). That is a multinomial logit, whose two numbers were
 * fitted to labelled names and titles.
 *
 * @lucene.internal
 */
public final class Confidences {
  private static final double STEEPNESS = 18;

  /** The score at which a row without rivals is as likely right as wrong. */
  private static final double EVEN_SCORE = 0.72;

  /** The weight of an unseen word in a list of 1,000 rows, about the shortest of those fitted. */
  private static final float FITTED_UNSEEN = Rarity.of(0, 1000);

  /** A shorter list has fewer rows that are alike by chance, so a lower score convinces. */
  private static final double SCORE_PER_LOG_ROWS = 0.025;

  private Confidences() {}

  /** The odds of a row with this score against there being no right row. */
  public static double odds(float score, Rarity rarity) {
    double even = EVEN_SCORE - SCORE_PER_LOG_ROWS * Math.max(0, FITTED_UNSEEN - rarity.unseen());
    return StrictMath.exp(STEEPNESS * (score - even));
  }
}
