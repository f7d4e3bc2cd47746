package io.nearmiss.closs.internal.candidates;

import io.nearmiss.sidecar.internal.Pool;
import java.util.Objects;

/**
 * The arrays that a {@link LeadSearch} works in. They are pooled, since they have up to a few
 * megabytes, and allocating them for each query took several times as long as the search.
 */
final class LeadArrays {
  private static final Pool<LeadArrays> IDLE = new Pool<>();

  /** A megabyte. A query that reaches more rows is rare, and its list is not kept. */
  private static final int MOST_REACHED_KEPT = 1 << 18;

  /** For each row, the mass of its leads. All are 0 between searches. */
  char[] sums = new char[0];

  /** The postings of all leads, so a row is listed once for each lead that it has. */
  int[] reached = new int[0];

  private LeadArrays() {}

  /** Arrays that no one else holds, with a sum for each of so many rows. */
  static LeadArrays take(int rows) {
    LeadArrays arrays = Objects.requireNonNullElseGet(IDLE.take(), LeadArrays::new);
    if (arrays.sums.length < rows) {
      arrays.sums = new char[rows];
    }
    return arrays;
  }

  /** Ends their use. The sums must all be 0 again. */
  void giveBack() {
    if (reached.length > MOST_REACHED_KEPT) {
      reached = new int[0];
    }
    IDLE.give(this);
  }
}
