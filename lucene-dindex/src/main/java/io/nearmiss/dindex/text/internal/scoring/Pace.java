package io.nearmiss.dindex.text.internal.scoring;

import io.nearmiss.dindex.QueryMonitor;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;

/** Counts the steps of searching a segment, to look at its deadlines now and then. */
final class Pace {
  private static final int STEPS_BETWEEN_CHECKS = 1 << 12;

  /** Lucene looks at a searcher's time-out between documents, which is enough for most. */
  private static final int STEPS_OF_A_LONG_DOCUMENT = 1 << 22;

  private final Deadline searcherDeadline;
  private final QueryMonitor monitor;
  private Deadline readerDeadline = Deadline.INTERRUPTS;
  private long steps;
  private long nextCheck = STEPS_BETWEEN_CHECKS;
  private long documentStart;

  Pace(Deadline searcherDeadline, QueryMonitor monitor) {
    this.monitor = monitor;
    this.searcherDeadline = searcherDeadline;
  }

  /** Also heeds a reader's own time-out. */
  void watch(Deadline reader) {
    readerDeadline = reader;
  }

  void startDocument() {
    documentStart = steps;
  }

  void step(int count) throws IOException {
    steps += count;
    if (steps >= nextCheck) {
      nextCheck = steps + STEPS_BETWEEN_CHECKS;
      readerDeadline.check();
      monitor.stillWorking();
      if (steps - documentStart > STEPS_OF_A_LONG_DOCUMENT) {
        searcherDeadline.check();
      }
    }
  }
}
