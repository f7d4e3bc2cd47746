package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.kernel.BandedLevenshtein;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import java.util.Objects;

/** A way to count the edits between two strings. Immutable. */
public final class EditDistance {
  /** Insertions, deletions and substitutions of code points, each counting as one. */
  public static final EditDistance LEVENSHTEIN =
      new EditDistance(EditUnit.CODE_POINT, false, EditCosts.UNIT);

  /** {@link #LEVENSHTEIN} {@link #withTranspositions with transpositions}, as in FuzzyQuery. */
  public static final EditDistance DAMERAU_LEVENSHTEIN = LEVENSHTEIN.withTranspositions();

  final EditUnit unit;
  final boolean swaps;
  final EditCosts costs;
  final int swapCost;

  /** No edit costs less, so a distance d takes at most d / cheapestEdit edits. */
  final int cheapestEdit;

  private EditDistance(EditUnit unit, boolean swaps, EditCosts costs) {
    if (unit == EditUnit.WORD && costs.pairs.length > 0) {
      throw new IllegalArgumentException(
          "costs for pairs of characters do not apply when whole words are the symbols");
    }
    this.unit = unit;
    this.swaps = swaps || costs.swap > 0;
    this.costs = costs;
    swapCost = costs.swap > 0 ? costs.swap : costs.substitute;
    cheapestEdit =
        Math.min(Math.min(costs.cheapestOperation(), costs.cheapestSubstitution), swapCost);
  }

  /**
   * This distance with the exchange of two neighbours as one more kind of edit. As in Lucene, no
   * symbol is edited twice (optimal string alignment).
   */
  public EditDistance withTranspositions() {
    return new EditDistance(unit, true, costs);
  }

  /** This distance with whole words as the symbols. Words are separated by white space. */
  public EditDistance overWords() {
    return new EditDistance(EditUnit.WORD, swaps, costs);
  }

  /** This distance as the least total cost of the edits rather than their number. */
  public EditDistance withCosts(EditCosts costs) {
    return new EditDistance(unit, swaps, costs);
  }

  /** Whether exchanging two neighbouring symbols is one edit. */
  public boolean hasTranspositions() {
    return swaps;
  }

  /** Whether the symbols are whole words, and not code points. */
  public boolean isOverWords() {
    return unit == EditUnit.WORD;
  }

  /** What each edit costs. */
  public EditCosts costs() {
    return costs;
  }

  /** The distance from a query to a term. */
  public int between(String query, String term) {
    return query.length() > Long.SIZE && equals(LEVENSHTEIN)
        ? BandedLevenshtein.between(query, term)
        : new DistanceTable(query, this).distanceTo(term, Tolerance.UNLIMITED);
  }

  /**
   * The distance if it is at most a limit, and otherwise some greater number. With a small limit
   * this takes time in proportion to the strings' length.
   */
  public int between(String query, String term, int limit) {
    if (limit < 0) {
      throw new IllegalArgumentException("the limit must be 0 or more, not " + limit);
    }
    return new DistanceTable(query, this).distanceTo(term, Math.min(limit, Tolerance.UNLIMITED));
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof EditDistance other
        && unit == other.unit
        && swaps == other.swaps
        && costs.equals(other.costs);
  }

  @Override
  public int hashCode() {
    return Objects.hash(unit.name(), swaps, costs);
  }

  @Override
  public String toString() {
    return (swaps ? "transpositions" : "levenshtein")
        + (unit == EditUnit.WORD ? " over words" : "")
        + (costs.isUnit() ? "" : " with costs " + Integer.toHexString(costs.hashCode()));
  }
}
