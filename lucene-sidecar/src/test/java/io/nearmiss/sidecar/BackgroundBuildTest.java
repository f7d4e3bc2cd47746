package io.nearmiss.sidecar;

import static io.nearmiss.sidecar.Indexes.only;

import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Cached;
import io.nearmiss.sidecar.internal.cache.Recipe;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.store.IndexOutput;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;
import org.apache.lucene.util.IOSupplier;
import org.apache.lucene.util.IOUtils;
import org.junit.After;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.Test;

/** The base class fails a test that leaves a thread running, or a file of the index open. */
public class BackgroundBuildTest extends LuceneTestCase {
  private static final int TOO_MANY_FOR_A_SEARCH = 5000;
  private static final Deadline TIMED = () -> {};

  private final SidecarCache cache = new SidecarCache(1 << 24);
  private final Queue<Runnable> queued = new ArrayDeque<>();
  private Directory directory;
  private DirectoryReader reader;
  private LeafReader leaf;

  @BeforeClass
  public static void useLucenesOwnCodec() {
    Codec.setDefault(TestUtil.getDefaultCodec());
  }

  @Before
  public void open() throws IOException {
    directory = newMockDirectory();
    IndexWriterConfig config = new IndexWriterConfig().setUseCompoundFile(random().nextBoolean());
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      for (int i = 0; i < TOO_MANY_FOR_A_SEARCH; i++) {
        writer.addDocument(Indexes.named("word" + i));
      }
    }
    reader = DirectoryReader.open(directory);
    leaf = only(reader);
    cache.serve(reader);
  }

  @After
  public void closingFreesEverything() throws IOException {
    IOUtils.close(reader, directory);
    SidecarCache.Stats left = cache.stats();
    assertEquals(0, left.heapBytes() + left.fileBytes() + left.pendingBuilds());
  }

  private SegmentTerms terms() throws IOException {
    return SegmentTerms.of(leaf, "name");
  }

  private LeafReader wholeValues() {
    LeafReader values = new WholeValues().with("name").wrap(leaf);
    cache.serve(values);
    return values;
  }

  private void assertComplete(Cached<List<IndexInput>> blocks) throws IOException {
    assertEquals(TermList.expected(leaf.terms("name")), TermList.read(blocks.detach()));
  }

  @Test
  public void searchesOfALargeSegmentAskForOneBuildAndGoOn() throws IOException {
    cache.setExecutor(queued::add);
    assertNull(terms().acquire(TermList.SECTION, Deadline.INTERRUPTS));
    assertNull(terms().acquire(TermList.SECTION, TIMED));
    assertEquals(1, queued.size());
    assertEquals(1, cache.stats().pendingBuilds());
    queued.remove().run();
    assertComplete(terms().acquire(TermList.SECTION, TIMED));
  }

  private Long countedTerms() throws IOException {
    return terms().hint("count", (all, room, until) -> all.size(), Deadline.INTERRUPTS);
  }

  @Test
  public void aHintForALargeSegmentComesFromTheBackground() throws IOException {
    cache.setExecutor(queued::add);
    assertNull(countedTerms());
    queued.remove().run();
    assertEquals(Long.valueOf(TOO_MANY_FOR_A_SEARCH), countedTerms());
  }

  @Test
  public void aSearchDoesWithoutAHintThatNoOtherThreadMayBuild() throws IOException {
    cache.setExecutor(
        build -> {
          throw new SecurityException();
        });
    assertNull(countedTerms());
    assertNull(countedTerms());
    assertEquals(0, cache.stats().builds());
  }

  @Test
  public void aCallerThatWaitsGetsWhatTheCachesOwnThreadHasBuilt() throws IOException {
    assertComplete(terms().await(TermList.SECTION, TIMED));
  }

  @Test
  public void aTimeOutEndsTheWaitButNotTheBuild() throws IOException {
    cache.setExecutor(queued::add);
    Deadline passed =
        () -> {
          throw new IOException("out of time");
        };
    expectThrows(IOException.class, () -> terms().await(TermList.SECTION, passed));
    queued.remove().run();
    assertComplete(terms().acquire(TermList.SECTION, TIMED));
  }

  @Test
  public void aWarmerDoesNotWaitForItsTurnInTheQueue() throws IOException {
    cache.setExecutor(queued::add);
    assertNull(terms().acquire(TermList.SECTION, TIMED));
    assertEquals(1, new SidecarWarmer().with("name", TermList.SECTION).warmAll(reader).ready());
    queued.remove().run();
    assertEquals(1, cache.stats().builds());
  }

  @Test
  public void wholeValuesAreBuiltInTheBackgroundToo() throws IOException {
    cache.setExecutor(queued::add);
    SegmentTerms terms = SegmentTerms.of(wholeValues(), WholeValues.nameOf("name"));
    assertNull(terms.acquire(TermList.SECTION, TIMED));
    cache.clear();
    queued.remove().run();
    assertComplete(terms.acquire(TermList.SECTION, TIMED));
  }

  @Test
  public void closingTheReaderStopsABuildAndWaitsForItsFiles() throws Exception {
    cache.setFolder(createTempDir(), 1 << 24);
    cache.setCapacity(0);
    Endless section = new Endless(new Semaphore(0));
    assertNull(terms().acquire(section, TIMED));
    section.started().acquire();
    reader.close();
    assertEquals(0, cache.stats().pendingBuilds() + cache.stats().fileBytes());
  }

  @Test
  public void aQueuedBuildOfAClosedSegmentDoesNothing() throws IOException {
    cache.setExecutor(queued::add);
    assertNull(terms().acquire(TermList.SECTION, TIMED));
    reader.close();
    queued.remove().run();
    assertEquals(0, cache.stats().builds());
  }

  @Test
  public void aBuildThatTheExecutorRejectsIsAskedForAgain() throws IOException {
    cache.setExecutor(
        build -> {
          throw new RejectedExecutionException();
        });
    assertNull(terms().await(TermList.SECTION, TIMED));
    cache.setExecutor(Runnable::run);
    assertComplete(terms().acquire(TermList.SECTION, TIMED));
  }

  @Test
  public void whereNoThreadMayBeStartedTheNextSearchBuilds() throws IOException {
    cache.setExecutor(
        build -> {
          throw new SecurityException();
        });
    assertNull(terms().acquire(TermList.SECTION, TIMED));
    assertComplete(terms().acquire(TermList.SECTION, TIMED));
  }

  @Test
  public void anInterruptOfABuildOnTheSearchsThreadIsNotLost() throws IOException {
    cache.setExecutor(Runnable::run);
    SegmentTerms values = SegmentTerms.of(wholeValues(), WholeValues.nameOf("name"));
    assertEquals(TOO_MANY_FOR_A_SEARCH, values.terms().size());
    Thread.currentThread().interrupt();
    assertNull(values.acquire(TermList.SECTION, TIMED));
    assertTrue(Thread.interrupted());
  }

  @Test
  public void aSegmentWhoseFilesAWriterHasDeletedIsBuiltByTheNextSearch() throws IOException {
    cache.setExecutor(Runnable::run);
    try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      writer.deleteAll();
    }
    assertNull(terms().acquire(TermList.SECTION, TIMED));
    assertComplete(terms().acquire(TermList.SECTION, TIMED));
  }

  @Test
  public void aSegmentThatOneCacheHadNoRoomForIsBuiltByTheNextThatServesIt() throws IOException {
    new SidecarCache(0).serve(reader);
    assertNull(terms().await(TermList.SECTION, TIMED));
    cache.serve(reader);
    assertComplete(terms().await(TermList.SECTION, TIMED));
  }

  @Test
  public void aBuildThatRanOutOfMemoryIsNotRepeatedByTheNextSearch() throws IOException {
    cache.setExecutor(queued::add);
    Recipe.Builder<String> tooLarge =
        (room, until) -> {
          throw new OutOfMemoryError("as a test");
        };
    IOSupplier<Recipe<String>> recipe = () -> new Recipe<>(tooLarge, tooLarge, 1);
    assertNull(SegmentCache.acquire(leaf.getCoreCacheHelper(), "key", TIMED, false, recipe));
    expectThrows(OutOfMemoryError.class, () -> queued.remove().run());
    assertNull(SegmentCache.acquire(leaf.getCoreCacheHelper(), "key", TIMED, false, recipe));
    assertEquals(0, queued.size());
  }

  /** A section whose build only its deadline ends. */
  private record Endless(Semaphore started) implements Section<IndexInput> {
    @Override
    public String name() {
      return "endless";
    }

    @Override
    public int version() {
      return 1;
    }

    @Override
    public void write(TermBlock terms, IndexOutput out, Deadline deadline) throws IOException {
      started.release();
      while (true) {
        LockSupport.parkNanos(20_000_000);
        deadline.check();
      }
    }

    @Override
    public IndexInput open(IndexInput in, int version) {
      return in;
    }
  }
}
