package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.pairs.NearestCentres;
import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.schedule.Schedule;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Learns a {@link ValueRule} from caseless values, by trying a sample of the rare ones and a sample
 * of the common ones, the <em>decoys</em>, against the centres.
 *
 * @lucene.internal
 */
public final class Calibration {
  /** The most values in a sample. */
  private static final int SAMPLE = 4096;

  /** In a long table typos repeat, so a value this much rarer than the median row's is rare too. */
  private static final int RARE_BESIDE_MEDIAN = 64;

  private final TermTable values;
  private final NearestCentres centres;
  private final Suspicion suspicion;
  private final long common;
  private final Sample decoys;
  private final Sample singles;
  private final Sample repeated;

  /** Some values, evenly spread over the table, and each as a suspect once it has been tried. */
  private final class Sample {
    final int[] ords;
    final @Nullable Suspect[] suspects;

    /** How many values each one stands for. */
    final int stride;

    Sample(LongPredicate counted, Predicate<String> wanted) {
      int all = (int) values.counts().filter(counted).count();
      stride = 1 + all / SAMPLE;
      IntStream.Builder taken = IntStream.builder();
      for (int ord = 0, seen = 0; ord < values.size(); ord++) {
        if (counted.test(values.count(ord))
            && seen++ % stride == 0
            && NearestCentres.isCompared(values.term(ord))
            && wanted.test(values.term(ord))) {
          taken.add(ord);
        }
      }
      ords = taken.build().toArray();
      suspects = new Suspect[ords.length];
    }

    void tryAll(Schedule schedule, String stage, boolean asIfSingle) throws IOException {
      schedule.forEachJob(
          stage,
          ords.length,
          (worker, i) -> {
            String value = values.term(ords[i]);
            long count = values.count(ords[i]);
            long judged = asIfSingle ? 1 : count;
            // A rare value beside a decoy is more likely its typo than a neighbour by chance.
            long least =
                asIfSingle
                    ? Math.max(suspicion.leastCentreCount(1), common)
                    : suspicion.leastCentreCount(count);
            List<Neighbor> nearest = centres.of(value, least);
            suspects[i] = suspicion.of(value, count, judged, nearest);
          });
    }

    /** For each bit of evidence, the suspects with one edit, or those with several. */
    int[] byEvidence(boolean severalEdits) {
      int[] counts = new int[ChanceRates.BITS];
      for (Suspect suspect : suspects) {
        if (suspect != null
            && suspect.objection() == null
            && suspect.centre().distance() > 1 == severalEdits) {
          counts[ChanceRates.bitOf(suspect.bits())]++;
        }
      }
      return counts;
    }

    int unsuspected() {
      return ords.length
          - Arrays.stream(byEvidence(false)).sum()
          - Arrays.stream(byEvidence(true)).sum();
    }
  }

  /**
   * Works on a schedule, and has its {@link #rule} when that has run.
   *
   * @param hasWordTypo says which values the {@link TypoRule} takes. They are left out, since they
   *     would make the rest look more like typos than they are.
   */
  public Calibration(TermTable values, Predicate<String> hasWordTypo, Schedule schedule)
      throws IOException {
    this.values = values;
    centres = new NearestCentres(values);
    suspicion = new Suspicion(centres);
    common = Math.max(PairLimits.COMMON, values.countOfMedianRow() / RARE_BESIDE_MEDIAN);
    decoys = new Sample(count -> count >= common, hasWordTypo.negate());
    singles = new Sample(count -> count <= 1, hasWordTypo.negate());
    repeated = new Sample(count -> count > 1 && count < common, hasWordTypo.negate());
    decoys.tryAll(schedule, "trying common values", true);
    singles.tryAll(schedule, "trying single values", false);
    repeated.tryAll(schedule, "trying repeated values", false);
  }

  /** The centres that the rule was learnt with. */
  public NearestCentres centres() {
    return centres;
  }

  /** The rule, which keeps nothing of the table but the centres' words. */
  public ValueRule rule() {
    // Right values are suspected as often as decoys are, so those that are not give their number.
    double unsuspectedShare = (decoys.unsuspected() + 1.0) / (decoys.ords.length + 1);
    List<ChanceRates> rates = new ArrayList<>();
    for (Sample rare : List.of(singles, repeated)) {
      double right = Math.min(rare.ords.length, rare.unsuspected() / unsuspectedShare);
      for (boolean several : new boolean[] {false, true}) {
        rates.add(
            new ChanceRates(
                rare.byEvidence(several), right, decoys.byEvidence(several), decoys.ords.length));
      }
    }
    return new ValueRule(suspicion, common, rates);
  }
}
