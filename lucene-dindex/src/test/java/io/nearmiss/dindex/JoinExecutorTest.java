package io.nearmiss.dindex;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JoinExecutorTest {
  private static final Tolerance NEAR = Tolerance.radius(2);

  private final ExecutorService oneThread = Executors.newSingleThreadExecutor();
  private TestIndex index;
  private Join join;
  private List<Join.Pair> expected;

  @BeforeEach
  void index() throws IOException {
    index =
        TestIndex.of(new RandomText(RandomText.seeded(1)).family(300, 4, 9).toArray(String[]::new));
    join = Join.within(index.searcher(), NEAR);
    expected = pairs(join);
    assertFalse(expected.isEmpty());
  }

  @AfterEach
  void close() throws IOException {
    oneThread.shutdown();
    index.close();
  }

  private static List<Join.Pair> pairs(Join join) throws IOException {
    List<Join.Pair> pairs = new ArrayList<>();
    join.forEach(pairs::add);
    return pairs;
  }

  @Test
  void onlyTheExecutorAndTheCallerSearch() throws Exception {
    Set<Thread> searching = ConcurrentHashMap.newKeySet();
    TermSearcher watched =
        index
            .searcher()
            .withTimeout(
                () -> {
                  searching.add(Thread.currentThread());
                  return false;
                });
    assertEquals(expected, pairs(Join.within(watched, NEAR).withExecutor(oneThread)));
    searching.removeAll(
        List.of(Thread.currentThread(), oneThread.submit(Thread::currentThread).get()));
    assertEquals(Set.of(), searching);
  }

  @Test
  void aJoinMayRunOnTheExecutorsOnlyThread() throws Exception {
    assertEquals(expected, oneThread.submit(() -> pairs(join.withExecutor(oneThread))).get());
  }

  @Test
  void theCallerDoesWhatTheExecutorRejects() throws IOException {
    Join rejected =
        join.withExecutor(
            task -> {
              throw new RejectedExecutionException();
            });
    assertEquals(expected, pairs(rejected));
  }

  @Test
  void nothingIsSearchedAfterAJoinHasFailed() throws IOException {
    SearchStats stats = new SearchStats();
    List<Runnable> queued = new ArrayList<>();
    Join counted = Join.within(index.searcher().withStats(stats), NEAR).withExecutor(queued::add);
    assertThrows(
        CancellationException.class,
        () ->
            counted.forEach(
                pair -> {
                  throw new CancellationException();
                }));
    long searches = stats.queries();
    queued.forEach(Runnable::run);
    assertEquals(searches, stats.queries());
  }
}
