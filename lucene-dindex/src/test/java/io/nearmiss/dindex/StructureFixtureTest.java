package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.Structures;
import io.nearmiss.dindex.internal.search.Way;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.internal.SegmentTerms;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.zip.CRC32;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.store.ByteArrayDataInput;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.StringHelper;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Guards the stored format of the D-index. If a test here fails, see docs/formats.md. */
class StructureFixtureTest {
  private static final int VERSION = DIndexSection.FASTEST.version();
  private static final int LONGEST_QUERY = 1000;

  private static DirectoryReader current;

  @BeforeAll
  static void open() throws IOException {
    if (Boolean.getBoolean("nearmiss.writeFixture")
        && Files.notExists(StructureFixture.path(VERSION))) {
      StructureFixture.create();
    }
    current = DirectoryReader.open(StructureFixture.open(VERSION));
  }

  @AfterAll
  static void close() throws IOException {
    current.close();
  }

  static IntStream versions() {
    return IntStream.rangeClosed(1, VERSION);
  }

  @Test
  void theReleasedFixtureIsNeverRewritten() throws IOException {
    assertThrows(FileAlreadyExistsException.class, StructureFixture::create);
    CRC32 checksum = new CRC32();
    checksum.update(Files.readAllBytes(StructureFixture.path(1)));
    assertEquals(367153910L, checksum.getValue());
  }

  @ParameterizedTest
  @CsvSource({
    "ONE_BYTE, 1-byte symbols;bitmaps;quarters;pieces;gaps between pieces;count splits",
    "ONE_BYTE, prefix tree;6-byte entries;halves alone;no summaries",
    "LONG_TERMS, 8-byte entries;pieces",
    "TWO_BYTES, 2-byte symbols;bitmaps;quarters;pieces;count splits",
    "FOUR_BYTES, 4-byte symbols;bitmaps;quarters;pieces",
    "DNA, 1-byte symbols;q-gram sketches;bitmaps;quarters;pieces;finer cut",
    "WITHOUT_PIECES, count splits",
    "PAPER, 1-byte symbols;ball splits;several levels",
    "PAPER_TWO_BYTES, 2-byte symbols;ball splits",
    "WORDS, words;2-byte symbols;bitmaps;quarters;pieces",
    "BLOCKS, several blocks;quarters"
  })
  void theFixtureHoldsEveryStructure(StructureSample sample, String expected) throws IOException {
    Set<String> held = Structures.of(blocks(sample));
    assertTrue(held.containsAll(List.of(expected.split(";", -1))), "it holds " + held);
    assertEquals(0, SidecarCache.bytesUsed(current));
  }

  @Test
  void theWritersBytesChangeOnlyWithTheVersion() throws IOException {
    Directory rewritten = new ByteBuffersDirectory();
    try (IndexWriter writer = StructureFixture.newWriter(rewritten)) {
      writer.addIndexes((CodecReader) segment(current));
    }
    int compared = 0;
    for (String file : current.directory().listAll()) {
      if (file.endsWith(".nmd") || file.endsWith(".nmm")) {
        assertArrayEquals(
            lastingBytes(current.directory(), file),
            lastingBytes(rewritten, file),
            file + " has changed: undo that, or raise the version as docs/formats.md says");
        compared++;
      }
    }
    assertEquals(2 * StructureSample.values().length, compared);
  }

  @ParameterizedTest
  @EnumSource
  void everyWayThatAStoredBlockHasMissesNothing(StructureSample sample) throws IOException {
    Random random = RandomText.seeded(1);
    List<Neighbor> terms = terms(current, sample);
    Set<Way> tried = EnumSet.noneOf(Way.class);
    Set<Way> held = EnumSet.of(Way.BUCKETS);
    for (Block block : blocks(sample)) {
      Set<String> structures = Structures.of(List.of(block));
      for (Way way : Way.values()) {
        if (structures.contains(way.name().toLowerCase(Locale.ROOT))) {
          held.add(way);
        }
        for (int round = 0; round < 100; round++) {
          Question question = Question.near(terms, sample, random);
          if (way.check(block, question.text, question.edits, question.plain) > 0) {
            tried.add(way);
          }
        }
      }
    }
    assertEquals(held, tried);
  }

