package io.nearmiss.dindex.existing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.SidecarCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Opens a small index with a compound file and stored values, as version 0.1.0 wrote it. */
class FormatFixtureTest {
  private static final Path FIXTURE =
      Path.of(
          System.getProperty("nearmiss.root"), "lucene-dindex/src/test/resources/indexes/dindex-1");
  private static final List<String> LAYOUTS = List.of("fastest", "withoutPieces", "paper");

  @Test
  void aKeptIndexStillGivesExactResultsFromItsSidecars() throws IOException {
    try (ExistingIndex index = ExistingIndex.open(FIXTURE)) {
      index.verify();
      PlainScan scan = new PlainScan(index.reader());
      List<String> queries = scan.values().stream().sorted().toList();
      for (int i = 0; i < queries.size(); i += 7) {
        for (String field : LAYOUTS) {
          scan.check(field, queries.get(i) + "a", i % 6, 3);
        }
      }
      Tolerance oneWord = Tolerance.radius(1).measuredBy(EditDistance.LEVENSHTEIN.overWords());
      var fromSidecar = new TermSearcher(index.reader(), "fastest").within("a b", oneWord);
      assertEquals(0, SidecarCache.bytesUsed(index.reader()));
      assertEquals(new TermSearcher(index.reader(), "plain").within("a b", oneWord), fromSidecar);
    }
  }
}
