package io.nearmiss.closs;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntConsumer;
import org.apache.lucene.util.IOUtils;
import org.apache.lucene.util.ThreadInterruptedException;

/** Shares numbered jobs between the calling thread and others, until the caller is interrupted. */
final class Workers implements Schedule, AutoCloseable {
  private static final int JOBS_PER_TURN = 16;
  private static final int MOST_TURNS = 128;
  private static final int JOBS_PER_REPORT = 4096;

  private final int threads;
  private final Progress progress;
  private final ExecutorService others = Executors.newCachedThreadPool(Workers::newThread);

  Workers(int threads, Progress progress) {
    this.threads = threads;
    this.progress = progress;
  }

  private static Thread newThread(Runnable work) {
    Thread thread = new Thread(work, "nearmiss-cluster");
    thread.setDaemon(true);
    return thread;
  }

  @Override
  public int threads() {
    return threads;
  }

  void report(String stage, long done, long total) {
    progress.report(stage, done, total);
  }

  @Override
  public void forEachJob(String stage, int jobs, Job job) throws IOException {
    run(stage, threads, jobs, job);
  }

  @Override
  public void forEachPart(String stage, int parts, Part part) throws IOException {
    forEachJob(
        stage,
        parts,
        (worker, i) -> {
          PausableSchedule own = new PausableSchedule();
          part.run(i, own);
          own.advance(Deadline.INTERRUPTS, Long.MAX_VALUE);
        });
  }

  @Override
  public void then(Step step) throws IOException {
    Deadline.INTERRUPTS.check();
    step.run();
  }

  /** Runs jobs as a stage of their own, one after the other on the calling thread. */
  void runInOrder(String stage, int jobs, Job job) throws IOException {
    run(stage, 1, jobs, job);
  }

  private void run(String stage, int workers, int jobs, Job job) throws IOException {
    if (jobs == 0) {
      return;
    }
    report(stage, 0, jobs);
    int[] reported = {0};
    share(
        workers,
        jobs,
        job,
        done -> {
          if (done - reported[0] >= Math.min(JOBS_PER_REPORT, jobs / 8 + 1)) {
            reported[0] = done;
            report(stage, done, jobs);
          }
        });
    report(stage, jobs, jobs);
    Deadline.INTERRUPTS.check();
  }

  /** Runs jobs without reporting them. */
  void run(int jobs, Job job) throws IOException {
    share(threads, jobs, job, done -> {});
  }

  private void share(int workers, int jobs, Job job, IntConsumer onTurn) throws IOException {
    AtomicInteger next = new AtomicInteger();
    List<Future<?>> running = new ArrayList<>();
    for (int i = 1; i < workers && i < jobs; i++) {
      int worker = i;
      running.add(
          others.submit(
              () -> {
                takeTurns(worker, next, jobs, job, done -> {});
                return null;
              }));
    }
    takeTurns(0, next, jobs, job, onTurn);
    try {
      for (Future<?> other : running) {
        other.get();
      }
    } catch (InterruptedException e) {
      throw new ThreadInterruptedException(e);
    } catch (ExecutionException e) {
      throw IOUtils.rethrowAlways(e.getCause() == null ? e : e.getCause());
    }
  }

  private void takeTurns(int worker, AtomicInteger next, int jobs, Job job, IntConsumer onTurn)
      throws IOException {
    int usual = Math.max(1, Math.min(JOBS_PER_TURN, jobs / (8 * threads)));
    // Very many jobs are light ones, and in short turns the workers would share cache lines.
    int turn = Math.max(usual, jobs / (MOST_TURNS * threads));
    try {
      for (int first; (first = next.getAndAdd(turn)) < jobs; ) {
        onTurn.accept(first);
        for (int i = first; i < Math.min(jobs, first + turn); i++) {
          Deadline.INTERRUPTS.check();
          job.run(worker, i);
        }
      }
    } finally {
      // After a failure, this leaves nothing for the others to start.
      next.set(jobs);
    }
  }

  @Override
  public void close() {
    others.shutdownNow();
  }
}
