package io.nearmiss.dindex;

import java.io.IOException;
import java.io.Reader;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/**
 * Whole-number costs of edits, from 1 to {@value #MAX_COST}. An edit leads from the query to the
 * term, so an insertion is a character that only the term has. Immutable.
 */
public final class EditCosts {
  /** The highest cost of one edit. */
  public static final int MAX_COST = 1000;

  static final EditCosts UNIT = builder().build();

  final int insert;
  final int delete;
  final int substitute;

  /** Zero unless set. */
  final int swap;

  /** Sorted pairs of code points, the query's in the upper half. */
  final long[] pairs;

  final int[] pairCosts;
  final int cheapestSubstitution;
  final int dearestSubstitution;

  private EditCosts(Builder builder) {
    insert = builder.insert;
    delete = builder.delete;
    substitute = builder.substitute;
    swap = builder.swap;
    pairs = new long[builder.pairs.size()];
    pairCosts = new int[pairs.length];
    int cheapest = substitute;
    int dearest = substitute;
    int at = 0;
    for (Map.Entry<Long, Integer> pair : builder.pairs.entrySet()) {
      pairs[at] = pair.getKey();
      pairCosts[at++] = pair.getValue();
      cheapest = Math.min(cheapest, pair.getValue());
      dearest = Math.max(dearest, pair.getValue());
    }
    cheapestSubstitution = cheapest;
    dearestSubstitution = dearest;
  }

  /** Costs that start at 1 for every edit. */
  public static Builder builder() {
    return new Builder();
  }

  /**
   * Reads a costs file, which is also what {@link #toString} returns.
   *
   * <pre>
   * version 1
   * insert 2
   * delete 2
   * substitute 2
   * swap 2
   * # either way round, and from the query's l to the term's 1 only
   * pair 0 O 1
   * replace l 1 1
   * </pre>
   *
   * @throws IllegalArgumentException for a mistake, naming its line
   */
  public static EditCosts parse(Reader file) throws IOException {
    return CostsFile.parse(file);
  }

  int substitution(int from, int to) {
    int at = pairs.length == 0 ? -1 : Arrays.binarySearch(pairs, pairOf(from, to));
    return at < 0 ? substitute : pairCosts[at];
  }

  /** The least that an edit costs when no pair applies. */
  int cheapestOperation() {
    return Math.min(Math.min(insert, delete), substitute);
  }

  boolean isUnit() {
    return insert == 1 && delete == 1 && substitute == 1 && swap <= 1 && pairs.length == 0;
  }

  boolean isSymmetric() {
    return insert == delete
        && Arrays.stream(pairs)
            .allMatch(p -> substitution(from(p), to(p)) == substitution(to(p), from(p)));
  }

  private static long pairOf(int from, int to) {
    return (long) from << 32 | Integer.toUnsignedLong(to);
  }

  static int from(long pair) {
    return (int) (pair >>> 32);
  }

  static int to(long pair) {
    return (int) pair;
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof EditCosts other
        && insert == other.insert
        && delete == other.delete
        && substitute == other.substitute
        && swap == other.swap
        && Arrays.equals(pairs, other.pairs)
        && Arrays.equals(pairCosts, other.pairCosts);
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        insert, delete, substitute, swap, Arrays.hashCode(pairs), Arrays.hashCode(pairCosts));
  }

  /** The costs as a file that {@link #parse} reads. */
  @Override
  public String toString() {
    return CostsFile.format(this);
  }

  /** Collects costs; a later one replaces an earlier one for the same edit. */
  public static final class Builder {
    private final Map<Long, Integer> pairs = new TreeMap<>();
    private int insert = 1;
    private int delete = 1;
    private int substitute = 1;
    private int swap;

    private Builder() {}

    /** The cost of a character that the term has and the query lacks. */
    public Builder insert(int cost) {
      insert = checked(cost);
      return this;
    }

    /** The cost of a character that the query has and the term lacks. */
    public Builder delete(int cost) {
      delete = checked(cost);
      return this;
    }

    /** The cost of one character in place of another, unless the pair has its own. */
    public Builder substitute(int cost) {
      substitute = checked(cost);
      return this;
    }

    /**
     * The cost of exchanging two neighbours, which also turns transpositions on. Otherwise, where
     * they are on, one costs as much as a substitution.
     */
    public Builder swap(int cost) {
      swap = checked(cost);
      return this;
    }

    /** The cost of either code point in place of the other. */
    public Builder pair(int one, int other, int cost) {
      return replace(one, other, cost).replace(other, one, cost);
    }

    /** The cost of the term having {@code inTerm} where the query has {@code inQuery}. */
    public Builder replace(int inQuery, int inTerm, int cost) {
      if (!Character.isValidCodePoint(inQuery) || !Character.isValidCodePoint(inTerm)) {
        throw new IllegalArgumentException("a character must lie between U+0000 and U+10FFFF");
      }
      if (inQuery == inTerm) {
        throw new IllegalArgumentException("a character in place of itself is no edit");
      }
      pairs.put(pairOf(inQuery, inTerm), checked(cost));
      return this;
    }

    /** The costs so far. */
    public EditCosts build() {
      return new EditCosts(this);
    }

    private static int checked(int cost) {
      if (cost < 1 || cost > MAX_COST) {
        throw new IllegalArgumentException(
            "a cost must be from 1 to " + MAX_COST + ", not " + cost);
      }
      return cost;
    }
  }
}
