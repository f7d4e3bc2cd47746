package io.nearmiss.closs.gram;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** How many terms share at least i grams with a text, for each i from 1 to the size of its bag. */
public final class ProximityGraph {
  private final int[] neighbors;

  private ProximityGraph(int[] neighbors) {
    this.neighbors = neighbors;
  }

  /** A graph with the given neighbourhood sizes, from overlap 1 on. */
  public static ProximityGraph of(int... neighbors) {
    return new ProximityGraph(neighbors.clone());
  }

  /** From the number of terms at exactly each overlap, from 0 on. */
  public static ProximityGraph ofHistogram(int[] exactly) {
    int[] neighbors = Arrays.copyOfRange(exactly, 1, exactly.length);
    for (int i = neighbors.length - 2; i >= 0; i--) {
      neighbors[i] += neighbors[i + 1];
    }
    return new ProximityGraph(neighbors);
  }

  /** The number of points, which is the highest overlap. */
  public int size() {
    return neighbors.length;
  }

  /** The number of terms with at least an overlap, from 1 to {@link #size}, the text included. */
  public int neighbors(int overlap) {
    return neighbors[overlap - 1];
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ProximityGraph that && Arrays.equals(neighbors, that.neighbors);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(neighbors);
  }

  @Override
  public String toString() {
    return Arrays.toString(neighbors);
  }
}
