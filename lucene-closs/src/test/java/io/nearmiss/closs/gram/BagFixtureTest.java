package io.nearmiss.closs.gram;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.TermBlock;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.zip.CRC32;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.ByteBuffersDataInput;
import org.apache.lucene.store.ByteBuffersIndexInput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Guards the stored format of the bags. If a test here fails, see docs/formats.md. */
class BagFixtureTest {
  private static final int VERSION = BagSection.BIGRAMS.version();

  /** Puts the kept block of a version into a new segment. */
  private record Kept(BagSample sample, int version) implements Section<BagSection.Block> {
    @Override
    public String name() {
      return BagSection.of(sample.q).name();
    }

    @Override
    public void write(TermBlock terms, IndexOutput out, Deadline deadline) throws IOException {
      byte[] block = sample.kept(version);
      out.writeBytes(block, block.length);
    }

    @Override
    public BagSection.Block open(IndexInput in, int stored) throws IOException {
      return BagSection.of(sample.q).open(in, stored);
    }
  }

  @BeforeAll
  static void writeMissingFixturesOnRequest() throws IOException {
    for (BagSample sample : BagSample.values()) {
      if (Boolean.getBoolean("nearmiss.writeFixture") && Files.notExists(sample.path(VERSION))) {
        sample.keep();
      }
    }
  }

  @Test
  void theReleasedFixturesAreNeverRewritten() throws IOException {
    CRC32 checksum = new CRC32();
    for (BagSample sample : BagSample.values()) {
      checksum.update(sample.kept(1));
    }
    assertEquals(1433023426L, checksum.getValue());
  }

  @Test
  void aFixtureHoldsSeveralParts() throws IOException {
    var bytes = new ByteBuffersDataInput(List.of(ByteBuffer.wrap(BagSample.PARTS.kept(VERSION))));
    IndexInput in = new ByteBuffersIndexInput(bytes, "kept");
    assertEquals(2, BagSection.of(BagSample.PARTS.q).open(in, VERSION).parts.size());
  }

  @ParameterizedTest
  @EnumSource
  void theWritersBytesChangeOnlyWithTheVersion(BagSample sample) throws IOException {
    assertArrayEquals(
        sample.kept(VERSION),
        sample.written(),
        "the block has changed: undo that, or raise the version as docs/formats.md says");
  }

  @ParameterizedTest
  @EnumSource
  void searchesOfEveryVersionEqualAPlainScan(BagSample sample) throws IOException {
    List<String> terms = sample.terms();
    for (int version = 1; version <= VERSION; version++) {
      try (DirectoryReader reader = DirectoryReader.open(sample.index(new Kept(sample, version)))) {
        BagSearcher bags = new BagSearcher(reader, BagSample.FIELD, sample.q);
        for (int i = 0; i < terms.size(); i += i < BagSample.WORDS.size() ? 1 : 110) {
          String text = terms.get(i);
          QGramBag bag = new QGramBag(text, sample.q);
          List<BagSearcher.Match> all =
              terms.stream()
                  .map(t -> new BagSearcher.Match(t, bag.overlap(new QGramBag(t, sample.q))))
                  .toList();
          for (int least : new int[] {1, 2, 3, 4, 5, 300}) {
            assertEquals(
                all.stream().filter(match -> match.overlap() >= least).collect(Collectors.toSet()),
                Set.copyOf(bags.neighborhood(text, least)));
          }
        }
        if (version == VERSION) {
          assertEquals(0, SidecarCache.bytesUsed(reader));
        }
      }
    }
  }
}
