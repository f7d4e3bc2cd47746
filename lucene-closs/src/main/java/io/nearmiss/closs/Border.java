package io.nearmiss.closs;

import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.internal.borders.Curve;

/**
 * Where a proximity graph parts a centre's misspellings from strangers.
 *
 * @param overlap the fewest grams that a member shares with the centre; beyond the graph's last
 *     point if the centre stays alone
 * @param intervalStart the lowest overlap that was considered
 * @param intervalEnd the highest overlap that was considered
 */
public record Border(int overlap, int intervalStart, int intervalEnd) {
  /**
   * CLOSS's border: the leftmost smallest jump of the smoothed graph, between its sharpest bend and
   * the overlap that {@code mistakes} edits would leave.
   */
  public static Border closs(ProximityGraph graph, int q, int mistakes, int smoothing) {
    if (q < 1 || mistakes < 1 || smoothing < 0) {
      throw new IllegalArgumentException("q and mistakes must be at least 1, and smoothing 0");
    }
    if (graph.size() < 3) {
      return at(Math.max(1, graph.size()));
    }
    Curve curve = new Curve(graph, smoothing);
    int end = (int) Math.max(1, graph.size() - (long) mistakes * q);
    int start = Math.min(end, sharpestBend(curve, graph.size()));
    int border = start;
    for (int overlap = start + 1; overlap <= end; overlap++) {
      if (curve.jump(overlap) < curve.jump(border) - Curve.ROUNDING * curve.at(border)) {
        border = overlap;
      }
    }
    return new Border(border, start, end);
  }

  private static int sharpestBend(Curve curve, int size) {
    int sharpest = 2;
    double most = 0;
    for (int overlap = 2; overlap < size; overlap++) {
      double curvature = curve.curvature(overlap);
      if (curvature > most * (1 + 1e-9)) {
        most = curvature;
        sharpest = overlap;
      }
    }
    return sharpest;
  }

  /** GPC's border: the longest horizontal line, and the rightmost of equally long ones. */
  public static Border gpc(ProximityGraph graph) {
    Border best = at(graph.size() + 1);
    int start = 1;
    for (int overlap = 2; overlap <= graph.size(); overlap++) {
      if (graph.neighbors(overlap) != graph.neighbors(start)) {
        start = overlap;
      } else if (overlap - start >= best.intervalEnd - best.intervalStart) {
        best = new Border(overlap, start, overlap);
      }
    }
    return best;
  }

  private static Border at(int overlap) {
    return new Border(overlap, overlap, overlap);
  }
}
