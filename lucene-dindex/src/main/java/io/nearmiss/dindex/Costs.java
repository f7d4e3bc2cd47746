package io.nearmiss.dindex;

/**
 * Rough times, in nanoseconds, by which a way to candidates is chosen. Results never depend on
 * them.
 */
final class Costs {
  /** Too much for any way that applies, and little enough to be added up. */
  static final long IMPOSSIBLE = 1L << 40;

  private static final int PROBE = 40;
  private static final int CACHE_MISS = 100;
  private static final int SKETCH = 3;
  private static final int ENTRY = 2;
  private static final int HIT = 2;

  private Costs() {}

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

  static long ofBuckets(LengthGroup group, int mostFlips, int edits) {
    float passing = edits >= group.length ? 1 : group.summarySpread.within(mostFlips);
    return CACHE_MISS
        + group.length
        + (long) (group.count * (SKETCH + passing * ofVerifying(group.length, edits)));
  }

  /** Of one term in a batch, which is given up about three symbols into it for each edit. */
  private static int ofVerifying(int length, int edits) {
    return 20 + length / 8 + Math.min(length, 3 * edits);
  }

  static long ofBitmaps(LengthGroup group, int gap, int edits, boolean exact) {
    if (group.bitmaps == LengthGroup.NO_BITMAPS
        || edits > BitmapAutomaton.MAX_EDITS
        || gap > edits) {
      return IMPOSSIBLE;
    }
    int states = ((edits + 1) * (edits + 1) - gap * gap + 1) / 2;
    int longs = PositionBitmaps.longsPerRow(group.count);
    // Each symbol that has to agree lets one term in as many as there are classes through.
    int agreeing = Math.max(0, Math.min(4, group.length + gap / 2 - edits));
    long strangers =
        exact
            ? 0
            : ((long) group.count * (edits - gap + 1)) >> (agreeing * PositionBitmaps.CLASS_BITS);
    return (long) (states + edits) * group.length * (longs / 3 + CACHE_MISS / 2)
        + Math.min(group.count, strangers) * ofVerifying(group.length, edits);
  }

  static long ofQuarters(LengthGroup group, int gap, int edits) {
    return group.quarters == null || edits > Quarters.MAX_EDITS || gap > edits
        ? IMPOSSIBLE
        : group.quarters.costAt(edits, gap);
  }

  /** Whether a search by prefix gains from bitmaps, given that terms without them are all tried. */
  static boolean bitmapsBeatWalk(Block block, int edits) {
    long unfiltered = 0;
    for (LengthGroup group : block.groups) {
      unfiltered += group.bitmaps == LengthGroup.NO_BITMAPS ? group.count : 0;
    }
    // A walk looks at some hundreds of terms for one edit, and sixteen times as many for each more.
    return unfiltered < Math.min(block.size / 4, 100L << (4 * edits));
  }
}
