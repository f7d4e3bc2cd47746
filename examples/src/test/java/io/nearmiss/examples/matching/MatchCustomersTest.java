package io.nearmiss.examples.matching;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.closs.match.MatchOutcome;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.ScoreDoc;
import org.junit.jupiter.api.Test;

class MatchCustomersTest {
  @Test
  void aNameAndARecordFindTheirCustomers() throws IOException {
    try (DirectoryReader reader = MatchCustomers.index()) {
      assertEquals("Lindqvist, Marta", MatchCustomers.byName(reader).value());
      ScoreDoc[] hits = new IndexSearcher(reader).search(MatchCustomers.byRecord(), 5).scoreDocs;
      assertEquals(1, hits.length);
      assertEquals(3, hits[0].doc);
    }
  }

  @Test
  void aTableGetsAnOutcomeForEachRow() throws IOException {
    List<MatchOutcome> outcomes =
        MatchCustomers.wholeTable(List.of(List.of("Okafor J", "YO1 7HH"), List.of("Zed", "")));
    assertEquals(3, outcomes.get(0).accepted().get(0).document());
    assertEquals(List.of(), outcomes.get(1).accepted());
  }
}
