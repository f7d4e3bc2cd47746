package io.nearmiss.closs.internal.guarded;

import io.nearmiss.closs.internal.pairs.NearestCentres;
import io.nearmiss.closs.internal.schedule.Workers;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.typos.Calibration;
import io.nearmiss.closs.internal.typos.Suspect;
import io.nearmiss.closs.internal.typos.ValueRule;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The verdicts of the {@link ValueRule} on all caseless values. */
final class WholeValueTypos {
  private final TermTable values;
  private final NearestCentres centres;
  final ValueRule rule;

  WholeValueTypos(TermTable values, Predicate<String> hasWordTypo, Workers workers)
      throws IOException {
    this.values = values;
    Calibration calibration = new Calibration(values, hasWordTypo, workers);
    centres = calibration.centres();
    rule = calibration.rule();
  }

  /**
   * The suspects whose rate of chance is at most some rate, by falling count.
   *
   * @param mended the values that are known to be typos, and so are neither suspects nor centres
   */
  List<Suspect> find(double mostChance, Set<String> mended, Workers workers) throws IOException {

    List<Suspect> found = Collections.synchronizedList(new ArrayList<>());
    workers.forEachJob(
        "comparing whole values",
        values.size(),
        (worker, ord) -> {
          String value = values.term(ord);
          if (rule.mayReach(value, values.count(ord), mostChance) && !mended.contains(value)) {
            Suspect suspect = suspect(value);
            if (suspect != null && rule.chance(suspect) <= mostChance) {
              found.add(suspect);
            }
          }
        });
    // A typo cannot be a centre. Going by falling count, each centre is judged before its typos.
    found.sort(
        Comparator.comparingLong((Suspect suspect) -> -suspect.count())
            .thenComparing(Suspect::value, TermTable.ORDER));
    Set<String> typos = new HashSet<>(mended);
    List<Suspect> kept = new ArrayList<>();
    for (Suspect suspect : found) {
      if (!typos.contains(suspect.centre().term())) {
        typos.add(suspect.value());
        kept.add(suspect);
      }
    }
    return kept;
  }

  /** The rarer of two values as a suspect, if the other is its centre. */
  Optional<Suspect> between(String first, String second) {
    String value = values.count(first) <= values.count(second) ? first : second;
    String other = value.equals(first) ? second : first;
    return Optional.ofNullable(NearestCentres.isCompared(value) ? suspect(value) : null)
        .filter(suspect -> suspect.centre().term().equals(other));
  }

  private @Nullable Suspect suspect(String value) {
    long count = values.count(value);
    return rule.suspect(value, count, centres.of(value, rule.leastCentreCount(count)));
  }
}
