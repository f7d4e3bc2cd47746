package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.CostModel;
import io.nearmiss.dindex.internal.format.LengthGroup;
import io.nearmiss.dindex.internal.format.PositionBitmaps;
import io.nearmiss.dindex.internal.format.Quarters;

/**
 * What each way to candidates would cost for the terms of one length, in {@link CostModel}'s units.
 */
final class GroupCosts {
  /** Reading one term's summary and comparing it with the query's. */
  private static final int SKETCH = 3;

  /** How fast rows of bitmaps are combined. */
  private static final int LONGS_PER_NANOSECOND = 3;

  private GroupCosts() {}

  static long ofBuckets(LengthGroup group, int maxFlips, int edits) {
    float passing = edits >= group.length ? 1 : group.summarySpread.within(maxFlips);
    return CostModel.CACHE_MISS
        + group.length
        + (long) (group.count * (SKETCH + passing * CostModel.ofVerifying(group.length, edits)));
  }

  static long ofBitmaps(LengthGroup group, int gap, int edits, boolean exact) {
    if (group.bitmaps == LengthGroup.NO_BITMAPS
        || edits > BitmapAutomaton.MAX_EDITS
        || gap > edits) {
      return CostModel.IMPOSSIBLE;
    }
    // The automaton's states for each position.
    int states = ((edits + 1) * (edits + 1) - gap * gap + 1) / 2;
    int longs = PositionBitmaps.longsPerRow(group.count);
    // Each symbol that has to agree passes 1/classes of the terms.
    int agreeing = Math.max(0, Math.min(4, group.length + gap / 2 - edits));
    long falseCandidates =
        exact
            ? 0
            : ((long) group.count * (edits - gap + 1)) >> (agreeing * PositionBitmaps.CLASS_BITS);
    return (long) (states + edits)
            * group.length
            * (longs / LONGS_PER_NANOSECOND + CostModel.CACHE_MISS / 2)
        + Math.min(group.count, falseCandidates) * CostModel.ofVerifying(group.length, edits);
  }

  static long ofQuarters(LengthGroup group, int gap, int edits) {
    return group.quarters == null || edits > Quarters.MAX_EDITS || gap > edits
        ? CostModel.IMPOSSIBLE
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
