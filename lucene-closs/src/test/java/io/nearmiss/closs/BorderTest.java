package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.internal.borders.Curve;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunction;
import org.apache.commons.math3.analysis.polynomials.PolynomialFunctionLagrangeForm;
import org.junit.jupiter.api.Test;

class BorderTest {
  private static final ProximityGraph ANNIE = ProximityGraph.of(7, 5, 3, 2, 1);

  @Test
  void thePapersExampleHasItsPolynomialCurvaturesAndBorder() {
    Curve curve = new Curve(ANNIE, 0);
    assertArrayEquals(
        new double[] {6, 4, -3.92, 1, -0.08}, polynomial(curve, 5).getCoefficients(), 0.005);
    assertEquals(0.01, curve.curvature(2), 0.005);
    assertEquals(0.20, curve.curvature(3), 0.005);
    assertEquals(0.10, curve.curvature(4), 0.005);
    // The paper prints five of annie's six points; the interval's end comes from all six.
    assertEquals(new Border(3, 3, 4), Border.closs(ANNIE, 1, 1, 0));
  }

  @Test
  void curvatureEqualsThatOfTheSolvedPolynomial() {
    Random random = new Random(1);
    for (int round = 0; round < 300; round++) {
      int[] points = new int[3 + random.nextInt(6)];
      for (int i = points.length - 1, sum = 1; i >= 0; sum += random.nextInt(9), i--) {
        points[i] = sum;
      }
      Curve curve = new Curve(ProximityGraph.of(points), round % 3);
      PolynomialFunction slope = polynomial(curve, points.length).polynomialDerivative();
      for (int i = 2; i < points.length; i++) {
        double bend = Math.abs(slope.polynomialDerivative().value(i));
        double expected = bend / Math.pow(1 + Math.pow(slope.value(i), 2), 1.5);
        assertEquals(expected, curve.curvature(i), 1e-6);
      }
    }
  }

  @Test
  void smoothingShrinksItsWindowAtBothEnds() {
    Curve curve = new Curve(ProximityGraph.of(20, 8, 8, 2, 2, 2), 2);
    assertArrayEquals(
        new double[] {20, 12, 8, 4.4, 2, 2},
        IntStream.rangeClosed(1, 6).mapToDouble(curve::at).toArray(),
        1e-9);
  }

  @Test
  void smoothingTellsAShortHorizontalLineFromALongOne() {
    ProximityGraph twoLines = ProximityGraph.of(9, 5, 5, 2, 2, 2, 1);
    assertEquals(new Curve(twoLines, 0).jump(2), new Curve(twoLines, 0).jump(4));
    assertEquals(7 / 3.0, new Curve(twoLines, 1).jump(2), 1e-9);
    assertEquals(1, new Curve(twoLines, 1).jump(4), 1e-9);
  }

  @Test
  void shortAndVeryLongGraphsHaveBorders() {
    assertEquals(2, Border.closs(ProximityGraph.of(9, 1), 2, 1, 1).overlap());
    assertEquals(1, Border.closs(ProximityGraph.of(9, 4, 1), 2, 5, 1).overlap());
    int[] points = IntStream.range(0, 3000).map(i -> Math.max(2, 900 - i)).toArray();
    int border = Border.closs(ProximityGraph.of(points), 2, 1, 1).overlap();
    assertTrue(border >= 899 && border <= 2998, "border " + border);
  }

  @Test
  void gpcTakesTheRightmostLongestLineOrLeavesTheCentreAlone() {
    assertEquals(new Border(4, 2, 4), Border.gpc(ProximityGraph.of(9, 3, 3, 3, 1, 1)));
    assertEquals(new Border(5, 4, 5), Border.gpc(ProximityGraph.of(9, 3, 3, 2, 2, 1)));
    assertEquals(6, Border.gpc(ANNIE).overlap());
  }

  private static PolynomialFunction polynomial(Curve curve, int size) {
    double[] overlaps = IntStream.rangeClosed(1, size).asDoubleStream().toArray();
    double[] values = IntStream.rangeClosed(1, size).mapToDouble(curve::at).toArray();
    return new PolynomialFunction(
        new PolynomialFunctionLagrangeForm(overlaps, values).getCoefficients());
  }
}
