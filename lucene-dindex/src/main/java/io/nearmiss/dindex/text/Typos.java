package io.nearmiss.dindex.text;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Tolerance;
import java.util.Objects;

/**
 * How many typos a word may have. A typo is a missing, extra or wrong character, or a swap of two
 * neighbours. Immutable.
 */
public final class Typos {
  /** One typo in words of 4 to 6 characters, two in longer ones, none in codes and numbers. */
  public static final Typos AUTO = byLength(4, 7);

  /** Only exact words match. */
  public static final Typos NONE = radius(0);

  private static final int BY_LENGTH = -1;
  private static final int LARGEST_RADIUS = 1 << 10;
  static final EditDistance DISTANCE = EditDistance.LEVENSHTEIN.withTranspositions();

  private final int radius;
  private final int oneFrom;
  private final int twoFrom;
  private final boolean inCodes;
  final int requiredPrefix;

  private Typos(int radius, int oneFrom, int twoFrom, boolean inCodes, int requiredPrefix) {
    this.radius = radius;
    this.oneFrom = oneFrom;
    this.twoFrom = twoFrom;
    this.inCodes = inCodes;
    this.requiredPrefix = requiredPrefix;
  }

  /** One typo and two from these lengths in code points, and none in codes and numbers. */
  public static Typos byLength(int oneFrom, int twoFrom) {
    if (oneFrom < 1 || twoFrom < oneFrom) {
      throw new IllegalArgumentException(
          "the lengths for one typo and for two must be 1 or more and in that order, not "
              + oneFrom
              + " and "
              + twoFrom);
    }
    return new Typos(BY_LENGTH, oneFrom, twoFrom, false, 0);
  }

  /** This many typos in every word, however short, and in codes and numbers too. */
  public static Typos radius(int radius) {
    if (radius < 0 || radius > LARGEST_RADIUS) {
      throw new IllegalArgumentException(
          "the typos in a word must be from 0 to " + LARGEST_RADIUS + ", not " + radius);
    }
    return new Typos(radius, 0, 0, true, 0);
  }

  /** The same, with codes and numbers treated as any other word. */
  public Typos evenInCodes() {
    return new Typos(radius, oneFrom, twoFrom, true, requiredPrefix);
  }

  /** The same, with no typo in a word's first code points. */
  public Typos withRequiredPrefix(int length) {
    if (length < 0) {
      throw new IllegalArgumentException("the required prefix must be 0 or more, not " + length);
    }
    return new Typos(radius, oneFrom, twoFrom, inCodes, length);
  }

  int allowedIn(String word, boolean isCode) {
    if (isCode && !inCodes) {
      return 0;
    }
    if (radius != BY_LENGTH) {
      return radius;
    }
    int length = word.codePointCount(0, word.length());
    return length >= twoFrom ? 2 : length >= oneFrom ? 1 : 0;
  }

  Tolerance tolerance(int allowed) {
    return Tolerance.radius(allowed).measuredBy(DISTANCE).withRequiredPrefix(requiredPrefix);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof Typos other
        && radius == other.radius
        && oneFrom == other.oneFrom
        && twoFrom == other.twoFrom
        && inCodes == other.inCodes
        && requiredPrefix == other.requiredPrefix;
  }

  @Override
  public int hashCode() {
    return Objects.hash(radius, oneFrom, twoFrom, inCodes, requiredPrefix);
  }

  @Override
  public String toString() {
    String auto = "auto(" + oneFrom + "," + twoFrom + (inCodes ? ",codes)" : ")");
    return (radius == BY_LENGTH ? auto : Integer.toString(radius))
        + (requiredPrefix == 0 ? "" : "(first " + requiredPrefix + " exact)");
  }
}
