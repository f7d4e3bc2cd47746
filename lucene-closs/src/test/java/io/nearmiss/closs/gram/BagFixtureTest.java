package io.nearmiss.closs.gram;

import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.TermBlock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.store.OutputStreamIndexOutput;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Searches the block that is kept of each format version. See docs/formats.md to write one. */
class BagFixtureTest {
  private static final Path FIXTURES =
      Path.of(System.getProperty("nearmiss.root"), "lucene-closs/src/test/resources/blocks");
  private static final BagSection CURRENT = BagSection.BIGRAMS;
  private static final List<String> TERMS =
      List.of("a", "anna", "anne", "annie", "banana", "diane", "Zürich", "😀😀😀", "ab".repeat(90));

  /** Puts the kept block of a version into a new segment. */
  private record Kept(int version) implements Section<BagSection.Block> {
    @Override
    public String name() {
      return CURRENT.name();
    }

    @Override
    public void write(TermBlock terms, IndexOutput out, Deadline deadline) throws IOException {
      Path file = FIXTURES.resolve("bigrams-" + version + ".bin");
      if (version == CURRENT.version() && Boolean.getBoolean("nearmiss.writeFixture")) {
        try (var kept =
            new OutputStreamIndexOutput("kept", name(), Files.newOutputStream(file), 512)) {
          CURRENT.write(terms, kept, deadline);
        }
      }
      byte[] block = Files.readAllBytes(file);
      out.writeBytes(block, block.length);
    }

    @Override
    public BagSection.Block open(IndexInput in, int stored) throws IOException {
      return CURRENT.open(in, stored);
    }
  }

  static IntStream versions() {
    return IntStream.rangeClosed(1, CURRENT.version());
  }

  private static Set<BagSearcher.Match> plainScan(String text, int least) {
    QGramBag bag = new QGramBag(text, 2);
    return TERMS.stream()
        .map(term -> new BagSearcher.Match(term, bag.overlap(new QGramBag(term, 2))))
        .filter(match -> match.overlap() >= least)
        .collect(Collectors.toSet());
  }

  @ParameterizedTest
  @MethodSource("versions")
  void aKeptBlockStillEqualsAPlainScan(int version) throws IOException {
    var config = new IndexWriterConfig().setCodec(new SidecarCodec().with("f", new Kept(version)));
    try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
      for (String term : TERMS) {
        writer.addDocument(List.of(new StringField("f", term, Field.Store.NO)));
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        BagSearcher bags = new BagSearcher(reader, "f");
        for (String text : TERMS) {
          for (int least = 1; least <= 5; least++) {
            assertEquals(plainScan(text, least), Set.copyOf(bags.neighborhood(text, least)));
          }
        }
        assertEquals(0, SidecarCache.bytesUsed(reader));
      }
    }
  }
}
