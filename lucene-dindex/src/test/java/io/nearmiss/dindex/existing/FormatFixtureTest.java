package io.nearmiss.dindex.existing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.NewIndex;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Opens the index that is kept of each format version. See docs/formats.md to write one. */
class FormatFixtureTest {
  private static final Path FIXTURES =
      Path.of(System.getProperty("nearmiss.root"), "lucene-dindex/src/test/resources/indexes");
  private static final Path CURRENT = FIXTURES.resolve("dindex-" + DIndexSection.FASTEST.version());
  private static final List<String> LAYOUTS = List.of("fastest", "withoutPieces", "paper");

  @BeforeAll
  static void writeTheCurrentVersionOnRequest() throws IOException {
    if (!Boolean.getBoolean("nearmiss.writeFixture")) {
      return;
    }
    SidecarCodec codec =
        new SidecarCodec()
            .with("fastest", DIndexSection.FASTEST)
            .with("fastest", DIndexSection.WORDS)
            .with("withoutPieces", DIndexSection.WITHOUT_PIECES)
            .with("paper", DIndexSection.PAPER);
    Random random = new Random(1);
    IOUtils.rm(CURRENT);
    NewIndex.write(
        CURRENT,
        new IndexWriterConfig().setCodec(codec),
        writer -> {
          for (int i = 0; i < 400; i++) {
            String value = PlainScan.randomText(random);
            Document document = new Document();
            document.add(new StoredField(PlainScan.TRUTH, value));
            LAYOUTS.forEach(field -> document.add(new StringField(field, value, Field.Store.NO)));
            document.add(new StringField("plain", value, Field.Store.NO));
            writer.addDocument(document);
          }
        });
  }

  static File[] fixtures() {
    return FIXTURES.toFile().listFiles();
  }

  @Test
  void theCurrentVersionHasAFixture() {
    assertTrue(Files.isDirectory(CURRENT));
  }

  @ParameterizedTest
  @MethodSource("fixtures")
  void aKeptIndexStillGivesExactResultsFromItsSidecars(File fixture) throws IOException {
    try (ExistingIndex index = ExistingIndex.open(fixture.toPath())) {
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
