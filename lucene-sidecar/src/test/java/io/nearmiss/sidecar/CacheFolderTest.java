package io.nearmiss.sidecar;

import static io.nearmiss.sidecar.Indexes.only;

import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.CacheBudget;
import io.nearmiss.sidecar.internal.cache.Cached;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.store.AlreadyClosedException;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.tests.mockfile.FilterFileSystemProvider;
import org.apache.lucene.tests.mockfile.FilterOutputStream2;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;
import org.apache.lucene.util.Constants;
import org.apache.lucene.util.IOUtils;
import org.junit.After;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.Test;

/** The base class's file system fails a test that leaves a file open. */
@LuceneTestCase.SuppressFileSystems({"ExtrasFS", "WindowsFS"})
public class CacheFolderTest extends LuceneTestCase {
  private static final int TERMS = 10_000;

  /** Room for one section of so many terms, and not for two. */
  private static final int ROOM_FOR_ONE = 250_000;

  private long nanos;
  private final CacheBudget budget = new CacheBudget(0, () -> nanos);
  private final List<DirectoryReader> readers = new ArrayList<>();
  private Path folder;

  @BeforeClass
  public static void useLucenesOwnCodec() {
    Codec.setDefault(TestUtil.getDefaultCodec());
  }

  @Before
  public void nameAFolder() throws IOException {
    folder = createTempDir().resolve("cache");
    budget.setFolder(folder, ROOM_FOR_ONE);
  }

  @After
  public void closingLeavesNothing() throws IOException {
    IOUtils.close(readers);
    assertEquals(0, stats().heapBytes() + stats().fileBytes());
    assertEquals(List.of(), files());
  }

  private SidecarCache.Stats stats() {
    return budget.figures(SidecarCache.Stats::new);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.toList();
    }
  }

  private SegmentTerms newSegment() throws IOException {
    DirectoryReader reader = DirectoryReader.open(Indexes.inMemory(Codec.getDefault(), TERMS));
    readers.add(reader);
    SegmentCache.assign(reader, budget);
    return SegmentTerms.of(only(reader), "name");
  }

  private static boolean isServed(SegmentTerms segment) throws IOException {
    Cached<List<IndexInput>> blocks = segment.await(TermList.SECTION, Deadline.INTERRUPTS);
    if (blocks != null) {
      assertEquals(TermList.expected(segment.terms()), TermList.read(blocks.get()));
      blocks.decRef();
    }
    return blocks != null;
  }

  @Test
  public void whatFitsTheHeapIsNotWritten() throws IOException {
    budget.setCapacity(1 << 24);
    assertTrue(isServed(newSegment()));
    assertEquals(0, stats().fileBytes());
  }

  @Test
  public void whatDoesNotFitTheHeapIsMappedFromAFileWithoutAName() throws IOException {
    budget.setCapacity(1000);
    assertTrue(isServed(newSegment()));
    assertEquals(0, stats().heapBytes());
    assertTrue(stats().fileBytes() > TERMS);
    assertTrue(Constants.WINDOWS || files().isEmpty());
  }

  @Test
  public void whatDoesNotFitTheFolderGoesToTheHeap() throws IOException {
    budget.setCapacity(ROOM_FOR_ONE);
    assertTrue(isServed(newSegment()));
    assertTrue(isServed(newSegment()));
    assertTrue(stats().heapBytes() > 0 && stats().fileBytes() > 0);
    assertFalse(isServed(newSegment()));
  }

  @Test
  public void onlyItsOwnerCanReadAFileWhileItIsWritten() throws IOException {
    assumeFalse("Windows has no such modes", Constants.WINDOWS);
    List<String> modes = new ArrayList<>();
    Deadline looking =
        () -> {
          for (Path file : files()) {
            modes.add(PosixFilePermissions.toString(Files.getPosixFilePermissions(file)));
          }
        };
    DirectoryReader small = DirectoryReader.open(Indexes.inMemory(Codec.getDefault(), 10));
    readers.add(small);
    SegmentCache.assign(small, budget);
    SegmentTerms.of(only(small), "name").acquire(TermList.SECTION, looking).decRef();
    assertEquals(List.of("rw-------"), modes.stream().distinct().toList());
  }

  @Test
  public void anIdleFileIsUnmappedToKeepTheFolderWithinItsBound() throws IOException {
    SegmentTerms idle = newSegment();
    SegmentTerms busy = newSegment();
    IndexInput mapped = idle.await(TermList.SECTION, Deadline.INTERRUPTS).detach().get(0);
    assertFalse(isServed(busy));
    nanos += Duration.ofMinutes(2).toNanos();
    assertTrue(isServed(busy));
    assertTrue(stats().fileBytes() <= ROOM_FOR_ONE);
    expectThrows(AlreadyClosedException.class, () -> mapped.clone().readByte());
  }

  @Test
  public void aFileStaysMappedUntilItsLastSearchEndsEvenIfTheSegmentCloses() throws IOException {
    Cached<List<IndexInput>> blocks = newSegment().await(TermList.SECTION, Deadline.INTERRUPTS);
    budget.clear();
    IOUtils.close(readers);
    assertEquals(TERMS, TermList.read(blocks.get()).size());
    blocks.decRef();
  }

  @Test
  public void namingAFolderDeletesWhatAKilledProcessLeftAndNothingElse() throws IOException {
    Files.createFile(folder.resolve("nearmiss-cache-123.tmp"));
    Path other = Files.createFile(folder.resolve("other.tmp"));
    new SidecarCache(0).setFolder(folder, 1);
    assertEquals(List.of(other), files());
    Files.delete(other);
  }

  @Test
  public void aFullDiskKeepsNothingAndIsTriedAgainAMinuteLater() throws IOException {
    SmallDisk disk = new SmallDisk(folder);
    budget.setFolder(disk.wrapPath(folder), ROOM_FOR_ONE);
    SegmentTerms segment = newSegment();
    assertFalse(isServed(segment));
    assertFalse(isServed(segment));
    assertEquals(1, disk.failures);
    assertEquals(List.of(), files());
    assertEquals(0, stats().fileBytes());
    disk.bytesLeft = Long.MAX_VALUE;
    nanos += Duration.ofSeconds(61).toNanos();
    assertTrue(isServed(segment));
  }

  @Test
  public void aFolderThatIsGoneLeavesTheHeap() throws IOException {
    budget.setCapacity(ROOM_FOR_ONE);
    Files.delete(folder);
    assertTrue(isServed(newSegment()));
    assertEquals(0, stats().fileBytes());
    Files.createDirectory(folder);
  }

  @Test
  public void namingAFolderAgainBringsItBack() throws IOException {
    Files.delete(folder);
    budget.setFolder(folder, ROOM_FOR_ONE);
    assertTrue(isServed(newSegment()));
  }

  private static final class SmallDisk extends FilterFileSystemProvider {
    long bytesLeft = 100_000;
    int failures;

    SmallDisk(Path real) {
      super("small://", real.getFileSystem());
    }

    @Override
    public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
      return new FilterOutputStream2(super.newOutputStream(path, options)) {
        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
          bytesLeft -= length;
          if (bytesLeft < 0) {
            failures++;
            throw new IOException("No space left on device");
          }
          super.write(bytes, offset, length);
        }
      };
    }
  }
}
