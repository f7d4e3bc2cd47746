package io.nearmiss.dindex.internal.format;

/**
 * Rough times, in nanoseconds, by which a way to candidates is chosen. Results never depend on
 * them.
 */
public final class CostModel {
  /** Too much for any way that applies, and little enough to be added up. */
  public static final long IMPOSSIBLE = 1L << 40;

  private static final int PROBE = 40;
  public static final int CACHE_MISS = 100;

  private static final int ENTRY = 2;
  private static final int HIT = 2;

  private CostModel() {}

  static long ofProbes(int probes, long entries) {
    return (long) PROBE * probes + ENTRY * entries;
  }

  /**
   * Of probes, and of verifying what they find, for terms of a length.
   *
   * @param entries how many entries they lead to
   * @param hits how many of those have tags that are near enough
   */
  static long ofTables(
      int probes, long entries, float hits, float candidates, int length, int edits) {
    return ofProbes(probes, entries)
        + (long) (HIT * hits + candidates * (CACHE_MISS / 2 + ofVerifying(length, edits)));
  }

  /** Of one term in a batch, which is given up about three symbols into it for each edit. */
  public static int ofVerifying(int length, int edits) {
    return 20 + length / 8 + Math.min(length, 3 * edits);
  }
}
