package io.nearmiss.dindex;

import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import org.apache.lucene.index.QueryTimeout;
import org.jspecify.annotations.Nullable;

/**
 * Ends a search of {@link TermSearcher#withTimeout}, so that no partial result passes for whole.
 */
public final class TimedOutException extends IOException {
  private static final long serialVersionUID = 1;

  private TimedOutException() {
    super("the search timed out");
  }

  /** The deadline that throws this exception after a time-out, and notices interrupts. */
  public static Deadline deadline(@Nullable QueryTimeout timeout) {
    if (timeout == null) {
      return Deadline.INTERRUPTS;
    }
    return () -> {
      Deadline.INTERRUPTS.check();
      if (timeout.shouldExit()) {
        throw new TimedOutException();
      }
    };
  }
}
