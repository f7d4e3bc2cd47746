package io.nearmiss.dindex;

import io.nearmiss.sidecar.Checkpoint;
import java.io.IOException;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.IndexSearcher;
import org.jspecify.annotations.Nullable;

/** A searcher's time-out as a checkpoint. Lucene itself looks at it only between documents. */
final class Deadline {
  private Deadline() {}

  static @Nullable Checkpoint of(IndexSearcher searcher) {
    QueryTimeout timeout = searcher.getTimeout();
    if (timeout == null) {
      return null;
    }
    return () -> {
      if (timeout.shouldExit()) {
        throw new Passed();
      }
    };
  }

  static final class Passed extends IOException {
    private static final long serialVersionUID = 1;

    Passed() {
      super("the query timed out");
    }
  }
}
