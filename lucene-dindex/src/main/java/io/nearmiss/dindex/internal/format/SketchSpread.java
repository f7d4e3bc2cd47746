package io.nearmiss.dindex.internal.format;

/**
 * Estimates how well sketches filter, from the mean number of bits in which those of two unrelated
 * terms differ. That number is taken to be roughly normal, with a deviation near its square root.
 *
 * @lucene.internal
 */
public final class SketchSpread {
  /** The table reaches so many standard deviations to either side of the mean. */
  private static final int DEVIATIONS = 5;

  /** The logistic curve with this slope is close to the normal distribution. */
  private static final double SLOPE = 1.8;

  private static final double DEVIATION_PER_ROOT_OF_MEAN = 0.85;

  /** The cumulative distribution, in steps of half a deviation. */
  private static final float[] SHARES = new float[4 * DEVIATIONS + 1];

  static {
    for (int i = 0; i < SHARES.length; i++) {
      SHARES[i] = (float) (1 / (1 + Math.exp(SLOPE * (DEVIATIONS - i / 2.0))));
    }
  }

  private final int meanFlips;
  private final float halfDeviationsPerFlip;

  SketchSpread(int meanFlips) {
    this.meanFlips = meanFlips;
    halfDeviationsPerFlip = (float) (2 / (DEVIATION_PER_ROOT_OF_MEAN * Math.sqrt(meanFlips + 1)));
  }

  /** The share of unrelated terms whose sketches differ in at most so many bits. */
  public float within(int flips) {
    int step = (int) ((flips - meanFlips) * halfDeviationsPerFlip + 2 * DEVIATIONS + 0.5f);
    return SHARES[Math.max(0, Math.min(SHARES.length - 1, step))];
  }
}
