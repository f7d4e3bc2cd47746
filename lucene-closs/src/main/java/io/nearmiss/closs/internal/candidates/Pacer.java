package io.nearmiss.closs.internal.candidates;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;

/** Checks a deadline about once a millisecond, whether the rows are short or long. */
final class Pacer {
  private static final int BYTES_PER_CHECK = 1 << 14;

  /** What any step costs, however few bytes it has. */
  private static final int BYTES_PER_STEP = 4;

  private final Deadline deadline;
  private int unchecked;

  Pacer(Deadline deadline) {
    this.deadline = deadline;
  }

  /** Counts a step that works on so many bytes. */
  void spend(int bytes) throws IOException {
    unchecked += BYTES_PER_STEP + bytes;
    if (unchecked >= BYTES_PER_CHECK) {
      unchecked = 0;
      deadline.check();
    }
  }
}
