package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

class EditDistanceTest {
  @Test
  void thePapersExamplesHold() {
    assertEquals(2, EditDistance.LEVENSHTEIN.between("lenght", "length"));
    assertEquals(1, EditDistance.LEVENSHTEIN.between("sting", "string"));
    assertEquals(6, EditDistance.LEVENSHTEIN.between("application", "applet"));
  }

  @Test
  void transpositionsAreCountedAsLuceneCountsThem() {
    EditDistance distance = EditDistance.LEVENSHTEIN.withTranspositions();
    assertEquals(1, distance.between("no", "on"));
    assertEquals(3, distance.between("no", "own"));
  }
}
