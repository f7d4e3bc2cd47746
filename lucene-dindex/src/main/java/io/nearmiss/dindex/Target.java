package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.search.BlockSearcher;
import io.nearmiss.dindex.internal.search.SearchTarget;
import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import org.jspecify.annotations.Nullable;

/**
 * What one search looks for: a text and a tolerance. The D-index counts plain edits. This class
 * says how many of them a radius allows, and computes the true distance of each term that the
 * D-index finds where that differs. Not thread-safe.
 */
final class Target implements SearchTarget {
  /** The longest query, in chars. */
  static final int MAX_LENGTH = 1 << 16;

  /** The walk wins once cheap pair costs allow this many edits more than the other costs do. */
  private static final int EXTRA_EDITS_FOR_WALK = 3;

  final String text;
  final Tolerance tolerance;
  final EditDistance distance;

  /** The text with each unit as the one code point that the D-index knows it by. */
  private final String codes;

  /** In the distance's units. */
  final int length;

  /** Terms with fewer units are not wanted. */
  final int shortest;

  final int radius;
  final String requiredPrefix;

  /** Whether the edits that the D-index counts are the distance, and not just a lower bound. */
  private final boolean editsAreExact;

  private @Nullable DistanceTable table;

  Target(String text, Tolerance tolerance) {
    this(text, tolerance, false);
  }

  Target(String text, Tolerance tolerance, boolean skipShorterTerms) {
    checkLength(text);
    this.text = text;
    this.tolerance = tolerance;
    distance = tolerance.distance;
    codes = distance.unit.codes(text);
    length = codes.codePointCount(0, codes.length());
    shortest = skipShorterTerms ? length : 0;
    radius = tolerance.widestRadius(length);
    requiredPrefix = tolerance.requiredPrefix == 0 ? "" : start(text, tolerance.requiredPrefix);
    editsAreExact = distance.unit == EditUnit.CODE_POINT && distance.costs.isUnit();
  }

  static void checkLength(String text) {
    if (text.length() > MAX_LENGTH) {
      throw new IllegalArgumentException(
          "the query has " + text.length() + " characters; the most is " + MAX_LENGTH);
    }
  }

  private static String start(String text, int codePoints) {
    int all = EditUnit.CODE_POINT.count(text);
    return text.substring(0, text.offsetByCodePoints(0, Math.min(all, codePoints)));
  }

  @Override
  public void encode(Alphabet alphabet, EncodedQuery into) {
    into.set(codes, length, distance.swaps, alphabet);
    into.asPrefix = tolerance.asPrefix;
  }

  @Override
  public int length() {
    return length;
  }

  @Override
  public int minTermLength() {
    return shortest;
  }

  @Override
  public boolean isPrefix() {
    return tolerance.asPrefix;
  }

  @Override
  public boolean hasFixedRadius() {
    return tolerance.isRadius();
  }

  @Override
  public boolean needsConfirming() {
    return !editsAreExact || !requiredPrefix.isEmpty();
  }

  @Override
  public int editsWithin(int limit) {
    return distance.cheapestEdit == 1 ? limit : limit / distance.cheapestEdit;
  }

  @Override
  public int radiusAt(int termLength) {
    return tolerance.radiusAt(length, termLength);
  }

  /** Whether walking the terms dictionary is the only way, or the faster one. */
  boolean prefersDictionary(int limit) {
    if (tolerance.asPrefix && (limit == 0 || editsWithin(limit) > BlockSearcher.MAX_PREFIX_EDITS)) {
      return true;
    }
    // A few very cheap pair costs allow many edits, which weakens the D-index's filters but
    // hardly widens the walk.
    return !distance.costs.isUnit()
        && distance.unit == EditUnit.CODE_POINT
        && limit < Tolerance.UNLIMITED
        && editsWithin(limit) >= limit / distance.costs.cheapestOperation() + EXTRA_EDITS_FOR_WALK;
  }

  @Override
  public int confirm(String term, int termLength, int edits, int limit) {
    if (edits > limit || !term.startsWith(requiredPrefix)) {
      return NO_MATCH;
    }
    return editsAreExact ? edits : measure(term, termLength, limit);
  }

  /** The distance of a term if it matches within the limit, or else {@link #NO_MATCH}. */
  int measure(String term, int termLength, int limit) {
    int allowed = Math.min(limit, radiusAt(termLength));
    int found =
        tolerance.asPrefix
            ? table().distanceToNearestPrefix(term, allowed)
            : table().distanceTo(term, allowed);
    return found <= allowed ? found : NO_MATCH;
  }

  /** The distance of any term if it matches, or else {@link #NO_MATCH}. */
  int distanceTo(String term) {
    return distanceTo(term, radius);
  }

  /** The same within a limit that is at most the radius. */
  int distanceTo(String term, int limit) {
    return term.startsWith(requiredPrefix)
        ? measure(term, distance.unit.count(term), limit)
        : NO_MATCH;
  }

  DistanceTable table() {
    if (table == null) {
      table = new DistanceTable(text, distance);
    }
    return table;
  }
}
