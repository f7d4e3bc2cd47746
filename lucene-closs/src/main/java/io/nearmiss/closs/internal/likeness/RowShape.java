package io.nearmiss.closs.internal.likeness;

import java.util.List;

/**
 * What the cells of a row are for: first those that are compared, then those that must agree.
 *
 * @param compared the number of cells that are compared
 * @param emptyAgrees for each further cell, whether an empty one agrees with any other
 * @lucene.internal
 */
public record RowShape(int compared, List<Boolean> emptyAgrees) {
  /** A row of one value. */
  public static final RowShape VALUE = new RowShape(1, List.of());

  /** Whether two rows agree in all the cells that must. */
  public boolean agree(Profile one, Profile other) {
    for (int i = 0; i < emptyAgrees.size(); i++) {
      String mine = one.equalCell(i);
      String theirs = other.equalCell(i);
      if (!mine.equals(theirs) && !(emptyAgrees.get(i) && (mine.isEmpty() || theirs.isEmpty()))) {
        return false;
      }
    }
    return true;
  }

  /** The same for one of those cells, as far as its {@link Profile#equalKey keys} can tell. */
  public boolean agree(int cell, int one, int other) {
    return one == other
        || (emptyAgrees.get(cell) && (one == Profile.EMPTY_CELL || other == Profile.EMPTY_CELL));
  }
}
