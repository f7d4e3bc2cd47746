package io.nearmiss.closs.internal.candidates;

import java.util.Arrays;

/**
 * A sum for each row of a part, and a list of the rows whose sums have reached a mark. For one
 * thread, which uses it for one part after another.
 *
 * <p>Clearing the sums would take as long as making them. So they are stored above a base, which
 * moves past all of them for the next part, and whatever lies below the base counts as 0.
 */
final class RowSums {
  private final char[] stored;
  private final char[] reached;
  private int base;
  private int nextBase;
  private int mark;
  private int count;

  RowSums(int mostRows) {
    stored = new char[mostRows];
    reached = new char[mostRows + 1];
  }

  /**
   * Sets all sums to 0, and empties the list.
   *
   * @param mostSum what no sum will exceed, which is less than 2^16
   * @param leastSum the mark
   */
  void reset(int mostSum, int leastSum) {
    if (nextBase + mostSum > Character.MAX_VALUE) {
      Arrays.fill(stored, (char) 0);
      nextBase = 0;
    }
    base = nextBase;
    nextBase += mostSum;
    mark = base + Math.max(1, leastSum);
    count = 0;
  }

  /** Adds to the sums of some rows. */
  void add(StoredShorts rows, int mass) {
    char[] sums = stored;
    int floor = base;
    int goal = mark;
    int listed = count;
    for (int i = 0, size = rows.size(); i < size; i++) {
      int row = rows.get(i);
      int before = Math.max(sums[row], floor);
      sums[row] = (char) (before + mass);
      // Without a branch, which could not be predicted: the row stays listed if it passes the mark.
      reached[listed] = (char) row;
      listed += ((before - goal) & ~(before + mass - goal)) >>> 31;
    }
    count = listed;
  }

  /** Lists a row, whatever its sum. */
  void list(int row) {
    reached[count++] = (char) row;
  }

  int listedCount() {
    return count;
  }

  int listed(int index) {
    return reached[index];
  }

  int sum(int row) {
    return Math.max(stored[row] - base, 0);
  }
}
