package io.nearmiss.sidecar;

import static io.nearmiss.sidecar.Indexes.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.sidecar.internal.SegmentTerms;
import io.nearmiss.sidecar.internal.cache.Reservation;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.SearcherManager;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOFunction;
import org.apache.lucene.util.ThreadInterruptedException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class SidecarCacheTest {
  private final long budget = SidecarCache.budget();
  private final long usedBefore = SidecarCache.bytesUsed();
  private final int segmentsBefore = SidecarCache.segmentCount();
  private DirectoryReader reader;
  private LeafReader leaf;

  private static DirectoryReader stockIndex() throws IOException {
    return DirectoryReader.open(Indexes.inMemory(Codec.getDefault(), 1000));
  }

  @BeforeEach
  void open() throws IOException {
    reader = stockIndex();
    leaf = only(reader);
  }

  @AfterEach
  void closingFreesEverything() throws IOException {
    reader.close();
    SidecarCache.setBudget(budget);
    assertEquals(usedBefore, SidecarCache.bytesUsed());
    assertEquals(segmentsBefore, SidecarCache.segmentCount());
  }

  private Object openDuring(Deadline deadline) throws IOException {
    return TermList.blocks(SegmentTerms.of(leaf, "name"), TermList.SECTION, deadline);
  }

  @Test
  void aStockSegmentIsBuiltOnceAndItsMemoryReported() throws IOException {
    assertEquals(TermList.expected(leaf.terms("name")), TermList.read(leaf, "name"));
    assertSame(TermList.blocks(leaf, "name"), TermList.blocks(leaf, "name"));
    assertTrue(SidecarCache.bytesUsed(reader) >= TermList.blocks(leaf, "name").get(0).length());
  }

  @Test
  void aSegmentThatDoesNotFitHoldsNothingUntilThereIsRoom() throws IOException {
    SidecarCache.setBudget(usedBefore + 5000);
    assertNull(TermList.blocks(leaf, "name"));
    assertEquals(usedBefore, SidecarCache.bytesUsed());
    SidecarCache.setBudget(budget);
    assertNotNull(TermList.blocks(leaf, "name"));
  }

  @Test
  void aBuildThatOutgrowsTheBudgetIsNotRepeatedByEveryQuery() throws IOException {
    SidecarCache.setBudget(usedBefore + 1000);
    IndexReader.CacheHelper core = leaf.getCoreCacheHelper();
    int[] builds = {0};
    for (int query = 0; query < 5; query++) {
      SegmentCache.get(
          core,
          "key",
          String.class,
          Deadline.INTERRUPTS,
          room -> ++builds[0] > 0 && room.resize(1001) ? "" : null);
    }
    assertEquals(1, builds[0]);
  }

  @Test
  void roomThatAnotherBuildHeldIsUsedOnceItIsBack() throws IOException {
    SidecarCache.setBudget(usedBefore + 1000);
    IndexReader.CacheHelper core = leaf.getCoreCacheHelper();
    IOFunction<Reservation, String> large = room -> room.resize(950) ? "built" : null;
    SegmentCache.get(
        core,
        "other",
        String.class,
        Deadline.INTERRUPTS,
        room -> {
          assertTrue(room.resize(100));
          assertNull(SegmentCache.get(core, "large", String.class, Deadline.INTERRUPTS, large));
          return null;
        });
    assertEquals(
        "built", SegmentCache.get(core, "large", String.class, Deadline.INTERRUPTS, large));
  }

  @Test
  void nobodyWaitsForABuildInProgress() throws IOException {
    assertNotNull(openDuring(() -> assertNull(TermList.blocks(leaf, "name"))));
  }

  @Test
  void buildsThatTogetherNeedTooMuchWorkingHeapTakeTurns() throws IOException {
    SidecarCache.setBudget(usedBefore + 300_000);
    try (DirectoryReader other = stockIndex()) {
      assertNotNull(openDuring(() -> assertNull(TermList.blocks(only(other), "name"))));
      assertNotNull(TermList.blocks(only(other), "name"));
    }
  }

  @Test
  void anInterruptedBuildIsNeverCached() throws IOException {
    Thread.currentThread().interrupt();
    assertThrows(ThreadInterruptedException.class, () -> openDuring(Deadline.INTERRUPTS));
    assertEquals(usedBefore, SidecarCache.bytesUsed());
    assertEquals(1000, TermList.read(leaf, "name").size());
  }

  private void timeOutOnce() {
    assertThrows(
        IOException.class,
        () ->
            openDuring(
                () -> {
                  throw new IOException("out of time");
                }));
  }

  @Test
  void afterATimeOutTimedQueriesUseTheDictionaryButOthersBuild() throws IOException {
    timeOutOnce();
    assertNull(openDuring(() -> {}));
    assertNotNull(openDuring(Deadline.INTERRUPTS));
    assertNotNull(openDuring(() -> {}));
  }

  @Test
  void oneTimeOutDoesNotKeepTimedQueriesFromBuildingForGood() throws IOException {
    timeOutOnce();
    for (int query = 0; query < 100; query++) {
      assertNull(openDuring(() -> {}));
    }
    assertNotNull(openDuring(() -> {}));
  }

  @Test
  void aReaderWithoutACacheKeyIsNotCached() throws IOException {
    assertNull(TermList.blocks(new FirstTermHidden(leaf, null), "name"));
  }

  @Test
  void aReaderThatHidesTermsDoesNotSpoilTheCacheForOthers() throws IOException {
    LeafReader hiding = new FirstTermHidden(leaf, leaf.getCoreCacheHelper());
    assertFalse(SegmentTerms.of(hiding, "name").isDirect());
    assertNotNull(TermList.blocks(hiding, "name"));
    assertEquals(1000, TermList.read(leaf, "name").size());
  }

  @Test
  void aCacheOfOnesOwnHasItsOwnBudget() throws IOException {
    SidecarCache.setBudget(0);
    SidecarCache own = new SidecarCache(1 << 20);
    SidecarWarmer warmer = new SidecarWarmer().with("name", TermList.SECTION);
    try (DirectoryReader served = DirectoryReader.open(Indexes.inMemory(Codec.getDefault(), 100));
        DirectoryReader other = DirectoryReader.open(Indexes.inMemory(Codec.getDefault(), 100))) {
      assertEquals(1, warmer.withCache(own).warmAll(served).ready());
      assertEquals(0, warmer.warmAll(other).ready());
      assertTrue(own.size() > 0);
      assertEquals(own.size(), SidecarCache.bytesUsed(served));
      assertEquals(usedBefore, SidecarCache.bytesUsed());
    }
    assertEquals(0, own.size());
  }

  @Test
  void newReadersAndMergedSegmentsAreWarmed() throws IOException {
    SidecarWarmer warmer = new SidecarWarmer().with("city", TermList.SECTION);
    WholeValues values = new WholeValues().with("city");
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setMergedSegmentWarmer(segment -> warmer.warm(values.wrap(segment)))
            .setMaxFullFlushMergeWaitMillis(0)
            .setMergeScheduler(new SerialMergeScheduler());
    try (IndexWriter writer = new IndexWriter(new ByteBuffersDirectory(), config)) {
      writer.addDocument(List.of(new StoredField("city", "Brno")));
      try (SearcherManager unused =
          new SearcherManager(values.wrap(DirectoryReader.open(writer)), warmer)) {
        assertTrue(SidecarCache.bytesUsed() > usedBefore);
      }
      writer.addDocument(List.of(new StoredField("city", "x".repeat(40_000))));
      writer.forceMerge(1);
      try (DirectoryReader merged = values.wrap(DirectoryReader.open(writer))) {
        long warm = SidecarCache.bytesUsed(merged);
        assertTrue(warm > 0);
        assertEquals(new SidecarWarmer.Report(1, 0, warm, 1), warmer.warmAll(merged));
      }
    }
  }

  private static final class FirstTermHidden extends FilterLeafReader {
    private final CacheHelper core;

    FirstTermHidden(LeafReader in, CacheHelper core) {
      super(in);
      this.core = core;
    }

    @Override
    public Terms terms(String field) throws IOException {
      return new FilterTerms(in.terms(field)) {
        @Override
        public TermsEnum iterator() throws IOException {
          TermsEnum terms = in.iterator();
          terms.seekCeil(new BytesRef());
          return terms;
        }
      };
    }

    @Override
    public CacheHelper getCoreCacheHelper() {
      return core;
    }

    @Override
    public CacheHelper getReaderCacheHelper() {
      return null;
    }
  }
}
