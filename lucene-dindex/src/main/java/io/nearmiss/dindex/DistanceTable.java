package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.symbols.EditUnit;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.lucene.util.ArrayUtil;

/**
 * The textbook dynamic-programming table (Wagner and Fischer, 1974) from one query to terms, for
 * any costs. It has a row for each of the term's symbols, and fills only the cells that a path
 * within the limit can reach.
 */
final class DistanceTable {
  /** Rows up to this depth are kept for the next term with the same prefix. Deeper ones rotate. */
  static final int KEPT_ROWS = 48;

  /** Stands for any symbol that neither the query nor a pair cost mentions. */
  static final int OTHER_SYMBOL = -1;

  /** Above every limit, and safe to add a cost to. */
  private static final int FAR = 2 * Tolerance.UNLIMITED;

  private final EditDistance distance;
  private final Map<String, Integer> wordIds = new HashMap<>();
  private final int[] query;
  private final int[][] rows = new int[KEPT_ROWS + 4][];

  // For each row: its least cell, its last cell, and the term's symbol.
  private final int[] minCell = new int[rows.length];
  private final int[] lastCell = new int[rows.length];
  private final int[] symbols = new int[rows.length];
  private int[] codes = new int[0];

  DistanceTable(String text, EditDistance distance) {
    this.distance = distance;
    if (distance.unit == EditUnit.WORD) {
      EditUnit.words(text).forEach(word -> wordIds.putIfAbsent(word, wordIds.size()));
    }
    int length = split(text);
    query = Arrays.copyOf(codes, length);
    rows[0] = new int[length + 2];
    for (int i = 0; i <= length; i++) {
      rows[0][i] = i * distance.costs.delete;
    }
    lastCell[0] = rows[0][length];
  }

  /** The distance to a term, or something above the limit. */
  int distanceTo(String term, int limit) {
    int length = split(term);
    for (int depth = 1; depth <= length; depth++) {
      if (!extend(depth, codes[depth - 1], limit)) {
        return FAR;
      }
    }
    return distanceAt(length);
  }

  /** The least distance to any prefix of a term, or something above the limit. */
  int distanceToNearestPrefix(String term, int limit) {
    int length = split(term);
    int nearest = distanceAt(0);
    for (int depth = 1; depth <= length && extend(depth, codes[depth - 1], limit); depth++) {
      nearest = Math.min(nearest, distanceAt(depth));
    }
    return nearest;
  }

  /**
   * Fills the row of a term's symbol number {@code depth}, counted from 1, below the rows before
   * it, whose limits were no lower.
   *
   * @return whether a term that starts like this can still be within the limit
   */
  boolean extend(int depth, int symbol, int limit) {
    assert depth >= 1 && limit <= Tolerance.UNLIMITED;
    EditCosts costs = distance.costs;
    int slot = slot(depth);
    int before = slot(depth - 1);
    if (rows[slot] == null) {
      rows[slot] = new int[query.length + 2];
    }
    int[] row = rows[slot];
    int[] above = rows[before];
    int first = Math.max(0, depth - limit / costs.insert);
    int last = Math.min(query.length, depth + limit / costs.delete);
    boolean swaps = distance.swaps && depth > 1;
    int left = FAR;
    int min = FAR;
    for (int i = first; i <= last; i++) {
      int cell = Math.min(above[i] + costs.insert, left + costs.delete);
      if (i > 0) {
        int wanted = query[i - 1];
        cell =
            Math.min(
                cell, above[i - 1] + (wanted == symbol ? 0 : costs.substitution(wanted, symbol)));
        if (swaps && i > 1 && wanted == symbols[before] && query[i - 2] == symbol) {
          cell = Math.min(cell, rows[slot(depth - 2)][i - 2] + distance.swapCost);
        }
      }
      row[i] = cell;
      left = cell;
      min = Math.min(min, cell);
    }
    row[last + 1] = FAR;
    symbols[slot] = symbol;
    minCell[slot] = min;
    lastCell[slot] = first <= last && last == query.length ? left : FAR;
    // A swap jumps over this row, so a cheap one may stay within the limit where the row does not.
    boolean swapMayJump =
        distance.swaps
            && distance.swapCost < costs.dearestSubstitution
            && minCell[before] + distance.swapCost <= limit;
    return min <= limit || swapMayJump;
  }

  /** The distance to the term's first {@code depth} symbols, or something above the limit. */
  int distanceAt(int depth) {
    return lastCell[slot(depth)];
  }

  private static int slot(int depth) {
    return depth <= KEPT_ROWS ? depth : KEPT_ROWS + 1 + depth % 3;
  }

  private int split(String text) {
    codes = ArrayUtil.grow(codes, text.length());
    if (distance.unit == EditUnit.CODE_POINT) {
      return EditUnit.codePoints(text, codes);
    }
    int count = 0;
    for (String word : EditUnit.words(text)) {
      codes[count++] = wordIds.getOrDefault(word, OTHER_SYMBOL);
    }
    return count;
  }
}
