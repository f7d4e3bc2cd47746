package io.nearmiss.sidecar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.CodecUtil;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExistingIndexTest {
  /** Where a commit has its writer's major, minor and bug-fix numbers. */
  private static final int WRITER = CodecUtil.indexHeaderLength("segments", "1");

  @TempDir Path path;
  @TempDir Path elsewhere;

  private void index(Codec codec) throws IOException {
    Indexes.fill(FSDirectory.open(path), codec, 5).close();
  }

  /** Edits a file and makes its checksum right again. */
  private void forge(String file, Consumer<byte[]> edit) throws IOException {
    byte[] bytes = Files.readAllBytes(path.resolve(file));
    edit.accept(bytes);
    CRC32 checksum = new CRC32();
    checksum.update(bytes, 0, bytes.length - Long.BYTES);
    ByteBuffer.wrap(bytes).putLong(bytes.length - Long.BYTES, checksum.getValue());
    Files.write(path.resolve(file), bytes);
  }

  private void assertRefused(String expected) {
    String message =
        assertThrows(IllegalArgumentException.class, () -> ExistingIndex.open(path)).getMessage();
    assertTrue(message.contains(expected), message);
  }

  @Test
  void aMissingDirectoryIsNotCreated() {
    assertRefused("holds no Lucene index");
    path = path.resolve("missing");
    assertRefused("is not a directory");
    assertFalse(Files.exists(path));
  }

  @Test
  void anInterruptedRunIsNamedAsSuch() throws IOException {
    Files.createDirectory(path.resolve(".nearmiss-unfinished"));
    assertRefused("unfinished index");
  }

  @Test
  void aNewerLuceneIsNamed() throws IOException {
    index(Codec.getDefault());
    forge(
        "segments_1",
        bytes -> {
          bytes[CodecUtil.headerLength("segments") - 1] = 99;
          bytes[WRITER] = 42;
        });
    assertRefused("written by Lucene 42.");
  }

  @Test
  void anIndexThatIsTooOldIsToBeIndexedAgain() throws IOException {
    index(Codec.getDefault());
    forge("segments_1", bytes -> bytes[CodecUtil.headerLength("segments") - 1] = 3);
    assertRefused("is too old for Lucene " + Version.LATEST);
  }

  @Test
  void anotherProductsCodecIsNamed() throws IOException {
    index(new FilterCodec("Acme7", Codec.getDefault()) {});
    assertRefused("needs the format Acme7 of another product");
  }

  @Test
  void sidecarFilesOfANewerVersionCountAsAbsentAndACopyRenewsThem() throws IOException {
    index(Indexes.CODEC);
    Files.writeString(path.resolve("_0_NearMiss_0.nmd"), "a layout that is yet to be invented");
    forge("_0_NearMiss_0.nmm", bytes -> bytes[CodecUtil.headerLength("NearMissMeta") - 1]++);
    try (ExistingIndex index = ExistingIndex.open(path)) {
      LeafReader segment = Indexes.only(index.reader());
      segment.checkIntegrity();
      assertEquals(TermList.expected(segment.terms("name")), TermList.read(segment, "name"));
      assertEquals(List.of(), index.describe().fields().get(0).sidecars());
      IndexCopy.of(index).withSection("name", TermList.SECTION).writeTo(elsewhere);
    }
    try (ExistingIndex copy = ExistingIndex.open(elsewhere)) {
      assertEquals(5, TermList.read(Indexes.only(copy.reader()), "name").size());
      assertEquals(0, SidecarCache.bytesUsed(copy.reader()));
    }
  }

  @Test
  void aDamagedCommitIsNotTakenForANewOne() throws IOException {
    index(Codec.getDefault());
    byte[] bytes = Files.readAllBytes(path.resolve("segments_1"));
    bytes[CodecUtil.headerLength("segments") - 1] = 99;
    Files.write(path.resolve("segments_1"), bytes);
    assertThrows(CorruptIndexException.class, () -> ExistingIndex.open(path));
  }

  @Test
  void anOlderLucenesIndexIsCopiedOnlyAsAnUpgrade() throws IOException {
    index(Codec.getDefault());
    forge("segments_1", bytes -> bytes[WRITER + 1]--);
    try (ExistingIndex index = ExistingIndex.open(path)) {
      IndexCopy copy = IndexCopy.of(index);
      assertThrows(IndexCopy.UpgradeNeededException.class, () -> copy.writeTo(elsewhere));
      assertEquals(5, copy.upgrading().writeTo(elsewhere).documents());
    }
  }

  @Test
  void theSummaryShowsWhichSegmentsHaveSidecars() throws IOException {
    index(Indexes.CODEC);
    index(Codec.getDefault());
    try (ExistingIndex index = ExistingIndex.open(path)) {
      var sidecar = new IndexSummary.Sidecar("list", 1, 1, 5L * "_word0 1 0".length());
      var name = new IndexSummary.Field("name", List.of("terms"), true, 2, List.of(sidecar));
      assertEquals(
          new IndexSummary(Version.LATEST.toString(), 2, 10, 0, List.of(name)), index.describe());
    }
  }
}
