package io.nearmiss.sidecar;

import static io.nearmiss.sidecar.Indexes.CODEC;
import static io.nearmiss.sidecar.Indexes.named;
import static io.nearmiss.sidecar.Indexes.only;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.format.SidecarTerms;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReaderContext;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.tests.util.TestUtil;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SidecarCodecTest {
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void sectionsFollowTheDictionaryThroughFlushesDeletionsAndMerges(boolean compound)
      throws IOException {
    Random random = new Random(1);
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(CODEC.withTermsPerBlock(7))
            .setUseCompoundFile(compound)
            .setMergeScheduler(new SerialMergeScheduler());
    try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
      for (int round = 0; round < 20; round++) {
        for (int i = 0; i < 30; i++) {
          writer.addDocument(named("wörd" + random.nextInt(200)));
        }
        writer.deleteDocuments(new Term("name", "wörd" + random.nextInt(200)));
        if (round % 7 == 6) {
          writer.forceMerge(1);
        }
        try (DirectoryReader reader = DirectoryReader.open(writer)) {
          for (LeafReaderContext leaf : reader.leaves()) {
            List<String> expected = TermList.expected(leaf.reader().terms("name"));
            assertEquals(expected, TermList.read(leaf.reader(), "name"));
            assertEquals((expected.size() + 6) / 7, TermList.blocks(leaf.reader(), "name").size());
          }
          assertEquals(0, SidecarCache.bytesUsed(reader));
        }
      }
    }
  }

  @Test
  void aMergeMayDropEveryTermOfTheField() throws IOException {
    try (IndexWriter writer =
        new IndexWriter(Indexes.inMemory(CODEC, 1), new IndexWriterConfig().setCodec(CODEC))) {
      writer.addDocument(List.of(new StringField("id", "1", Field.Store.NO)));
      writer.addDocument(named("word0"));
      writer.commit();
      writer.deleteDocuments(new Term("name", "word0"));
      writer.forceMerge(1);
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        assertEquals(null, SegmentTerms.of(only(reader), "name"));
        only(reader).checkIntegrity();
      }
    }
  }

  @Test
  void binaryTermsAreLeftOutOfSections() throws IOException {
    try (IndexWriter writer =
        new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig().setCodec(CODEC))) {
      BytesRef binary = new BytesRef(new byte[] {'a', (byte) 0xC3});
      writer.addDocument(List.of(new StringField("name", binary, Field.Store.NO)));
      writer.addDocument(named("\uFFFD"));
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        assertEquals(List.of("\uFFFD 1 1"), TermList.read(only(reader), "name"));
      }
    }
  }

  @Test
  void theApplicationsChoiceOfFormatIsKeptUnderTheSidecar() throws IOException {
    Codec own = TestUtil.alwaysPostingsFormat(PostingsFormat.forName("Direct"));
    Codec codec = new SidecarCodec(own).with("name", TermList.SECTION);
    try (DirectoryReader reader = DirectoryReader.open(Indexes.inMemory(codec, 3))) {
      SidecarTerms terms = assertInstanceOf(SidecarTerms.class, only(reader).terms("name"));
      assertEquals("Direct", terms.stockFormat());
      assertEquals(3, TermList.read(only(reader), "name").size());
    }
  }

  @Test
  void wrappingOurOwnCodecAddsToItsSections() throws IOException {
    Codec codec = new SidecarCodec(CODEC).with("name", new TermList("other", 1));
    try (DirectoryReader reader = DirectoryReader.open(Indexes.inMemory(codec, 3))) {
      assertEquals(
          Set.of("list", "other"), SidecarTerms.sectionsOf(only(reader).terms("name")).keySet());
    }
  }

  @Test
  void aSidecarIsFoundBehindAnExitableReaderWhoseClockItObeys() throws IOException {
    AtomicBoolean late = new AtomicBoolean();
    try (DirectoryReader reader =
        ExitableDirectoryReader.wrap(DirectoryReader.open(Indexes.inMemory(CODEC, 9)), late::get)) {
      SegmentTerms terms = SegmentTerms.of(only(reader), "name");
      assertEquals(9, TermList.read(only(reader), "name").size());
      assertEquals(0, SidecarCache.bytesUsed(reader));
      assertFalse(terms.isDirect());
      late.set(true);
      assertThrows(ExitableDirectoryReader.ExitingReaderException.class, terms.deadline()::check);
    }
  }

  @Test
  void threadsReadOneSidecarThroughTheirOwnClones(@TempDir Path temp) throws IOException {
    try (Directory directory = Indexes.fill(new NIOFSDirectory(temp), CODEC, 5000);
        DirectoryReader reader = DirectoryReader.open(directory)) {
      List<String> expected = TermList.expected(only(reader).terms("name"));
      IntStream.range(0, 40)
          .parallel()
          .forEach(
              i ->
                  assertEquals(
                      expected, assertDoesNotThrow(() -> TermList.read(only(reader), "name"))));
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3})
  void aSectionOfAVersionThatIsNotReadCountsAsAbsentAndAMergeRenewsIt(int stored)
      throws IOException {
    TermList current = new TermList("list", 2);
    Directory directory =
        Indexes.inMemory(new SidecarCodec().with("name", new TermList("list", stored)), 3);
    IndexWriterConfig config =
        new IndexWriterConfig().setCodec(new SidecarCodec().with("name", current));
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      assertTrue(bytesBuiltInMemory(writer, current) > 0);
      writer.addDocument(named("another"));
      writer.forceMerge(1);
      assertEquals(0, bytesBuiltInMemory(writer, current));
    }
  }

  private static long bytesBuiltInMemory(IndexWriter writer, TermList section) throws IOException {
    try (DirectoryReader reader = DirectoryReader.open(writer)) {
      SegmentTerms terms = SegmentTerms.of(only(reader), "name");
      assertEquals(1, terms.acquire(section, terms.deadline()).detach().size());
      return SidecarCache.bytesUsed(reader);
    }
  }
}
