package io.nearmiss.closs.internal.typos;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * For each whole bit of evidence, the share of the suspects with that much that are right values,
 * and lie beside their centre by chance. Immutable.
 *
 * <p>This is the target-decoy estimate of a false discovery rate, with common values as the decoys.
 * They are mostly right, so the share of them that would get some evidence if they were rare is how
 * often chance gives it. If 2 of 200 decoys get 11 bits, and 300 rare values are right, then 3 of
 * those should get 11 bits too. If 60 suspects do, their rate is 0.05. Neighbouring bits are pooled
 * until more evidence never has a higher rate, which is isotonic regression.
 */
final class ChanceRates {
  /** Evidence is counted in whole bits, from 0 to one less than this. */
  static final int BITS = 24;

  /** So many rare values are taken to be right beyond those that are seen to be. */
  private static final double ASSUMED_RIGHT = 5;

  /** A few decoys are assumed beside the real ones, so that a handful of values prove nothing. */
  private static final double ASSUMED_DECOYS = 4;

  /** One of them is taken to get this evidence, and each bit more halves that, within limits. */
  private static final double BITS_OF_ONE_HIT = 12;

  private static final double FEWEST_HITS = 0.25;
  private static final double MOST_HITS = 2;

  /** Among many decoys, at least this share is taken to get any evidence. */
  private static final double LEAST_SHARE = 1 / 2048.0;

  /** Bits from {@code first} up that share one rate. */
  private record Pool(int first, double byChance, int suspects) {
    double rate() {
      return suspects == 0 ? Double.POSITIVE_INFINITY : byChance / suspects;
    }
  }

  private final double[] rates = new double[BITS];

  /**
   * Estimates the rates.
   *
   * @param suspects for each bit, the rare values that get it
   * @param rightValues about how many of the rare values are right
   * @param hits for each bit, the decoys that get it
   * @param decoys all the decoys that were tried
   */
  ChanceRates(int[] suspects, double rightValues, int[] hits, int decoys) {
    double perHit = (rightValues + ASSUMED_RIGHT) / (decoys + ASSUMED_DECOYS);
    Deque<Pool> pools = new ArrayDeque<>();
    for (int bit = 0; bit < BITS; bit++) {
      if (suspects[bit] + hits[bit] > 0) {
        double assumed = suspects[bit] == 0 ? 0 : assumedHits(bit, decoys);
        Pool pool = new Pool(bit, perHit * (hits[bit] + assumed), suspects[bit]);
        while (!pools.isEmpty() && pools.getLast().rate() < pool.rate()) {
          Pool lower = pools.removeLast();
          pool =
              new Pool(lower.first, lower.byChance + pool.byChance, lower.suspects + pool.suspects);
        }
        pools.addLast(pool);
      }
    }

    Arrays.fill(rates, 1);
    pools.forEach(pool -> Arrays.fill(rates, pool.first, BITS, Math.min(1, pool.rate())));
  }

  private static double assumedHits(int bit, int decoys) {
    double hits = Math.min(MOST_HITS, StrictMath.pow(2, BITS_OF_ONE_HIT - bit));
    return Math.max(hits, Math.max(FEWEST_HITS, LEAST_SHARE * decoys));
  }

  /** The whole bit under which some evidence is counted. */
  static int bitOf(double evidence) {
    return (int) Math.max(0, Math.min(BITS - 1, evidence));
  }

  double of(double evidence) {
    return rates[bitOf(evidence)];
  }

  double least() {
    return rates[BITS - 1];
  }
}
