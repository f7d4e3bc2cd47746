package io.nearmiss.dindex;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongConsumer;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.NamedThreadFactory;
import org.apache.lucene.util.ThreadInterruptedException;

/**
 * All pairs of terms within a tolerance. Pairs are found on all cores and streamed in a fixed
 * order: by left term, then distance, then right term. Immutable.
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

  private record Batch(int terms, Future<List<Pair>> pairs) {}

  private final TermSearcher left;
  private final TermSearcher right;
  private final boolean self;
  private final Tolerance tolerance;
  private final boolean symmetric;
  private final int threads;

  private Join(
      TermSearcher left, TermSearcher right, boolean self, Tolerance tolerance, int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("a join needs 1 thread or more, not " + threads);
    }
    this.left = left;
    this.right = right;
    this.self = self;
    this.tolerance = tolerance;
    this.threads = threads;
    symmetric = tolerance.isSymmetric();
  }

  /**
   * Each pair of distinct terms of one field, once. The left term is the shorter, or else the first
   * by code point. Where the two directions differ, as with one-way costs, the nearer one is given.
   */
  public static Join within(TermSearcher terms, Tolerance tolerance) {
    return new Join(terms, terms, true, tolerance, Runtime.getRuntime().availableProcessors());
  }

  /** Each pair of a left term and a right term. It is faster with the fewer terms on the left. */
  public static Join between(TermSearcher left, TermSearcher right, Tolerance tolerance) {
    return new Join(left, right, false, tolerance, Runtime.getRuntime().availableProcessors());
  }

  /** The same join on this many threads, with the same result. */
  public Join withThreads(int threads) {
    return new Join(left, right, self, tolerance, threads);
  }

  /** Passes each pair to a consumer, on the calling thread. An interrupt ends the join. */
  public void forEach(Consumer<Pair> consumer) throws IOException {
    forEach(consumer, done -> {});
  }

  /** The same, telling {@code progress} now and then how many left terms are done. */
  public void forEach(Consumer<Pair> consumer, LongConsumer progress) throws IOException {
    LiveTerms terms = left.liveTerms("");
    ExecutorService pool = Executors.newFixedThreadPool(threads, new NamedThreadFactory("join"));
    Queue<Batch> pending = new ArrayDeque<>();
    try {
      long done = 0;
      long batchSize = 1;
      while (true) {
        List<String> batch = new ArrayList<>();
        if (pending.size() < 4 * threads
            && terms.next(batchSize, (term, count) -> batch.add(term)) > 0) {
          pending.add(new Batch(batch.size(), pool.submit(() -> pairsOf(batch))));
        } else if (pending.isEmpty()) {
          return;
        } else {
          Batch oldest = pending.remove();
          List<Pair> pairs = await(oldest.pairs());
          pairs.forEach(consumer);
          done += oldest.terms();
          progress.accept(done);
          long fitting = (long) PAIRS_PER_BATCH * oldest.terms() / (pairs.size() + 1);
          batchSize = Math.max(1, Math.min(fitting, Math.min(MAX_BATCH, 2 * batchSize)));
        }
      }
    } finally {
      finish(pool, pending);
    }
  }

  /** Workers are never interrupted, as that would close an NIOFSDirectory's files for everyone. */
  private static void finish(ExecutorService pool, Queue<Batch> pending) {
    pending.forEach(batch -> batch.pairs().cancel(false));
    pool.shutdown();
    try {
      pool.awaitTermination(Long.MAX_VALUE, TimeUnit.NANOSECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private List<Pair> pairsOf(List<String> batch) throws IOException {
    List<Pair> pairs = new ArrayList<>();
    for (String term : batch) {
      int start = pairs.size();
      Target target = new Target(term, tolerance, self && symmetric);
      for (Neighbor near : right.within(target)) {
        if (!self || speaksForBoth(target, near)) {
          pairs.add(new Pair(term, near.term(), near.distance()));
        }
      }
      pairs.subList(start, pairs.size()).sort(BY_DISTANCE_THEN_RIGHT);
    }
    return pairs;
  }

  /** Whether this direction of a pair within one field is the one to report. */
  private boolean speaksForBoth(Target from, Neighbor to) {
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

  private static List<Pair> await(Future<List<Pair>> pairs) throws IOException {
    try {
      return pairs.get();
    } catch (InterruptedException e) {
      throw new ThreadInterruptedException(e);
    } catch (ExecutionException e) {
      throw IOUtils.rethrowAlways(e.getCause());
    }
  }
}
