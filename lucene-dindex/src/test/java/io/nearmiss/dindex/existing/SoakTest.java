package io.nearmiss.dindex.existing;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.SidecarWarmer;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.tests.store.MockDirectoryWrapper;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;
import org.junit.Test;

/** {@code -Dtests.multiplier=N} makes it N times as long. */
public class SoakTest extends LuceneTestCase {
  private static final int ROUNDS = 15 * RANDOM_MULTIPLIER;
  private static final int UPDATES_PER_SEARCH = 12;

  private final SidecarWarmer warmer = new SidecarWarmer().with("name", DIndexSection.FASTEST);

  @Test
  public void searchesStayExactAndNothingLeaksWhileCodecsTakeTurnsWriting() throws Exception {
    long bytesBefore = SidecarCache.bytesUsed();
    int segmentsBefore = SidecarCache.segmentCount();
    Codec stock = TestUtil.getDefaultCodec();
    Codec ours = new SidecarCodec(stock).with("name", DIndexSection.FASTEST).withTermsPerBlock(90);
    // On closing, the mock fails for a file that is still open or that no commit refers to.
    try (MockDirectoryWrapper directory =
        new MockDirectoryWrapper(random(), new NIOFSDirectory(createTempDir()))) {
      directory.setThrottling(MockDirectoryWrapper.Throttling.NEVER);
      directory.setUseSlowOpenClosers(false);
      directory.setAssertNoUnrefencedFilesOnClose(true);
      for (Codec codec : List.of(ours, stock, ours)) {
        soak(directory, codec);
      }
    }
    assertEquals(bytesBefore, SidecarCache.bytesUsed());
    assertEquals(segmentsBefore, SidecarCache.segmentCount());
  }

  private void soak(Directory directory, Codec codec) throws Exception {
    WholeValues values = new WholeValues().with(PlainScan.TRUTH);
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(codec)
            .setMergePolicy(newLogMergePolicy(random().nextBoolean(), 3))
            .setMergedSegmentWarmer(segment -> warmer.warm(values.wrap(segment)));
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try (IndexWriter writer = new IndexWriter(directory, config);
        SearcherManager manager =
            new SearcherManager(values.wrap(DirectoryReader.open(writer)), warmer)) {
      // Each search lets a few more updates through, so that both go on for the whole time.
      Semaphore updates = new Semaphore(0);
      CountDownLatch searching = new CountDownLatch(2);
      List<Callable<Void>> tasks = new ArrayList<>();
      for (int i = 0; i < 2; i++) {
        Random forUpdates = new Random(random().nextLong());
        Random forSearches = new Random(random().nextLong());
        tasks.add(
            () -> {
              while (searching.getCount() > 0) {
                if (updates.tryAcquire(10, TimeUnit.MILLISECONDS)) {
                  update(writer, forUpdates);
                }
              }
              return null;
            });
        tasks.add(
            () -> {
              try {
                for (int round = 0; round < ROUNDS; round++) {
                  updates.release(UPDATES_PER_SEARCH);
                  search(manager, forSearches);
                }
                return null;
              } finally {
                searching.countDown();
              }
            });
      }
      for (Future<Void> task : threads.invokeAll(tasks)) {
        task.get();
      }
      assertTrue(writer.getDocStats().numDocs > 0);
    } finally {
      threads.shutdown();
      assertTrue(threads.awaitTermination(1, TimeUnit.MINUTES));
    }
  }

  private static void update(IndexWriter writer, Random random) throws IOException {
    Term id = new Term("id", "" + random.nextInt(300));
    if (random.nextInt(8) == 0) {
      writer.deleteDocuments(id);
      return;
    }
    String value = PlainScan.randomText(random);
    writer.updateDocument(
        id,
        List.of(
            new StringField("id", id.text(), Field.Store.NO),
            new StringField("name", value, Field.Store.NO),
            new StoredField(PlainScan.TRUTH, value)));
  }

  private static void search(SearcherManager manager, Random random) throws IOException {
    manager.maybeRefresh();
    IndexSearcher searcher = manager.acquire();
    try {
      PlainScan scan = new PlainScan(searcher.getIndexReader());
      for (String field : List.of("name", PlainScan.TRUTH)) {
        scan.check(field, PlainScan.randomText(random), random.nextInt(5), 1 + random.nextInt(6));
      }
    } finally {
      manager.release(searcher);
    }
  }
}
