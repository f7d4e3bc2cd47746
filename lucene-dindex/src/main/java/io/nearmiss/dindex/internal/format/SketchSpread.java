package io.nearmiss.dindex.internal.format;

/** How far apart the sketches of unrelated terms lie, which tells how well they filter. */
public final class SketchSpread {
  /** Shares of a logistic distribution, by half deviations from this many below its mean. */
  private static final int DEVIATIONS = 5;

  private static final float[] SHARES = new float[4 * DEVIATIONS + 1];

  static {
    for (int i = 0; i < SHARES.length; i++) {
      SHARES[i] = (float) (1 / (1 + Math.exp(1.8 * (DEVIATIONS - i / 2.0))));
    }
  }

  private final int meanFlips;
  private final float halfDeviationsPerFlip;

  SketchSpread(int meanFlips) {
    this.meanFlips = meanFlips;
    halfDeviationsPerFlip = (float) (2 / (0.85 * Math.sqrt(meanFlips + 1)));
  }

  /** The share of unrelated terms whose sketches differ in at most so many bits. */
  public float within(int flips) {
    int step = (int) ((flips - meanFlips) * halfDeviationsPerFlip + 2 * DEVIATIONS + 0.5f);
    return SHARES[Math.max(0, Math.min(SHARES.length - 1, step))];
  }
}
