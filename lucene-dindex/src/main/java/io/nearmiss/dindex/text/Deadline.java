package io.nearmiss.dindex.text;

import io.nearmiss.sidecar.Checkpoint;
import java.io.IOException;
import org.apache.lucene.index.QueryTimeout;
import org.jspecify.annotations.Nullable;

/** A searcher's time-out, for the work that comes before Lucene first looks at it. */
record Deadline(@Nullable QueryTimeout timeout) implements Checkpoint {
  /** Ends that work. The searcher then reports the time-out when it is given a scorer. */
  static final class PassedException extends IOException {
    private static final long serialVersionUID = 1;
  }

  @Override
  public void check() throws IOException {
    INTERRUPTS.check();
    if (timeout != null && timeout.shouldExit()) {
      throw new PassedException();
    }
  }
}
