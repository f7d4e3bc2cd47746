package io.nearmiss.sidecar;

import io.nearmiss.sidecar.internal.format.SidecarWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.tests.store.MockDirectoryWrapper;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;
import org.junit.BeforeClass;
import org.junit.Test;

/**
 * MockDirectoryWrapper also checks, when it closes, that no file is left open and the index is
 * sound.
 */
@LuceneTestCase.SuppressFileSystems("ExtrasFS")
public class FailingDiskTest extends LuceneTestCase {
  private interface Run {
    void write(Path target, UnaryOperator<Directory> disk) throws IOException;
  }

  /** The base class picks a random default, and puts the real one back afterwards. */
  @BeforeClass
  public static void useLucenesOwnCodec() {
    Codec.setDefault(TestUtil.getDefaultCodec());
  }

  private static MockDirectoryWrapper mock(Directory directory) {
    MockDirectoryWrapper mock = new MockDirectoryWrapper(random(), directory);
    mock.setThrottling(MockDirectoryWrapper.Throttling.NEVER);
    mock.setUseSlowOpenClosers(false);
    return mock;
  }

  private static IndexWriterConfig config() {
    return new IndexWriterConfig()
        .setCodec(Indexes.CODEC.withTermsPerBlock(8))
        .setMergeScheduler(new SerialMergeScheduler())
        .setCommitOnClose(false);
  }

  private static void flushTwiceAndMerge(IndexWriter writer) throws IOException {
    for (int i = 0; i < 40; i++) {
      writer.addDocument(Indexes.named("word" + i));
      if (i == 19) {
        writer.flush();
      }
    }
    writer.forceMerge(1);
  }

  /** Gives the run more and more room, in the same target, until it succeeds. */
  private static void assertAllOrNothing(Run run) throws IOException {
    Path target = createTempDir().resolve("target");
    int failures = 0;
    for (long room = 1; !Files.exists(target); room += 200 + random().nextInt(300)) {
      long limit = room;
      try {
        run.write(
            target,
            directory -> {
              MockDirectoryWrapper disk = mock(directory);
              disk.setMaxSizeInBytes(limit);
              disk.setCheckIndexOnClose(false);
              return disk;
            });
      } catch (IOException e) {
        assertTrue(e.toString(), e.getMessage().contains("disk full"));
        assertFalse(Files.exists(target));
        failures++;
      }
    }
    assertTrue(failures > 5);
    try (ExistingIndex index = ExistingIndex.open(target)) {
      index.verify();
      assertEquals(40, index.reader().numDocs());
    }
  }

  @Test
  public void aFullDiskDuringIndexingLeavesNothing() throws IOException {
    assertAllOrNothing(
        (target, disk) ->
            NewIndex.write(target, config(), disk, FailingDiskTest::flushTwiceAndMerge));
  }

  @Test
  public void aFullDiskDuringACopyLeavesNothingAndTheSourceUnchanged() throws IOException {
    Path source = createTempDir();
    Indexes.fill(FSDirectory.open(source), Indexes.CODEC, 20).close();
    Indexes.fill(FSDirectory.open(source), Indexes.CODEC, 20).close();
    Map<String, String> before = Indexes.contents(source);
    try (ExistingIndex index = ExistingIndex.open(source)) {
      assertAllOrNothing(IndexCopy.of(index).withStoredValues("name", "whole")::writeTo);
    }
    assertEquals(before, Indexes.contents(source));
  }

  @Test
  public void aFailureAtAnyPointOfWritingASidecarKeepsTheLastCommit() throws IOException {
    int failures = 0;
    for (int failAt = 0; ; failAt += 1 + failAt / 3 + random().nextInt(25)) {
      try (MockDirectoryWrapper disk = mock(new ByteBuffersDirectory())) {
        Indexes.fill(disk, Indexes.CODEC, 5);
        FailInSidecar failure = new FailInSidecar(failAt);
        disk.failOn(failure);
        try (IndexWriter writer = new IndexWriter(disk, config())) {
          flushTwiceAndMerge(writer);
        } catch (IOException e) {
          failures++;
        }
        if (failure.left >= 0) {
          break;
        }
        try (DirectoryReader reader = DirectoryReader.open(disk)) {
          assertEquals(5, TermList.read(Indexes.only(reader), "name").size());
        }
      }
    }
    assertTrue(failures > 5);
  }

  private static final class FailInSidecar extends MockDirectoryWrapper.Failure {
    int left;

    FailInSidecar(int left) {
      this.left = left;
    }

    @Override
    public void eval(MockDirectoryWrapper directory) throws IOException {
      if (callStackContains(SidecarWriter.class) && left-- == 0) {
        throw new IOException("the disk failed");
      }
    }
  }
}
