package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.CostModel;
import io.nearmiss.dindex.internal.format.LengthGroup;
import io.nearmiss.dindex.internal.format.PositionBitmaps;
import io.nearmiss.dindex.internal.format.PrefixTree;

/**
 * What each way to candidates would cost for the terms of one length, in {@link CostModel}'s units.
 */
final class GroupCosts {
  /** Reading one term's summary and comparing it with the query's. */
  private static final int SKETCH = 3;

  /** How fast rows of bitmaps are combined. */
  private static final int LONGS_PER_NANOSECOND = 3;

  /** Starting on one. */
  private static final int ROW = 30;

  /** Looking at a node of the prefix tree, with its share of those below it. */
  private static final int NODE = 50;

  private GroupCosts() {}

  static long ofBuckets(LengthGroup group, int maxFlips, int edits) {
    float passing =
        edits >= group.length || !group.hasSummaries() ? 1 : group.summarySpread.within(maxFlips);
    return CostModel.CACHE_MISS
        + group.length
        + (long) (group.count * (SKETCH + passing * CostModel.ofVerifying(group.length, edits)));
  }

  static long ofBitmaps(LengthGroup group, int gap, int edits, int planes) {
    if (group.bitmaps == LengthGroup.NO_BITMAPS
        || edits > BitmapAutomaton.MAX_EDITS
        || gap > edits) {
      return CostModel.IMPOSSIBLE;
    }
    // The automaton's states for each position.
    int states = ((edits + 1) * (edits + 1) - gap * gap + 1) / 2;
    int longs = PositionBitmaps.longsPerRow(group.count);
    // Reading the planes, and selecting from them for each diagonal.
    int rows = states + planes / 2 + (edits + 1) * planes / 4;
    return (long) rows * group.length * (longs / LONGS_PER_NANOSECOND + ROW);
  }

  static long ofQuarters(LengthGroup group, int gap, int edits) {
    return group.quarters == null ? CostModel.IMPOSSIBLE : group.quarters.costAt(edits, gap);
  }

  /** Whether the tree serves a search by prefix better than the groups' bitmaps do. */
  static boolean treeBeatsBitmaps(Block block, PrefixTree tree, int from, int edits) {
    long byTree = (long) NODE * tree.reachOf(edits);
    long byBitmaps = 0;
    for (int g = from; g < block.groups.length && byBitmaps <= byTree; g++) {
      LengthGroup group = block.groups[g];
      byBitmaps +=
          group.bitmaps == LengthGroup.NO_BITMAPS
              ? (long) group.count * CostModel.ofVerifying(group.length, edits)
              : ofBitmaps(group, 0, edits, block.bitmaps.planes);
    }
    return byTree < byBitmaps;
  }
}
