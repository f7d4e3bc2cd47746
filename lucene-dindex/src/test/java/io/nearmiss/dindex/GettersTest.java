package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.junit.jupiter.api.Test;

class GettersTest {
  @Test
  void aToleranceGivesItsPartsAndIsNotChangedByACopy() {
    Tolerance plain = Tolerance.radius(2);
    Tolerance typed =
        plain.measuredBy(EditDistance.DAMERAU_LEVENSHTEIN).withRequiredPrefix(1).asPrefix();
    assertEquals(OptionalInt.of(2), typed.maxDistance());
    assertEquals(Optional.empty(), typed.minSimilarity());
    assertEquals(1, typed.requiredPrefix());
    assertTrue(typed.isPrefix() && typed.distance().hasTranspositions());
    assertFalse(plain.isPrefix() || plain.distance().hasTranspositions());
    assertEquals(OptionalInt.empty(), Tolerance.ANY.maxDistance());
  }

  @Test
  void aSimilarityComesBackWithoutTrailingZeros() {
    assertEquals(Tolerance.similarity(new BigDecimal("90.0")), Tolerance.similarity(90));
    assertEquals(Optional.of(new BigDecimal("90")), Tolerance.similarity(90).minSimilarity());
    assertEquals(
        Optional.of(new BigDecimal("85.5")),
        Tolerance.similarity(new BigDecimal("85.50")).minSimilarity());
    assertEquals(OptionalInt.empty(), Tolerance.similarity(90).maxDistance());
  }

  @Test
  void aDistanceGivesItsParts() {
    EditCosts costs = EditCosts.builder().swap(2).build();
    EditDistance distance = EditDistance.LEVENSHTEIN.overWords().withCosts(costs);
    assertEquals(costs, distance.costs());
    assertTrue(distance.isOverWords() && distance.hasTranspositions());
    assertFalse(EditDistance.LEVENSHTEIN.isOverWords());
  }

  @Test
  void eachQueryCanBeMadeAgainFromItsGetters() {
    var range = (DIndexQuery) DIndexQuery.within("f", "text", 2);
    assertEquals(
        range, DIndexQuery.within(range.getField(), range.getText(), range.getTolerance()));
    var near =
        (NearestQuery)
            DIndexQuery.nearest("f", "text", 3, Tolerance.radius(4), new MatchAllDocsQuery());
    assertEquals(
        near,
        DIndexQuery.nearest(
            near.getField(), near.getText(), near.getK(), near.getTolerance(), near.getFilter()));
    var given = (NeighborsQuery) DIndexQuery.of("f", List.of(new Neighbor("test", 1, 9)));
    assertEquals(given, DIndexQuery.of(given.getField(), given.getNeighbors()));
  }
}
