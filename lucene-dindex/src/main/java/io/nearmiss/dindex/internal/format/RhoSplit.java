package io.nearmiss.dindex.internal.format;

/**
 * Splits strings by one function f into side 0, where f ≤ median − ρ, side 1, where f > median + ρ,
 * and the excluded ones between. Strings on different sides are more than 2ρ edits apart.
 *
 * @param function which of a string's values is f
 */
record RhoSplit(int function, int median, int rho) {
  static final int EXCLUDED = -1;

  /** The side of a string with these values, or {@link #EXCLUDED}. */
  int side(int[] values, int at) {
    int value = values[at + function];
    return value <= median - rho ? 0 : value > median + rho ? 1 : EXCLUDED;
  }

  /** Whether a string whose f is within {@code reach} of the query's can lie on a side. */
  boolean reaches(int side, int[] query, int reach) {
    return side == 0
        ? query[function] - reach <= median - rho
        : query[function] + reach > median + rho;
  }

  /** Whether such a string can be excluded. */
  boolean reachesExclusion(int[] query, int reach) {
    return query[function] + reach > median - rho && query[function] - reach <= median + rho;
  }
}
