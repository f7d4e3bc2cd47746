package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.CostModel;
import io.nearmiss.dindex.internal.format.LengthGroup;
import io.nearmiss.dindex.internal.format.Pieces;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.util.Arrays;

/** Picks the cheapest way to candidates for each length. It is reused from search to search. */
final class Planner {
  private final EncodedQuery query;
  private final Probes probes;
  private boolean[] probed = new boolean[0];

  Planner(EncodedQuery query, Probes probes) {
    this.query = query;
    this.probes = probes;
  }

  /** Starts on the groups before one. */
  void reset(int end) {
    if (probed.length < end) {
      probed = new boolean[2 * end];
    }
  }

  /** Adds probes for the groups that key tables serve, and says whether that was all of them. */
  boolean addProbes(Block block, int from, int end, int edits) {
    boolean all = true;
    for (int g = from, next; g < end; g = next) {
      Pieces pieces = block.pieces(g, edits);
      next = pieces == null ? g + 1 : Math.min(end, block.firstGroup(pieces.cut.longest() + 1));
      if (pieces == null || !probePieces(block, pieces, g, next, edits)) {
        for (int i = g; i < next; i++) {
          probed[i] = probeQuarters(block, i, edits);
          all &= probed[i];
        }
      }
    }
    return all;
  }

  boolean hasProbed(int group) {
    return probed[group];
  }

  boolean bitmapsBeatBuckets(Block block, LengthGroup group, int edits) {
    return costOfBitmaps(block, group, edits) < costOfBuckets(block, group, edits);
  }

  private boolean probePieces(Block block, Pieces pieces, int from, int end, int edits) {
    int shortest = block.groups[from].length;
    int longest = block.groups[end - 1].length;
    int gap = Math.max(0, Math.max(shortest - query.length, query.length - longest));
    long cost = pieces.cost(edits);
    if (gap > edits || cost == CostModel.IMPOSSIBLE) {
      return false;
    }
    long otherwise = 0;
    for (int g = from; g < end && otherwise <= cost; g++) {
      LengthGroup group = block.groups[g];
      otherwise += Math.min(costOfQuarters(group, edits), costWithoutTables(block, group, edits));
    }
    if (otherwise <= cost) {
      return false;
    }
    pieces.probe(query, edits, shortest, longest, probes);
    probes.endScope(from, end, gap, pieces.hitsNeeded(edits));
    Arrays.fill(probed, from, end, true);
    return true;
  }

  private boolean probeQuarters(Block block, int g, int edits) {
    LengthGroup group = block.groups[g];
    if (group.quarters == null
        || costOfQuarters(group, edits) >= costWithoutTables(block, group, edits)) {
      return false;
    }
    group.quarters.probe(query, edits, probes);
    probes.endScope(g, g + 1, query.gapTo(group.length), 1);
    return true;
  }

  private long costWithoutTables(Block block, LengthGroup group, int edits) {
    return Math.min(costOfBitmaps(block, group, edits), costOfBuckets(block, group, edits));
  }

  private long costOfQuarters(LengthGroup group, int edits) {
    return GroupCosts.ofQuarters(group, query.gapTo(group.length), edits);
  }

  private long costOfBitmaps(Block block, LengthGroup group, int edits) {
    return GroupCosts.ofBitmaps(group, query.gapTo(group.length), edits, block.bitmaps.planes);
  }

  private long costOfBuckets(Block block, LengthGroup group, int edits) {
    int most = Math.min(edits, Math.max(query.length, group.length));
    int flips = block.tagSketcher.maxFlips(most, query.gapTo(group.length), query.swaps);
    return GroupCosts.ofBuckets(group, flips, most);
  }
}
