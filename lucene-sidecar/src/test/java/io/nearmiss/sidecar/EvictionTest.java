package io.nearmiss.sidecar;

import static io.nearmiss.sidecar.Indexes.only;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.sidecar.internal.cache.CacheBudget;
import io.nearmiss.sidecar.internal.cache.Cached;
import io.nearmiss.sidecar.internal.cache.SegmentCache;
import java.io.IOException;
import java.time.Duration;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.DirectoryReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Which value gives way to which, by a clock that the test sets. */
class EvictionTest {
  private static final int CAPACITY = 300;
  private static final int USUAL_BYTES = 100;

  private long nanos;
  private final CacheBudget budget = new CacheBudget(CAPACITY, () -> nanos);
  private DirectoryReader reader;

  @BeforeEach
  void open() throws IOException {
    reader = DirectoryReader.open(Indexes.inMemory(Codec.getDefault(), 1));
    SegmentCache.assign(reader, budget);
  }

  @AfterEach
  void closingFreesEverything() throws IOException {
    reader.close();
    assertEquals(0, stats().heapBytes());
  }

  private SidecarCache.Stats stats() {
    return budget.figures(SidecarCache.Stats::new);
  }

  private void pass(Duration time) {
    nanos += time.toNanos();
  }

  private Cached<String> acquire(String key, int bytes) throws IOException {
    pass(Duration.ofMillis(1));
    return SegmentCache.acquire(
        only(reader).getCoreCacheHelper(),
        key,
        Deadline.INTERRUPTS,
        room -> room.resize(bytes) ? key : null);
  }

  private boolean isServed(String key) throws IOException {
    Cached<String> value = acquire(key, USUAL_BYTES);
    assertTrue(stats().heapBytes() <= CAPACITY);
    return value != null && value.detach().equals(key);
  }

  private void fillWith(String... keys) throws IOException {
    for (String key : keys) {
      assertTrue(isServed(key));
    }
  }

  @Test
  void aBusyValueTakesThePlaceOfTheOneThatHasBeenIdleLongest() throws IOException {
    fillWith("a", "b", "c", "a");
    int misses = 1;
    while (!isServed("busy")) {
      misses++;
    }
    assertEquals(1001, misses, "a second of misses, a millisecond apart");
    assertEquals(new SidecarCache.Stats(1, 3 + misses, 4, 0, 1, 300, 300, 0, 0), stats());
    assertTrue(isServed("a") && isServed("c"));
    assertFalse(isServed("b"));
  }

  @Test
  void aRareValueEvictsOnlyWhatWentUnusedForAMinute() throws IOException {
    fillWith("a", "b", "c");
    pass(Duration.ofSeconds(59));
    assertFalse(isServed("rare"));
    pass(Duration.ofSeconds(2));
    assertTrue(isServed("rare"));
  }

  @Test
  void valuesThatAreUsedInTurnDoNotPushEachOtherOut() throws IOException {
    for (int round = 0; round < 200; round++) {
      for (int key = 0; key < 10; key++) {
        assertEquals(key < 3, isServed("key " + key));
        pass(Duration.ofMillis(700));
      }
    }
    assertEquals(3, stats().builds());
  }

  @Test
  void nothingIsEvictedForAValueThatWouldNotFitAnyway() throws IOException {
    fillWith("a", "b");
    pass(Duration.ofHours(1));
    assertNull(acquire("huge", CAPACITY + 1));
    assertEquals(0, stats().evictions());
  }

  @Test
  void aValueThatNearlyFittedIsTriedAgainOnceTheRestIsIdle() throws IOException {
    acquire("small", 20).decRef();
    assertNull(acquire("large", CAPACITY - 10));
    pass(Duration.ofHours(1));
    assertEquals("large", acquire("large", CAPACITY - 10).detach());
  }

  @Test
  void aValueInUseIsNeverEvicted() throws IOException {
    Cached<String> held = acquire("held", CAPACITY);
    pass(Duration.ofHours(1));
    assertFalse(isServed("other"));
    budget.clear();
    assertEquals("held", held.get());
    held.decRef();
    budget.clear();
    assertFalse(held.tryIncRef());
    assertTrue(isServed("other"));
  }

  @Test
  void anEvictedValueIsBuiltAgainWhenItIsNeeded() throws IOException {
    fillWith("a");
    budget.clear();
    assertEquals(0, stats().heapBytes());
    assertNotNull(acquire("a", USUAL_BYTES).detach());
    assertEquals(2, stats().builds());
  }
}
