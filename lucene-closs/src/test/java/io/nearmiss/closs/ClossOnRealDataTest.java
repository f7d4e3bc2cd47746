package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("real-data")
class ClossOnRealDataTest {
  private static final Clusterer CLOSS = new Clusterer().withMethod(Method.CLOSS);

  @Test
  void threeQuartersOfCyclonesPairExactlyWithTheirMisspelling() throws IOException {
    List<String> names = RealData.rows("names/cyclones.txt").stream().map(row -> row[0]).toList();
    Random random = new Random(1);
    Set<String> taken = new HashSet<>(names);
    Set<Set<String>> pairs = new HashSet<>();
    for (String name : names) {
      String misspelling = name;
      while (!taken.add(misspelling)) {
        int edit = random.nextInt(3);
        int at = random.nextInt(name.length() + (edit == 0 ? 1 : 0));
        String letter = edit == 1 ? "" : Character.toString('a' + random.nextInt(26));
        misspelling = name.substring(0, at) + letter + name.substring(edit == 0 ? at : at + 1);
      }
      pairs.add(Set.of(name, misspelling));
    }
    Vocabulary.Builder all = Vocabulary.builder();
    taken.forEach(term -> all.add(term, 1));
    pairs.retainAll(ClossTest.members(CLOSS.cluster(all.build()).clusters()));
    assertTrue(pairs.size() >= 0.75 * names.size(), pairs.size() + " of " + names.size());
  }

  @Test
  void allOfBirkbeckIsClustered() throws IOException {
    Vocabulary.Builder all = Vocabulary.builder();
    RealData.rows("misspellings/birkbeck.tsv").forEach(row -> all.add(row[0], 1).add(row[1], 1));
    Vocabulary vocabulary = all.build();
    assertEquals(39_030, vocabulary.size());
    Clusters clusters = CLOSS.cluster(vocabulary).clusters();
    assertTrue(clusters.list().size() > 4000, clusters.list().size() + " clusters");
    assertEquals("magnificent", clusters.canonical("magnificient"));
  }
}
