package io.nearmiss.closs.internal.typos;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.closs.internal.pairs.NearestCentres;
import io.nearmiss.closs.internal.pairs.PairLimits;
import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.Neighbor;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class WholeValuesTest {
  private static final int[] LETTERS = "ab 1q𐐨".codePoints().toArray();

  private static String text(Random random, int length) {
    return new String(
        random.ints(length, 0, LETTERS.length).map(i -> LETTERS[i]).toArray(), 0, length);
  }

  @Test
  void theEditsAreAsFewAsTheDistanceAndGiveTheValue() {
    Random random = new Random(1);
    for (int i = 0; i < 3000; i++) {
      String centre = text(random, random.nextInt(9));
      String value = text(random, random.nextInt(9));
      List<Edit> edits = Edit.between(ValueForms.codePoints(centre), ValueForms.codePoints(value));
      assertEquals(PairLimits.EDITS.between(centre, value), edits.size());
      for (int last = edits.size() - 1; last >= 0; last--) {
        centre = edits.get(last).applyTo(ValueForms.codePoints(centre));
      }
      assertEquals(value, centre);
    }
  }

  @Test
  void theNearestCentresEqualAComparisonOfAllValues() {
    Random random = new Random(2);
    TermTable.Builder builder = new TermTable.Builder();
    for (int length : new int[] {0, 3, 6, 10, 22, 121}) {
      String stem = text(random, length);
      for (int i = 0; i < 50; i++) {
        String value = text(random, random.nextInt(5)) + stem + text(random, random.nextInt(5));
        builder.add(value, 1 + random.nextInt(4));
      }
    }
    TermTable values = builder.build();
    NearestCentres centres = new NearestCentres(values);
    for (String value : values.terms().stream().filter(NearestCentres::isCompared).toList()) {
      int reach = NearestCentres.mostEdits(ValueForms.length(value));
      List<Neighbor> all = new ArrayList<>();
      for (String other : values.terms()) {
        if (values.count(other) >= 3 && NearestCentres.isCompared(other) && !other.equals(value)) {
          all.add(new Neighbor(other, PairLimits.EDITS.between(value, other), values.count(other)));
        }
      }
      int fewest = all.stream().mapToInt(Neighbor::distance).reduce(reach, Math::min);
      assertEquals(
          all.stream().filter(near -> near.distance() == fewest).sorted().toList(),
          centres.of(value, 3).stream().sorted().toList(),
          value);
    }
  }

  @Test
  void theRateOfChanceNeverRisesWithTheEvidence() {
    int[] suspects = new int[ChanceRates.BITS];
    int[] hits = new int[ChanceRates.BITS];
    suspects[6] = 10;
    hits[6] = 30;
    suspects[10] = 100;
    suspects[11] = 20;
    hits[11] = 2;
    ChanceRates rates = new ChanceRates(suspects, 195, hits, 196);
    assertEquals(1, rates.of(6.5));
    // The two bits are pooled: two real hits, and two assumed for each, among 120 suspects.
    assertEquals(0.05, rates.of(10), 1e-9);
    assertEquals(0.05, rates.of(40), 1e-9);
  }
}
