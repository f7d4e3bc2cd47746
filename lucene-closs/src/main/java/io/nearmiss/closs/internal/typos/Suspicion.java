package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.pairs.NearestCentres;
import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.dindex.Neighbor;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Weighs a whole value against its nearest centres. Immutable. */
final class Suspicion {
  /** A centre is at least this many times as frequent as its typo. */
  private static final int LEAST_RATIO = 2;

  /** What is lost each time the centre's share of the equally near centres' counts halves. */
  private static final double RIVALS_BITS = 3;

  /** Grams overlap, so each counts for less than its rarity says. */
  private static final double NEW_GRAM_WEIGHT = 0.7;

  /** One edit makes this many grams. */
  private static final int MOST_NEW_GRAMS = 3;

  private static final Comparator<Neighbor> BY_COUNT =
      Comparator.comparingLong(Neighbor::count).thenComparing(Neighbor::term, TermTable.ORDER);

  private final long leastCentreCount;

  private final Holders words;
  private final Holders grams;

  /** What it says that a value has a 3-gram that no other centre has. */
  private final double newGramBits;

  Suspicion(NearestCentres centres) {
    leastCentreCount = centres.leastCount();
    words = Holders.ofWords(centres.all());
    grams = Holders.ofGrams(centres.all());
    newGramBits = -NEW_GRAM_WEIGHT * TypoWeights.log2(grams.shareOfNewParts());
  }

  /** The least count of a centre for a value with a count. */
  long leastCentreCount(long count) {
    return Math.max(leastCentreCount, Math.min(count, Long.MAX_VALUE / LEAST_RATIO) * LEAST_RATIO);
  }

  /**
   * The value as a suspect, or null if it has no centre.
   *
   * @param judgedCount the count to judge it by, which for a decoy is less than its own
   * @param nearest its nearest centres, all equally far away
   */
  @Nullable Suspect of(String value, long count, long judgedCount, List<Neighbor> nearest) {
    if (nearest.isEmpty()) {
      return null;
    }
    TypoWeights weights = TypoWeights.DEFAULT;
    Neighbor centre = Collections.max(nearest, BY_COUNT);
    double share =
        (double) centre.count()
            / (double) nearest.stream().mapToLong(Neighbor::count).reduce(0, TermTable::sum);
    if (share <= 0.5) {
      return new Suspect(value, count, centre, 0, "", "other common values are just as near");
    }
    Mistyping typing = new Mistyping(value, centre.term(), weights);
    // A centre is among the holders of its own parts.
    int itself = count >= leastCentreCount ? 1 : 0;
    String objection = typing.objection();
    if (objection == null && hasKnownWords(value, itself, centre)) {
      objection = "its own words occur in other common values";
    }
    long newGrams =
        Arrays.stream(grams.ofOwnParts(value, centre.term()))
            .filter(holders -> holders <= itself)
            .count();
    // Many values end in "street", but a rarer word may well be what tells two of them apart.
    int fewestHolders = Arrays.stream(words.ofOwnParts(centre.term(), value)).min().orElse(1);
    double bits =
        weights.centreCount()
                * TypoWeights.log2((double) centre.count() * Math.max(1, fewestHolders))
            + weights.ofOwnCount(judgedCount)
            + RIVALS_BITS * TypoWeights.log2(share)
            + newGramBits * (double) Math.min(MOST_NEW_GRAMS, newGrams)
            + typing.bits();
    return new Suspect(value, count, centre, bits, typing.forms(), objection);
  }

  /**
   * Beside {@code Joan Baez}, {@code Joan Smith} is no typo of {@code John Smith}. And if the
   * centre is rare too, one known word is enough: {@code Elm Street} is no typo of {@code
   * Elmstreet}.
   */
  private boolean hasKnownWords(String value, int itself, Neighbor centre) {
    IntStream holders = Arrays.stream(words.ofOwnParts(value, centre.term()));
    return value.indexOf(' ') >= 0
        && (centre.count() < PairLimits.COMMON
            ? holders.anyMatch(count -> count > itself)
            : holders.allMatch(count -> count > itself));
  }
}
