package io.nearmiss.closs.internal.schedule;

import java.io.IOException;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Takes work as a series of stages, each of which starts when the one before it has ended. {@link
 * Workers} runs a stage at once, on several threads; {@link PausableSchedule} runs it later, a
 * little at a time. Code that serves both reads a stage's results only inside later stages.
 *
 * @lucene.internal
 */
public interface Schedule {
  /** One of a stage's many quick, independent jobs. */
  interface Job {
    /**
     * Runs one job.
     *
     * @param worker the number of the thread that runs it, from 0, as for {@link #onePerWorker}
     */
    void run(int worker, int job) throws IOException;
  }

  /** One of a stage's few large, independent parts, which may have stages of its own. */
  interface Part {
    /**
     * Runs one part.
     *
     * @param own runs the part's own stages, on one thread
     */
    void run(int part, Schedule own) throws IOException;
  }

  /** A stage that is not divided. */
  interface Step {
    void run() throws IOException;
  }

  /** The most jobs that run at the same time. */
  int threads();

  /** Adds a stage of jobs, numbered from 0, under a name for progress reports. */
  void forEachJob(String stage, int jobs, Job job) throws IOException;

  /** Adds a stage of parts, numbered from 0, under a name for progress reports. */
  void forEachPart(String stage, int parts, Part part) throws IOException;

  /** Adds a stage of one step. */
  void then(Step step) throws IOException;

  /** Something for each worker to keep between its jobs. */
  default <T> List<T> onePerWorker(Supplier<T> maker) {
    return Stream.generate(maker).limit(threads()).toList();
  }
}
