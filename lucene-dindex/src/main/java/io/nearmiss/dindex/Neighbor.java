package io.nearmiss.dindex;

import java.util.Comparator;

/**
 * A term near a query. Neighbours are ordered by distance, then count (highest first), then term.
 *
 * @param term the term
 * @param distance its distance from the query
 * @param count the number of live documents that have it, or the sum of their weights
 */
public record Neighbor(String term, int distance, long count) implements Comparable<Neighbor> {
  /** The order of Lucene's terms, which unlike {@link String#compareTo} is by code point. */
  public static final Comparator<String> CODE_POINT_ORDER = Neighbor::compareCodePoints;

  @Override
  public int compareTo(Neighbor other) {
    if (distance != other.distance) {
      return Integer.compare(distance, other.distance);
    }
    return count != other.count
        ? Long.compare(other.count, count)
        : compareCodePoints(term, other.term);
  }

  private static int compareCodePoints(String a, String b) {
    int common = Math.min(a.length(), b.length());
    for (int i = 0; i < common; i++) {
      if (a.charAt(i) != b.charAt(i)) {
        return Integer.compare(a.codePointAt(i), b.codePointAt(i));
      }
    }
    return Integer.compare(a.length(), b.length());
  }
}
