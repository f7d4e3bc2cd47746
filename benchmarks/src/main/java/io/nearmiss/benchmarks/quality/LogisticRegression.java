package io.nearmiss.benchmarks.quality;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.linear.RealVector;

/** Logistic regression with an intercept, by Newton's method. */
final class LogisticRegression {
  /** A slight pull towards 0, so that a feature with few examples keeps a finite weight. */
  private static final double RIDGE = 0.1;

  private static final double TOLERANCE = 1e-8;
  private static final int MOST_STEPS = 100;

  private record Example(RealVector features, boolean positive) {}

  private final int features;
  private final List<Example> examples = new ArrayList<>();

  LogisticRegression(int features) {
    this.features = features;
  }

  void add(double[] values, boolean positive) {
    examples.add(new Example(new ArrayRealVector(values).append(1), positive));
  }

  /** The features' coefficients, without the intercept. */
  double[] fit() {
    RealVector weights = new ArrayRealVector(features + 1);
    for (int step = 0; step < MOST_STEPS; step++) {
      RealVector gradient = weights.mapMultiply(RIDGE);
      RealMatrix hessian = MatrixUtils.createRealIdentityMatrix(features + 1).scalarMultiply(RIDGE);
      for (Example next : examples) {
        double chance = 1 / (1 + Math.exp(-weights.dotProduct(next.features)));
        gradient = gradient.add(next.features.mapMultiply(chance - (next.positive ? 1 : 0)));
        hessian =
            hessian.add(
                next.features.outerProduct(next.features.mapMultiply(chance * (1 - chance))));
      }
      RealVector change = new LUDecomposition(hessian).getSolver().solve(gradient);
      weights = weights.subtract(change);
      if (change.getLInfNorm() < TOLERANCE) {
        return Arrays.copyOf(weights.toArray(), features);
      }
    }
    throw new IllegalStateException("the regression did not converge");
  }
}
