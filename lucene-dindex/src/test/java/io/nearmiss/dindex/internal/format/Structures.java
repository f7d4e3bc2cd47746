package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.EditUnit;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** Names the structures that some blocks hold. */
public final class Structures {
  private Structures() {}

  public static Set<String> of(List<Block> blocks) throws IOException {
    Set<String> held = new TreeSet<>();
    note(held, "several blocks", blocks.size() > 1);
    for (Block block : blocks) {
      held.add((1 << block.alphabet.shift) + "-byte symbols");
      note(held, "prefix tree", block.prefixTree != null);
      held.add(block.entryBytes + "-byte entries");
      note(held, "words", block.unit == EditUnit.WORD);
      note(held, "q-gram sketches", block.tagSketcher.countsGrams());
      for (int g = 0; g < block.groups.length; g++) {
        LengthGroup group = block.groups[g];
        note(held, "bitmaps", group.bitmaps != LengthGroup.NO_BITMAPS);
        note(held, "quarters", group.quarters != null);
        note(
            held,
            "halves alone",
            group.quarters != null && group.quarters.costAt(2, 0) == CostModel.IMPOSSIBLE);
        note(held, "no summaries", !group.hasSummaries());
        String splits = block.measures instanceof PivotMeasures ? "ball splits" : "count splits";
        note(held, splits, levelsOf(group) > 0);
        note(held, "several levels", levelsOf(group) > 1);
        Pieces pieces = block.pieces(g, 0);
        if (pieces != null) {
          held.add("pieces");
          note(held, "gaps between pieces", pieces.cut.keySize() < pieces.cut.stride());
          note(held, "finer cut", block.pieces(g, pieces.cut.count()) != pieces);
        }
      }
    }
    return held;
  }

  private static void note(Set<String> held, String structure, boolean present) {
    if (present) {
      held.add(structure);
    }
  }

  /** With everything in reach, each level is one visit, and the exclusion bucket another. */
  private static int levelsOf(LengthGroup group) throws IOException {
    int[] visits = {0};
    group.levels.visit(new int[Measures.MAX_FUNCTIONS], 1 << 20, (from, to) -> visits[0]++);
    return visits[0] - 1;
  }
}
