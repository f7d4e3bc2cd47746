package io.nearmiss.closs.match;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.internal.candidates.RowPart;
import io.nearmiss.sidecar.Deadline;
import io.nearmiss.sidecar.ExistingIndex;
import io.nearmiss.sidecar.IndexCopy;
import io.nearmiss.sidecar.Section;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.TermBlock;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.codecs.perfield.PerFieldPostingsFormat;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.store.ByteBuffersDataOutput;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.ByteBuffersIndexOutput;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.store.IOContext;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Guards the stored format. If a test here fails, see docs/formats.md. */
class MatchSectionTest {
  private static final List<String> VALUES =
      List.of(
          "O'Brien, José",
          "STRAẞE 12b",
          "Ann Lee",
          "Ann Lee",
          "李小龙 (actor)",
          "𝒜 мой",
          "--",
          "C# 1,5");

  /** The section, showing each block that it writes. */
  private record Watched(Consumer<byte[]> watcher) implements Section<List<RowPart>> {
    @Override
    public String name() {
      return MatchSection.INSTANCE.name();
    }

    @Override
    public int version() {
      return MatchSection.INSTANCE.version();
    }

    @Override
    public void write(TermBlock terms, IndexOutput out, Deadline deadline) throws IOException {
      ByteBuffersDataOutput bytes = new ByteBuffersDataOutput();
      MatchSection.INSTANCE.write(terms, new ByteBuffersIndexOutput(bytes, "", ""), deadline);
      watcher.accept(bytes.toArrayCopy());
      bytes.copyTo(out);
    }

    @Override
    public List<RowPart> open(IndexInput in, int version) throws IOException {
      return MatchSection.INSTANCE.open(in, version);
    }
  }

  private static Directory index(Section<?> section) throws IOException {
    Directory directory = new ByteBuffersDirectory();
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(new SidecarCodec().with("f", section))
            .setUseCompoundFile(false);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (String value : VALUES) {
        writer.addDocument(List.of(new StringField("f", value, Field.Store.NO)));
      }
    }
    return directory;
  }

  @Test
  void theWritersBytesChangeOnlyWithTheVersion() throws IOException {
    CRC32 checksum = new CRC32();
    index(new Watched(checksum::update)).close();
    assertEquals(
        "version 5: 3949217438",
        "version " + MatchSection.INSTANCE.version() + ": " + checksum.getValue());
  }

  @Test
  void theFormatThatSolrNamesWritesTheSectionAndACopyCanDropIt(@TempDir Path dir)
      throws IOException {

    Codec named =
        new FilterCodec(Codec.getDefault().getName(), Codec.getDefault()) {
          @Override
          public PostingsFormat postingsFormat() {
            return new PerFieldPostingsFormat() {
              @Override
              public PostingsFormat getPostingsFormatForField(String field) {
                return PostingsFormat.forName("NearMissMatch");
              }
            };
          }
        };
    try (Directory directory = FSDirectory.open(dir.resolve("index"));
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig().setCodec(named))) {
      writer.addDocument(List.of(new StringField("f", "Ann Lee", Field.Store.NO)));
    }
    try (ExistingIndex index = ExistingIndex.open(dir.resolve("index"))) {
      assertEquals(0, cachedByAMatch(index));
      IndexCopy.of(index).withoutSidecars().writeTo(dir.resolve("copy"));
    }
    try (ExistingIndex copy = ExistingIndex.open(dir.resolve("copy"))) {
      assertTrue(cachedByAMatch(copy) > 0);
    }
  }

  private static long cachedByAMatch(ExistingIndex index) throws IOException {
    assertEquals(
        "Ann Lee", new MatchSearcher(index.reader(), "f").best("Lee, A", 1).get(0).value());
    return SegmentCache.bytesUsed(index.reader());
  }

  @Test
  void damageIsCalledDamageOrGoesUnnoticed() throws IOException {
    Random random = new Random(1);
    int noticed = 0;
    for (int round = 0; round < 300; round++) {
      try (Directory directory = index(MatchSection.INSTANCE)) {
        damage(directory, random);
        try (DirectoryReader reader = DirectoryReader.open(directory)) {
          MatchSearcher searcher = new MatchSearcher(reader, "f");
          for (String value : VALUES) {
            searcher.best(value, 3);
          }
        } catch (CorruptIndexException e) {
          noticed++;
        }
      }
    }
    assertTrue(noticed > 30, noticed + " noticed");
  }

  private static void damage(Directory directory, Random random) throws IOException {
    for (String name : directory.listAll()) {
      if (name.endsWith(".nmd")) {
        byte[] bytes = new byte[(int) directory.fileLength(name)];
        try (IndexInput in = directory.openInput(name, IOContext.DEFAULT)) {
          in.readBytes(bytes, 0, bytes.length);
        }
        bytes[random.nextInt(bytes.length)] ^= (byte) (1 + random.nextInt(255));
        directory.deleteFile(name);
        try (IndexOutput out = directory.createOutput(name, IOContext.DEFAULT)) {
          out.writeBytes(bytes, bytes.length);
        }
      }
    }
  }
}
