package io.nearmiss.closs.internal.schedule;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.search.TaskExecutor;
import org.apache.lucene.util.IOConsumer;

/**
 * Runs each stage at once, on the calling thread and an executor's. Workers claim a few jobs at a
 * time from a shared counter, so the caller finishes a stage alone if the executor is busy. An
 * interrupt of the caller, or a failure of any job, ends the stage.
 *
 * @lucene.internal
 */
public final class Workers implements Schedule {
  /** For callers without an executor: a thread for each task, which ends with its stage. */
  public static final Executor NEW_THREADS =
      task -> {
        Thread thread = new Thread(task, "nearmiss-cluster");
        thread.setDaemon(true);
        thread.start();
      };

  private static final int JOBS_PER_CLAIM = 16;
  private static final int MOST_CLAIMS_PER_WORKER = 128;
  private static final int JOBS_PER_REPORT = 4096;

  /** Hears how far a stage has come, on the calling thread. */
  public interface Listener {
    void report(String stage, long done, long total);
  }

  private final TaskExecutor executor;
  private final int threads;
  private final Listener listener;

  /** Set once the caller has an exception to throw, so that the other threads stop early. */
  private volatile boolean failed;

  /** Workers for one run, on at most so many threads, the caller's included. */
  public Workers(Executor executor, int threads, Listener listener) {
    this.executor = new TaskExecutor(executor);
    this.threads = threads;
    this.listener = listener;
  }

  /** The calling thread alone. */
  public static Workers callerOnly() {
    return new Workers(Runnable::run, 1, (stage, done, total) -> {});
  }

  @Override
  public int threads() {
    return threads;
  }

  /** For a caller that makes one stage of several calls to {@link #forEachJob(int, Job)}. */
  public void report(String stage, long done, long total) {
    listener.report(stage, done, total);
  }

  @Override
  public void forEachJob(String stage, int jobs, Job job) throws IOException {
    runStage(stage, threads, jobs, job);
  }

  /** Runs jobs without reporting them. */
  public void forEachJob(int jobs, Job job) throws IOException {
    share(threads, jobs, job, done -> {});
  }

  /** The same, but the calling thread first takes a step of its own while the others begin. */
  public void forEachJob(int jobs, Job job, Step own) throws IOException {
    boolean[] taken = {false};
    Step once =
        () -> {
          if (!taken[0]) {
            taken[0] = true;
            own.run();
          }
        };
    share(threads, jobs, job, done -> once.run());
    once.run();
  }

  /** Runs jobs as a stage, one after the other on the calling thread. */
  public void forEachJobInOrder(String stage, int jobs, Job job) throws IOException {
    runStage(stage, 1, jobs, job);
  }

  @Override
  public void forEachPart(String stage, int parts, Part part) throws IOException {
    forEachJob(
        stage,
        parts,
        (worker, i) -> {
          PausableSchedule own = new PausableSchedule();
          part.run(i, own);
          for (boolean done = false; !done && !failed; ) {
            done = own.advance(Deadline.INTERRUPTS, 1);
          }
        });
  }

  @Override
  public void then(Step step) throws IOException {
    Deadline.INTERRUPTS.check();
    step.run();
  }

  private void runStage(String stage, int workers, int jobs, Job job) throws IOException {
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

  private void share(int workers, int jobs, Job job, IOConsumer<Integer> onClaim)
      throws IOException {
    assert !failed : "workers serve one run";
    Thread caller = Thread.currentThread();
    AtomicInteger next = new AtomicInteger();
    List<Callable<Boolean>> tasks = new ArrayList<>();
    for (int i = 0; i < Math.min(workers, jobs); i++) {
      int worker = i;
      tasks.add(
          () -> {
            work(
                worker,
                next,
                jobs,
                job,
                Thread.currentThread().equals(caller) ? onClaim : done -> {});
            return true;
          });
    }
    failOn(() -> executor.invokeAll(tasks));
  }

  private void work(int worker, AtomicInteger next, int jobs, Job job, IOConsumer<Integer> onClaim)
      throws IOException {
    int usual = Math.max(1, Math.min(JOBS_PER_CLAIM, jobs / (8 * threads)));
    // Very many jobs are light ones, and with small claims the workers would share cache lines.
    int claim = Math.max(usual, jobs / (MOST_CLAIMS_PER_WORKER * threads));
    failOn(
        () -> {
          for (int first; !failed && (first = next.getAndAdd(claim)) < jobs; ) {
            onClaim.accept(first);
            for (int i = first; i < Math.min(jobs, first + claim) && !failed; i++) {
              Deadline.INTERRUPTS.check();
              job.run(worker, i);
            }
          }
        });
  }

  private void failOn(Step step) throws IOException {
    try {
      step.run();
    } catch (IOException | RuntimeException | Error e) {
      failed = true;
      throw e;
    }
  }
}
