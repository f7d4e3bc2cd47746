package io.nearmiss.closs.internal.schedule;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/**
 * Keeps stages as a queue of short steps, and looks at a deadline only between two. Work that a
 * deadline has ended therefore goes on where it stopped. For one thread at a time.
 *
 * @lucene.internal
 */
public final class PausableSchedule implements Schedule {
  private static final int JOBS_PER_STEP = 1024;

  private final Deque<Step> waiting = new ArrayDeque<>();

  /** What the last step added, which comes before the steps that were waiting already. */
  private final List<Step> added = new ArrayList<>();

  private boolean insideStep;

  @Override
  public int threads() {
    return 1;
  }

  @Override
  public void forEachJob(String stage, int jobs, Job job) {
    for (int first = 0; first < jobs; first += JOBS_PER_STEP) {
      int start = first;
      then(
          () -> {
            for (int i = start; i < Math.min(jobs, start + JOBS_PER_STEP); i++) {
              job.run(0, i);
            }
          });
    }
  }

  @Override
  public void forEachPart(String stage, int parts, Part part) {
    for (int i = 0; i < parts; i++) {
      int number = i;
      then(() -> part.run(number, this));
    }
  }

  @Override
  public void then(Step step) {
    added.add(step);
  }

  /** Runs up to so many steps, and says whether all are done. */
  public boolean advance(Deadline deadline, long mostSteps) throws IOException {
    assert !hasFailed();
    for (long done = 0; ; done++) {
      while (!added.isEmpty()) {
        waiting.addFirst(added.remove(added.size() - 1));
      }
      if (waiting.isEmpty() || done == mostSteps) {
        return waiting.isEmpty();
      }
      deadline.check();
      insideStep = true;
      waiting.remove().run();
      insideStep = false;
    }
  }

  /** Whether a step has thrown, as for lack of memory, and left its work half done. */
  public boolean hasFailed() {
    return insideStep;
  }
}
