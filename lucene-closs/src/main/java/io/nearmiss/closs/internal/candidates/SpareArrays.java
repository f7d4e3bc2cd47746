package io.nearmiss.closs.internal.candidates;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;

/**
 * A pool of the arrays that a {@link LeadSearch} works in. They have up to a few megabytes, and
 * allocating them for each query took several times as long as the search. A thread gets its own
 * back if it can, as its processor's cache still holds those. Thread-safe.
 */
final class SpareArrays {
  private static final int MOST = 2 * Runtime.getRuntime().availableProcessors();

  /** A megabyte. A query that reaches more rows is rare, and its list is not kept. */
  private static final int MOST_REACHED_KEPT = 1 << 18;

  /** What one search holds. */
  static final class Loan {
    /** For each row, the mass of its leads. All are 0 between searches. */
    char[] sums = new char[0];

    /** The postings of all leads, so a row is listed once for each lead that it has. */
    int[] reached = new int[0];
  }

  /** By the id of the thread that gave each back, the oldest first. */
  private final Map<Long, Loan> spare = new LinkedHashMap<>();

  /** Arrays with a sum for each of so many rows. */
  Loan take(int rows) {
    Loan loan = takeAny();
    if (loan.sums.length < rows) {
      loan.sums = new char[rows];
    }
    return loan;
  }

  private synchronized Loan takeAny() {
    Loan own = spare.remove(Thread.currentThread().getId());
    if (own != null) {
      return own;
    }
    Iterator<Loan> others = spare.values().iterator();
    if (!others.hasNext()) {
      return new Loan();
    }
    Loan oldest = others.next();
    others.remove();
    return oldest;
  }

  /** Takes back arrays whose sums are all 0 again. */
  synchronized void giveBack(Loan loan) {
    if (loan.reached.length > MOST_REACHED_KEPT) {
      loan.reached = new int[0];
    }
    if (spare.size() < MOST) {
      spare.put(Thread.currentThread().getId(), loan);
    }
  }
}
