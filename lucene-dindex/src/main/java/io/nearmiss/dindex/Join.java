package io.nearmiss.dindex;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.NamedThreadFactory;
import org.apache.lucene.util.ThreadInterruptedException;
import org.jspecify.annotations.Nullable;

/**
 * All pairs of terms within a tolerance. Pairs are found on all cores, or on the caller's executor,
 * and streamed in a fixed order: by left term, then distance, then right term. Immutable.
 */
public final class Join {
  /**
   * Two terms and the distance from the left one to the right one.
   *
   * @param left a term of the left side
   * @param right a term of the right side
   * @param distance the distance with {@code left} as the query
   */
  public record Pair(String left, String right, int distance) {}

  private static final int MAX_BATCH = 256;

  /** Batches are sized to hold about this many pairs, which bounds the heap for dense joins. */
  private static final int PAIRS_PER_BATCH = 20_000;

  private static final Comparator<Pair> BY_DISTANCE_THEN_RIGHT =
      Comparator.comparingInt(Pair::distance).thenComparing(Pair::right, Neighbor.CODE_POINT_ORDER);

  /** How many batches per thread may be searched ahead of the one that the consumer waits for. */
  private static final int BATCHES_AHEAD = 4;

  private final TermSearcher left;
  private final TermSearcher right;
  private final boolean self;
  private final Tolerance tolerance;
  private final boolean symmetric;
  private final int threads;
  private final @Nullable Executor executor;

  private Join(
      TermSearcher left,
      TermSearcher right,
      boolean self,
      Tolerance tolerance,
      int threads,
      @Nullable Executor executor) {
    if (threads < 1) {
      throw new IllegalArgumentException("a join needs 1 thread or more, not " + threads);
    }
    this.left = left;
    this.right = right;
    this.self = self;
    this.tolerance = tolerance;
    this.threads = threads;
    this.executor = executor;
    symmetric = tolerance.isSymmetric();
  }

  /**
   * Each pair of distinct terms of one field, once. The left term is the shorter, or else the first
   * by code point. Where the two directions differ, as with one-way costs, the nearer one is given.
   */
  public static Join within(TermSearcher terms, Tolerance tolerance) {
    return new Join(
        terms, terms, true, tolerance, Runtime.getRuntime().availableProcessors(), null);
  }

  /** Each pair of a left term and a right term. It is faster with the fewer terms on the left. */
  public static Join between(TermSearcher left, TermSearcher right, Tolerance tolerance) {
    return new Join(
        left, right, false, tolerance, Runtime.getRuntime().availableProcessors(), null);
  }

  /** The same join on this many threads, with the same result. */
  public Join withThreads(int threads) {
    return new Join(left, right, self, tolerance, threads, executor);
  }

  /**
   * The same join on the caller's executor, which it never shuts down. The calling thread takes on
   * any work that the executor rejects or has not started, so it may itself be one of the
   * executor's. {@link #withThreads} then only bounds how much work is handed over at a time.
   */
  public Join withExecutor(Executor executor) {
    return new Join(
        left, right, self, tolerance, threads, Objects.requireNonNull(executor, "executor"));
  }

  /** Passes each pair to a consumer, on the calling thread. An interrupt ends the join. */
  public void forEach(Consumer<Pair> consumer) throws IOException {
    forEach(consumer, done -> {});
  }

  /** The same, telling {@code progress} now and then how many left terms are done. */
  public void forEach(Consumer<Pair> consumer, LongConsumer progress) throws IOException {
    if (executor != null) {
      run(executor, consumer, progress);
      return;
    }
    ExecutorService pool = Executors.newFixedThreadPool(threads, new NamedThreadFactory("join"));
    try {
      run(pool, consumer, progress);
    } finally {
      pool.shutdown();
    }
  }

  private void run(Executor workers, Consumer<Pair> consumer, LongConsumer progress)
      throws IOException {
    LiveTerms terms = left.liveTerms("");
    Queue<Batch> pending = new ArrayDeque<>();
    try {
      long done = 0;
      long batchSize = 1;
      while (true) {
        Batch batch = new Batch();
        if (pending.size() < (long) BATCHES_AHEAD * threads
            && terms.next(batchSize, (term, count) -> batch.terms.add(term)) > 0) {
          pending.add(batch);
          batch.handTo(workers);
        } else if (pending.isEmpty()) {
          return;
        } else {
          Batch oldest = pending.element();
          if (executor != null) {
            oldest.run();
          }
          List<Pair> pairs = oldest.await();
          pending.remove();
          pairs.forEach(consumer);
          done += oldest.terms.size();
          progress.accept(done);
          long fitting = (long) PAIRS_PER_BATCH * oldest.terms.size() / (pairs.size() + 1);
          batchSize = Math.max(1, Math.min(fitting, Math.min(MAX_BATCH, 2 * batchSize)));
        }
      }
    } finally {
      // The caller may close the reader next, so running batches are waited for. They are never
      // interrupted, as that would close an NIOFSDirectory's files for everyone.
      pending.removeIf(Batch::claim);
      pending.forEach(Batch::awaitQuietly);
    }
  }

  /** Some left terms, which are searched by whichever thread claims them first. */
  private final class Batch implements Runnable {
    final List<String> terms = new ArrayList<>();
    private final AtomicBoolean claimed = new AtomicBoolean();
    private final CompletableFuture<List<Pair>> pairs = new CompletableFuture<>();

    boolean claim() {
      return claimed.compareAndSet(false, true);
    }

    void handTo(Executor workers) {
      try {
        workers.execute(this);
      } catch (RejectedExecutionException e) {
        run();
      }
    }

    @Override
    public void run() {
      if (claim()) {
        try {
          pairs.complete(pairsOf(terms));
        } catch (Throwable failure) {
          pairs.completeExceptionally(failure);
        }
      }
    }

    List<Pair> await() throws IOException {
      try {
        return pairs.get();
      } catch (InterruptedException e) {
        throw new ThreadInterruptedException(e);
      } catch (ExecutionException e) {
        throw IOUtils.rethrowAlways(e.getCause());
      }
    }

    void awaitQuietly() {
      pairs.exceptionally(failure -> List.of()).join();
    }
  }

  private List<Pair> pairsOf(List<String> batch) throws IOException {
    List<Pair> pairs = new ArrayList<>();
    for (String term : batch) {
      int start = pairs.size();
      Target target = new Target(term, tolerance, self && symmetric);
      for (Neighbor near : right.within(target)) {
        if (!self || isReportedDirection(target, near)) {
          pairs.add(new Pair(term, near.term(), near.distance()));
        }
      }
      pairs.subList(start, pairs.size()).sort(BY_DISTANCE_THEN_RIGHT);
    }
    return pairs;
  }

  /** Whether this direction of a pair within one field is the one to report. */
  private boolean isReportedDirection(Target from, Neighbor to) {
    if (!symmetric) {
      int back = new Target(to.term(), tolerance).distanceTo(from.text);
      if (back != to.distance()) {
        return back == Target.NO_MATCH || to.distance() < back;
      }
    }
    int length = from.distance.unit.count(to.term());
    return from.length != length
        ? from.length < length
        : Neighbor.CODE_POINT_ORDER.compare(from.text, to.term()) < 0;
  }
}
