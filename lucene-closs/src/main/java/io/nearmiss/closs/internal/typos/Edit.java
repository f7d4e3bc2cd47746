package io.nearmiss.closs.internal.typos;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One step from a centre to a value: the centre's code points from {@code start} to {@code end}
 * become {@code typed}. That is a replacement, an insertion, a deletion or a swap.
 */
record Edit(int start, int end, String typed) {
  /** A shortest list of edits, from left to right. It takes time in the product of the lengths. */
  static List<Edit> between(int[] centre, int[] value) {
    int[][] costs = new int[centre.length + 1][value.length + 1];
    for (int i = 0; i <= centre.length; i++) {
      for (int j = 0; j <= value.length; j++) {
        if (i == 0 || j == 0) {
          costs[i][j] = i + j;
          continue;
        }
        int kept = costs[i - 1][j - 1] + (centre[i - 1] == value[j - 1] ? 0 : 1);
        int cost = Math.min(kept, 1 + Math.min(costs[i - 1][j], costs[i][j - 1]));
        costs[i][j] = isSwap(centre, i, value, j) ? Math.min(cost, costs[i - 2][j - 2] + 1) : cost;
      }
    }
    return traceBack(costs, centre, value);
  }

  private static List<Edit> traceBack(int[][] costs, int[] centre, int[] value) {
    List<Edit> edits = new ArrayList<>();
    for (int i = centre.length, j = value.length; costs[i][j] > 0; ) {
      int before = costs[i][j] - 1;
      int removed = 1;
      int added = 1;
      if (isSwap(centre, i, value, j) && costs[i - 2][j - 2] == before) {
        removed = 2;
        added = 2;
      } else if (i == 0
          || j == 0
          || (centre[i - 1] != value[j - 1] && costs[i - 1][j - 1] != before)) {
        removed = i > 0 && costs[i - 1][j] == before ? 1 : 0;
        added = 1 - removed;
      }
      if (costs[i - removed][j - added] == before) {
        edits.add(new Edit(i - removed, i, new String(value, j - added, added)));
      }
      i -= removed;
      j -= added;
    }
    Collections.reverse(edits);
    return edits;
  }

  private static boolean isSwap(int[] centre, int i, int[] value, int j) {
    return i > 1 && j > 1 && centre[i - 1] == value[j - 2] && centre[i - 2] == value[j - 1];
  }

  boolean isReplacement() {
    return end - start == 1 && !typed.isEmpty();
  }

  /** The centre with this edit alone. */
  String applyTo(int[] centre) {
    return new String(centre, 0, start) + typed + new String(centre, end, centre.length - end);
  }
}
