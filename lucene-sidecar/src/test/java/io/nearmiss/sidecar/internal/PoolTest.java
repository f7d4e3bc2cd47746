package io.nearmiss.sidecar.internal;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PoolTest {
  private final Pool<Object> pool = new Pool<>();

  @Test
  void whatAnotherThreadGaveIsTakenOnce() throws InterruptedException {
    Thread other = new Thread(() -> pool.give("given"));
    other.start();
    other.join();
    assertEquals("given", pool.take());
    assertNull(pool.take());
  }

  @Test
  void objectsGivenToOneSlotAreBothKept() {
    pool.give("first");
    pool.give("second");
    assertEquals(Set.of("first", "second"), drain());
  }

  @Test
  void itKeepsOnlyAFew() {
    int few = 4 * Runtime.getRuntime().availableProcessors();
    IntStream.range(0, 10 * few).forEach(pool::give);
    assertTrue(drain().size() <= few);
  }

  @Test
  void noObjectIsHeldByTwoThreads() {
    Set<Object> held = ConcurrentHashMap.newKeySet();
    IntStream.range(0, 100_000)
        .parallel()
        .forEach(
            round -> {
              Object idle = pool.take();
              Object mine = idle == null ? new Object() : idle;
              assertTrue(held.add(mine));
              held.remove(mine);
              pool.give(mine);
            });
  }

  private Set<Object> drain() {
    Set<Object> taken = new HashSet<>();
    for (Object idle = pool.take(); idle != null; idle = pool.take()) {
      taken.add(idle);
    }
    return taken;
  }
}
