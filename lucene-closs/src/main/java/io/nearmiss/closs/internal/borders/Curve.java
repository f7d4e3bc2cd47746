package io.nearmiss.closs.internal.borders;

import io.nearmiss.closs.gram.ProximityGraph;
import java.util.Arrays;
import org.apache.commons.math3.distribution.BinomialDistribution;

/**
 * A smoothed proximity graph, and the polynomial through its points, whose sharpest bend starts the
 * search for CLOSS's border.
 *
 * <p>Solving for the polynomial's coefficients fails on long strings, so its derivatives come from
 * the barycentric form (Berrut and Trefethen, "Barycentric Lagrange Interpolation", 2004). With
 * values y and weights w, the slope at point i is the sum over j ≠ i of (w[j] / w[i]) · (y[j] -
 * y[i]) / (i - j). For evenly spaced points the weights are the binomial coefficients with
 * alternating signs: 1, -2, 1 for three. Through 7, 3, 1 the middle slope is then -2 - 1 = -3.
 *
 * @lucene.internal
 */
public final class Curve {
  /** A difference below this share of the numbers that it came from is rounding. */
  public static final double ROUNDING = 1e-12;

  private static final double[][] SHORT_WEIGHTS = new double[64][];

  static {
    Arrays.setAll(SHORT_WEIGHTS, Curve::weights);
  }

  private final double[] points;
  private final double[] weights;

  /** The first point with a weight. Weights are symmetric, and about 39·√n of n are not 0. */
  private final int firstWeighted;

  /** At i, the sum of 1/1 to 1/i. */
  private final double[] harmonic;

  /** Averages each point with up to {@code window} on each side, fewer towards the ends. */
  public Curve(ProximityGraph graph, int window) {
    int size = graph.size();
    long[] sums = new long[size + 1];
    harmonic = new double[size + 1];
    for (int i = 1; i <= size; i++) {
      sums[i] = sums[i - 1] + graph.neighbors(i);
      harmonic[i] = harmonic[i - 1] + 1.0 / i;
    }
    points = new double[size];
    for (int i = 0; i < size; i++) {
      int reach = Math.min(window, Math.min(i, size - 1 - i));
      points[i] = (double) (sums[i + reach + 1] - sums[i - reach]) / (2 * reach + 1);
    }
    weights = size < SHORT_WEIGHTS.length ? SHORT_WEIGHTS[size] : weights(size);
    int first = 0;
    while (first < size && Math.abs(weights[first]) < Double.MIN_NORMAL) {
      first++;
    }
    firstWeighted = first;
  }

  private static double[] weights(int size) {
    // As probabilities they have the right ratios, and cannot overflow.
    BinomialDistribution binomial = new BinomialDistribution(null, Math.max(1, size - 1), 0.5);
    double[] weights = new double[size];
    Arrays.setAll(weights, i -> i % 2 == 0 ? binomial.probability(i) : -binomial.probability(i));
    return weights;
  }

  /** The smoothed number of terms at an overlap, from 1. */
  public double at(int overlap) {
    return points[overlap - 1];
  }

  /** How far the curve falls from an overlap to the next. */
  public double jump(int overlap) {
    return at(overlap) - at(overlap + 1);
  }

  /** The polynomial's curvature at an overlap: |y''| / (1 + y'²)^1.5. */
  public double curvature(int overlap) {
    int i = overlap - 1;
    int end = points.length - firstWeighted;
    // Leaving out the points without weight keeps all curvatures together linear in the size.
    if (i < firstWeighted || i >= end) {
      return 0;
    }
    // The sum of 1 / (i - j) over all other points j.
    double diagonal = harmonic[i] - harmonic[points.length - 1 - i];
    double slope = 0;
    double bend = 0;
    double magnitude = 0;
    for (int j = firstWeighted; j < end; j++) {
      if (points[j] != points[i]) {
        double share = weights[j] / weights[i] * (points[j] - points[i]) / (i - j);
        double bendShare = 2 * share * (diagonal - 1.0 / (i - j));
        slope += share;
        bend += bendShare;
        magnitude += Math.abs(bendShare);
      }
    }
    double stretch = 1 + slope * slope;
    return Math.abs(bend) > ROUNDING * magnitude
        ? Math.abs(bend) / (stretch * Math.sqrt(stretch))
        : 0;
  }
}
