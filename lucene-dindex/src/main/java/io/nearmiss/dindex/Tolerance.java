package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.symbols.EditUnit;
import java.math.BigDecimal;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Predicate;
import org.apache.lucene.index.IndexWriter;

/**
 * How near a term must be to match, and by which distance. Immutable.
 *
 * <pre>{@code
 * Tolerance.radius(2).measuredBy(EditDistance.DAMERAU_LEVENSHTEIN)
 * }</pre>
 */
public final class Tolerance {
  /** Above every distance, and low enough to add to. */
  static final int UNLIMITED = 1 << 28;

  private static final int DECIMALS = 9;
  private static final long HUNDRED_PERCENT = 100_000_000_000L;
  private static final long BY_RADIUS = -1;

  /** Every term matches, however far: for a nearest search with no largest distance. */
  public static final Tolerance ANY = radius(UNLIMITED);

  private final int radius;

  /** The least similarity as a share of {@link #HUNDRED_PERCENT}, or {@link #BY_RADIUS}. */
  private final long similarity;

  final EditDistance distance;
  final int requiredPrefix;
  final boolean asPrefix;

  private Tolerance(
      int radius, long similarity, EditDistance distance, int requiredPrefix, boolean asPrefix) {
    if (asPrefix && (similarity != BY_RADIUS || distance.unit == EditUnit.WORD)) {
      throw new IllegalArgumentException(
          "matching as a prefix needs a radius over characters, not a similarity or whole words");
    }
    this.radius = radius;
    this.similarity = similarity;
    this.distance = distance;
    this.requiredPrefix = requiredPrefix;
    this.asPrefix = asPrefix;
  }

  /** Terms at most this far away match. */
  public static Tolerance radius(int radius) {
    if (radius < 0) {
      throw new IllegalArgumentException("the radius must be 0 or more, not " + radius);
    }
    return new Tolerance(
        Math.min(radius, UNLIMITED), BY_RADIUS, EditDistance.LEVENSHTEIN, 0, false);
  }

  /**
   * Terms match when 1 − distance / longer length is at least this percentage, compared exactly.
   *
   * @param percent from 0 to 100
   */
  public static Tolerance similarity(int percent) {
    return similarity(BigDecimal.valueOf(percent));
  }

  /**
   * As {@link #similarity(int)}, for a percentage that need not be whole.
   *
   * @param percent from 0 to 100, with at most nine decimals
   */
  public static Tolerance similarity(BigDecimal percent) {
    if (percent.signum() < 0
        || percent.compareTo(BigDecimal.valueOf(100)) > 0
        || percent.stripTrailingZeros().scale() > DECIMALS) {
      throw new IllegalArgumentException(
          "the similarity must be a percentage from 0 to 100 with at most nine decimals, not "
              + percent);
    }
    long share = percent.movePointRight(DECIMALS).longValueExact();
    return new Tolerance(0, share, EditDistance.LEVENSHTEIN, 0, false);
  }

  /** The same, by another distance than Levenshtein's. */
  public Tolerance measuredBy(EditDistance distance) {
    return new Tolerance(radius, similarity, distance, requiredPrefix, asPrefix);
  }

  /** The same, for terms that begin with this many of the query's code points exactly. */
  public Tolerance withRequiredPrefix(int length) {
    if (length < 0) {
      throw new IllegalArgumentException("the required prefix must be 0 or more, not " + length);
    }
    return new Tolerance(radius, similarity, distance, length, asPrefix);
  }

  /**
   * The same for search as you type: a term's distance is that of its nearest prefix, so {@code
   * wirle} is one edit from {@code wireless}.
   */
  public Tolerance asPrefix() {
    return new Tolerance(radius, similarity, distance, requiredPrefix, true);
  }

  /** The radius, which is empty for a similarity and for {@link #ANY}. */
  public OptionalInt maxDistance() {
    return isRadius() && radius < UNLIMITED ? OptionalInt.of(radius) : OptionalInt.empty();
  }

  /** The similarity as a percentage without trailing zeros, which is empty for a radius. */
  public Optional<BigDecimal> minSimilarity() {
    if (isRadius()) {
      return Optional.empty();
    }
    BigDecimal percent = BigDecimal.valueOf(similarity, DECIMALS).stripTrailingZeros();
    return Optional.of(percent.setScale(Math.max(0, percent.scale())));
  }

  /** The distance by which terms are measured. */
  public EditDistance distance() {
    return distance;
  }

  /** How many of the query's first code points a term must begin with. */
  public int requiredPrefix() {
    return requiredPrefix;
  }

  /** Whether a term is as near as its nearest prefix; see {@link #asPrefix}. */
  public boolean isPrefix() {
    return asPrefix;
  }

  /** Tests single terms against a query, without an index. The test serves one thread. */
  public Predicate<String> matcher(String query) {
    Target target = new Target(query, this);
    return term -> target.distanceTo(term) != Target.NO_MATCH;
  }

  /** The largest distance at which strings of these lengths match. */
  int radiusAt(int queryLength, int termLength) {
    return similarity == BY_RADIUS
        ? radius
        : (int)
            ((HUNDRED_PERCENT - similarity) * Math.max(queryLength, termLength) / HUNDRED_PERCENT);
  }

  /** The largest distance at which any term matches a query of this length. */
  int widestRadius(int queryLength) {
    long longest =
        similarity <= 0 ? IndexWriter.MAX_TERM_LENGTH : queryLength * HUNDRED_PERCENT / similarity;
    return radiusAt(queryLength, (int) Math.min(longest, IndexWriter.MAX_TERM_LENGTH));
  }

  /** Whether the radius is the same for terms of every length. */
  boolean isRadius() {
    return similarity == BY_RADIUS;
  }

  /** Whether a matches b exactly when b matches a, at the same distance. */
  boolean isSymmetric() {
    return !asPrefix && requiredPrefix == 0 && distance.costs.isSymmetric();
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof Tolerance other
        && radius == other.radius
        && similarity == other.similarity
        && distance.equals(other.distance)
        && requiredPrefix == other.requiredPrefix
        && asPrefix == other.asPrefix;
  }

  @Override
  public int hashCode() {
    return Objects.hash(radius, similarity, distance, requiredPrefix, asPrefix);
  }

  @Override
  public String toString() {
    String bound = radius == UNLIMITED ? "any" : Integer.toString(radius);
    if (!isRadius()) {
      bound = minSimilarity().orElseThrow().toPlainString() + "%";
    }
    return bound
        + (distance.equals(EditDistance.LEVENSHTEIN) ? "" : "(" + distance + ")")
        + (requiredPrefix == 0 ? "" : "(first " + requiredPrefix + " exact)")
        + (asPrefix ? "*" : "");
  }
}
