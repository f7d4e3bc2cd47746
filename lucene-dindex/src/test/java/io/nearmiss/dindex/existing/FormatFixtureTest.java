package io.nearmiss.dindex.existing;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexCopy;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Opens a small index with a compound file and stored values, as version 0.1.0 wrote it. */
class FormatFixtureTest {
  private static final Path FIXTURE =
      Path.of(
          System.getProperty("nearmiss.root"), "lucene-dindex/src/test/resources/indexes/dindex-1");
  private static final List<String> LAYOUTS = List.of("fastest", "withoutPieces", "paper");

  @Test
  void aKeptIndexStillGivesExactResults() throws IOException {
    try (ExistingIndex index = ExistingIndex.open(FIXTURE)) {
      assertExact(index);
    }
  }

  @Test
  void aCopyRenewsEverySidecar(@TempDir Path folder) throws IOException {
    try (ExistingIndex index = ExistingIndex.open(FIXTURE)) {
      IndexCopy.of(index)
          .withSection("fastest", DIndexSection.WORDS)
          .upgrading()
          .writeTo(folder.resolve("copy"));
    }
    assertRenewed(folder.resolve("copy"));
  }

  @Test
  void aMergeRenewsEverySidecar(@TempDir Path folder) throws IOException {
    SidecarCodec codec =
        new SidecarCodec()
            .with("fastest", DIndexSection.FASTEST)
            .with("fastest", DIndexSection.WORDS)
            .with("withoutPieces", DIndexSection.WITHOUT_PIECES)
            .with("paper", DIndexSection.PAPER);
    IndexWriterConfig config =
        new IndexWriterConfig().setCodec(codec).setIndexCreatedVersionMajor(9);
    try (Directory old = FSDirectory.open(FIXTURE);
        DirectoryReader reader = DirectoryReader.open(old);
        Directory merged = FSDirectory.open(folder);
        IndexWriter writer = new IndexWriter(merged, config)) {
      writer.addIndexes((CodecReader) reader.leaves().get(0).reader());
    }
    assertRenewed(folder);
  }

  private static void assertRenewed(Path path) throws IOException {
    try (ExistingIndex index = ExistingIndex.open(path)) {
      assertEquals(0, assertExact(index), "the side-cars should serve, and not the cache");
    }
  }

  /** Returns the bytes that the cache needed for the fields with side-cars. */
  private static long assertExact(ExistingIndex index) throws IOException {
    index.verify();
    PlainScan scan = new PlainScan(index.reader());
    List<String> queries = scan.values().stream().sorted().toList();
    for (int i = 0; i < queries.size(); i += 7) {
      for (String field : LAYOUTS) {
        scan.check(field, queries.get(i) + "a", i % 6, 3);
      }
    }
    Tolerance oneWord = Tolerance.radius(1).measuredBy(EditDistance.LEVENSHTEIN.overWords());
    var found = new TermSearcher(index.reader(), "fastest").within("a b", oneWord);
    long cached = SidecarCache.bytesUsed(index.reader());
    assertEquals(new TermSearcher(index.reader(), "plain").within("a b", oneWord), found);
    return cached;
  }
}
