package io.nearmiss.dindex;

import io.nearmiss.sidecar.Checkpoint;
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

  /** A time-out as a checkpoint. Lucene itself looks at a searcher's only between documents. */
  static @Nullable Checkpoint deadline(@Nullable QueryTimeout timeout) {
    if (timeout == null) {
      return null;
    }
    return () -> {
      if (timeout.shouldExit()) {
        throw new TimedOutException();
      }
    };
  }
}