  @ParameterizedTest
  @MethodSource("versions")
  void searchesOfEveryVersionEqualAPlainScan(int version) throws IOException {
    Random random = RandomText.seeded(2);
    try (DirectoryReader reader = DirectoryReader.open(StructureFixture.open(version))) {
      segment(reader).checkIntegrity();
      for (StructureSample sample : StructureSample.values()) {
        if (version == 1 && sample == StructureSample.LONG_TERMS) {
          continue;
        }
        List<Neighbor> terms = terms(reader, sample);
        TermSearcher searcher = new TermSearcher(reader, sample.name());
        for (int round = 0; round < 12; round++) {
          Question question = Question.near(terms, sample, random);
          List<Neighbor> all = question.scan(terms);
          Tolerance any = Tolerance.ANY.measuredBy(question.plain.product());
          Tolerance radius = Tolerance.radius(question.edits).measuredBy(question.plain.product());
          assertEquals(
              all.stream().filter(near -> near.distance() <= question.edits).toList(),
              searcher.within(question.text, radius));
          assertEquals(all.subList(0, 5), searcher.nearest(question.text, 5, any));
          if (!question.plain.words()) {
            assertEquals(
                question.scanPrefixes(terms), searcher.within(question.text, radius.asPrefix()));
          }
        }
      }
      assertTrue(version < VERSION || SidecarCache.bytesUsed(reader) == 0);
    }
  }

  private record Question(String text, int edits, PlainDistance plain) {
    static Question near(List<Neighbor> terms, StructureSample sample, Random random) {
      String term = terms.get(random.nextInt(terms.size())).term();
      if (term.isEmpty() || term.length() > LONGEST_QUERY) {
        return near(terms, sample, random);
      }
      int edits = random.nextInt(3 + Math.min(21, term.length() / 5));
      String text = new RandomText(random, term.codePoints().toArray()).edit(term, edits);
      boolean words = sample == StructureSample.WORDS;
      return new Question(text, edits, PlainDistance.unit(random.nextBoolean(), words));
    }

    List<Neighbor> scanPrefixes(List<Neighbor> terms) {
      return terms.stream()
          .map(
              each ->
                  new Neighbor(each.term(), plain.toNearestPrefix(text, each.term()), each.count()))
          .filter(near -> near.distance() <= edits)
          .sorted()
          .toList();
    }

    List<Neighbor> scan(List<Neighbor> terms) {
      return terms.stream()
          .map(each -> new Neighbor(each.term(), plain.between(text, each.term()), each.count()))
          .sorted()
          .toList();
    }
  }

  private static LeafReader segment(DirectoryReader reader) {
    return reader.leaves().get(0).reader();
  }

  private static List<Block> blocks(StructureSample sample) throws IOException {
    SegmentTerms terms = SegmentTerms.of(segment(current), sample.name());
    return terms.await(sample.section, Deadline.INTERRUPTS).detach().stream()
        .map(Block.class::cast)
        .toList();
  }

  /** A field's terms and counts, from Lucene's own dictionary. */
  private static List<Neighbor> terms(DirectoryReader reader, StructureSample sample)
      throws IOException {
    List<Neighbor> terms = new ArrayList<>();
    TermsEnum dictionary = segment(reader).terms(sample.name()).iterator();
    while (dictionary.next() != null) {
      terms.add(new Neighbor(dictionary.term().utf8ToString(), 0, dictionary.docFreq()));
    }
    return terms;
  }

  /** A file without what differs between runs: the segment's id, and the stock format's name. */
  private static byte[] lastingBytes(Directory directory, String file) throws IOException {
    byte[] bytes = StructureFixture.read(directory, file);
    ByteArrayDataInput in = new ByteArrayDataInput(bytes);
    CodecUtil.checkHeader(in, file.endsWith(".nmm") ? "NearMissMeta" : "NearMissData", 1, 1);
    in.skipBytes(StringHelper.ID_LENGTH);
    in.skipBytes(in.readByte());
    if (file.endsWith(".nmm")) {
      in.readString();
    }
    return Arrays.copyOfRange(bytes, in.getPosition(), bytes.length - CodecUtil.footerLength());
  }
}
