package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.pairs.NearestCentres;
import io.nearmiss.dindex.Neighbor;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a whole value is a typo of a more frequent one, by how often values lie so near
 * each other by chance in the data at hand. Immutable.
 *
 * <p>The {@link TypoRule} asks for the evidence that a text's crowded vocabulary needs. Among 40
 * cities far less will do, since hardly any two of them are alike. Here the evidence only orders
 * the suspects, and {@link ChanceRates} says where to stop. Values that occur once are rated apart
 * from those that repeat, and one edit apart from several.
 *
 * @lucene.internal
 */
public final class ValueRule {
  private final Suspicion suspicion;

  /** A value with this count is taken to be right. */
  private final long common;

  /** For single values with one edit and with several, then the same for repeated values. */
  private final List<ChanceRates> rates;

  ValueRule(Suspicion suspicion, long common, List<ChanceRates> rates) {
    this.suspicion = suspicion;
    this.common = common;
    this.rates = List.copyOf(rates);
  }

  /** Whether any value may get such a rate. If not, none needs to be searched for. */
  public boolean reaches(double mostChance) {
    return rates.stream().anyMatch(some -> some.least() <= mostChance);
  }

  /** Whether this value may get such a rate. */
  public boolean mayReach(String value, long count, double mostChance) {
    return count < common
        && Math.min(ratesOf(count, 1).least(), ratesOf(count, 2).least()) <= mostChance
        && NearestCentres.isCompared(value);
  }

  /** The least count of a centre for a value with a count. */
  public long leastCentreCount(long count) {
    return suspicion.leastCentreCount(count);
  }

  /** A value as a suspect beside its nearest centres, or null if it has none. */
  public @Nullable Suspect suspect(String value, long count, List<Neighbor> nearest) {
    return suspicion.of(value, count, count, nearest);
  }

  /** The estimated share of such suspects that are right values. */
  public double chance(Suspect suspect) {
    return suspect.objection() != null || suspect.count() >= common
        ? 1
        : ratesOf(suspect.count(), suspect.centre().distance()).of(suspect.bits());
  }

  private ChanceRates ratesOf(long count, int edits) {
    return rates.get((count > 1 ? 2 : 0) + (edits > 1 ? 1 : 0));
  }

  /** What speaks for and against a suspect, as a sentence. */
  public String describe(Suspect suspect, double mostChance) {
    Neighbor centre = suspect.centre();
    String pair =
        String.format(
            Locale.ROOT,
            "\"%s\" (%d) is %s from \"%s\" (%d)",
            suspect.value(),
            suspect.count(),
            centre.distance() == 1 ? "one edit" : centre.distance() + " edits",
            centre.term(),
            centre.count());
    if (suspect.objection() != null) {
      return pair + ", but " + suspect.objection();
    } else if (suspect.count() >= common) {
      return pair + ", but occurs often enough to be taken as right";
    }
    return String.format(
        Locale.ROOT,
        "%s, by %s; going by how alike the common values here are, that is chance in about %d of"
            + " 100 such cases, and a merge allows %d",
        pair,
        suspect.forms(),
        (int) Math.ceil(100 * chance(suspect)),
        (int) Math.ceil(100 * mostChance));
  }
}
