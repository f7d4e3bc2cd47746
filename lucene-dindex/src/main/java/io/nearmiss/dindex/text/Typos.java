package io.nearmiss.dindex.text;

import io.nearmiss.dindex.text.internal.reading.TypoLimits;

/**
 * How many typos a word may have. A typo is a missing, extra or wrong character, or a swap of two
 * neighbours. Immutable.
 */
public final class Typos {
  /**
   * One typo in words of 4 to 6 characters, and in those of 3 that no document has; two in longer
   * ones; none in codes and numbers.
   */
  public static final Typos AUTO = byLength(4, 7);

  /** Only exact words match. */
  public static final Typos NONE = radius(0);

  private static final int LARGEST_RADIUS = 1 << 10;

  final TypoLimits limits;

  private Typos(int radius, int oneFrom, int twoFrom, boolean inCodes, int requiredPrefix) {
    limits = new TypoLimits(radius, oneFrom, twoFrom, inCodes, requiredPrefix);
  }

  /**
   * One typo and two from these lengths in code points, and none in codes and numbers. A word of at
   * least 3 that no document has may have its first typo one code point sooner.
   */
  public static Typos byLength(int oneFrom, int twoFrom) {
    if (oneFrom < 1 || twoFrom < oneFrom) {
      throw new IllegalArgumentException(
          "the lengths for one typo and for two must be 1 or more and in that order, not "
              + oneFrom
              + " and "
              + twoFrom);
    }
    return new Typos(TypoLimits.BY_LENGTH, oneFrom, twoFrom, false, 0);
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
    return new Typos(
        limits.radius(), limits.oneFrom(), limits.twoFrom(), true, limits.requiredPrefix());
  }

  /** The same, with no typo in a word's first code points. */
  public Typos withRequiredPrefix(int length) {
    if (length < 0) {
      throw new IllegalArgumentException("the required prefix must be 0 or more, not " + length);
    }
    return new Typos(limits.radius(), limits.oneFrom(), limits.twoFrom(), limits.inCodes(), length);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof Typos other && limits.equals(other.limits);
  }

  @Override
  public int hashCode() {
    return limits.hashCode();
  }

  @Override
  public String toString() {
    String codes = limits.inCodes() ? ",codes)" : ")";
    String auto = "auto(" + limits.oneFrom() + "," + limits.twoFrom() + codes;
    return (limits.radius() == TypoLimits.BY_LENGTH ? auto : Integer.toString(limits.radius()))
        + (limits.requiredPrefix() == 0 ? "" : "(first " + limits.requiredPrefix() + " exact)");
  }
}
