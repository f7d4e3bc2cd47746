package io.nearmiss.dindex.text.internal.scoring;

/**
 * Packs typos and relevance into one score. Each number of typos has a band of its own that depends
 * on no index, so hits from different shards merge in the right order.
 *
 * @lucene.internal
 */
public final class TypoScore {
  private static final int MOST_TYPOS = SlotLayout.REQUIRED - 1;

  private TypoScore() {}

  /** The score of a document. */
  public static float of(int typos, float relevance, float boost) {
    float score = (float) (boost / (1 + typos + 1 / (1.0 + relevance)));
    // Rounding must not carry a score into another band.
    return Math.min(best(typos, boost), Math.max(score, Math.nextUp(best(typos + 1, boost))));
  }

  static float best(int typos, float boost) {
    return (float) (boost / (1.0 + typos));
  }

  /** A relevance below which a document with these typos cannot reach a score. */
  static float leastRelevance(float score, int typos, float boost) {
    double share = boost / (double) Math.nextDown(score) - 1 - typos;
    return share > 0 && share < 1 ? Math.max(0, Math.nextDown((float) (1 / share - 1))) : 0;
  }

  /** The most typos with which a document can reach a score. */
  public static int mostTypos(float score, float boost) {
    if (score <= 0) {
      return MOST_TYPOS;
    }
    int typos = (int) Math.min(MOST_TYPOS, boost / (double) score);
    while (typos > 0 && best(typos, boost) < score) {
      typos--;
    }
    return typos;
  }
}
