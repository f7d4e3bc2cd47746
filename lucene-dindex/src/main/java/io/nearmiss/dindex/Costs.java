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
  private static final int VERIFICATION = 32;

  private Costs() {}

  /** Of probes that lead to so many entries of terms of a length. */
  static long ofTables(int probes, long entries, int length, int edits) {
    // A tag has too few bits to tell more than about 20 symbols apart, and many entries repeat.
    return (long) PROBE * probes + entries * (1 + passing(Math.min(length, 20), edits) / 3);
  }

  static long ofBuckets(LengthGroup group, int edits) {
    return CACHE_MISS + group.length + (long) group.count * (SKETCH + passing(group.length, edits));
  }

  static long ofBitmaps(LengthGroup group, int gap, int edits) {
    if (group.bitmaps == LengthGroup.NO_BITMAPS
        || edits > BitmapAutomaton.MAX_EDITS
        || gap > edits) {
      return IMPOSSIBLE;
    }
    int states = ((edits + 1) * (edits + 1) - gap * gap + 1) / 2;
    int longs = PositionBitmaps.longsPerRow(group.count);
    return (long) (states + edits) * group.length * (longs / 3 + CACHE_MISS / 2);
  }

  static long ofQuarters(LengthGroup group, int edits) {
    return group.quarters == null || edits > Quarters.MAX_EDITS
        ? IMPOSSIBLE
        : group.quarters.cost(edits);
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

  /** Verifying what a sketch lets through, per term. It stops sifting near half the length. */
  private static int passing(int length, int edits) {
    if (2L * edits >= length) {
      return VERIFICATION / 2;
    }
    return 3L * edits > length ? VERIFICATION / 5 : 5L * edits > length ? VERIFICATION / 16 : 0;
  }
}
