package io.nearmiss.dindex.internal.format;

/**
 * Rough times, in nanoseconds, by which a way to candidates is chosen. They affect speed alone, and
 * never results or stored bytes.
 *
 * @lucene.internal
 */
public final class CostModel {
  /** The cost of a way that does not apply: above any other, yet safe to add up. */
  public static final long IMPOSSIBLE = 1L << 40;

  /** Finding a key's bucket. */
  private static final int PROBE = 40;

  public static final int CACHE_MISS = 100;

  /** Comparing the tag of one entry in that bucket. */
  private static final int ENTRY = 2;

  /** Counting one entry whose tag has passed. */
  private static final int HIT = 2;

  /** Verifying one term, before any symbol is looked at. */
  private static final int TERM = 20;

  /** About so many symbols of a term are looked at for each edit before it is given up. */
  private static final int SYMBOLS_PER_EDIT = 3;

  private CostModel() {}

  static long ofProbes(int probes, long entries) {
    return (long) PROBE * probes + ENTRY * entries;
  }

  /**
   * The cost of probes, and of verifying what they find, for terms of a length.
   *
   * @param entries how many entries they lead to
   * @param hits how many of those have tags that are near enough
   * @param candidates how many terms are left to verify
   */
  static long ofTables(
      int probes, long entries, float hits, float candidates, int length, int edits) {
    return ofProbes(probes, entries)
        + (long) (HIT * hits + candidates * (CACHE_MISS / 2 + ofVerifying(length, edits)));
  }

  /** The cost of copying and verifying one term in a batch. */
  public static int ofVerifying(int length, int edits) {
    return TERM + length / Long.BYTES + Math.min(length, SYMBOLS_PER_EDIT * edits);
  }
}
