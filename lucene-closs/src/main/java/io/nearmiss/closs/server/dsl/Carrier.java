package io.nearmiss.closs.server.dsl;

import java.io.IOException;
import java.util.List;

/** Takes a question to the shards of one request, in a search of its own. */
public interface Carrier {
  /**
   * What came back.
   *
   * @param answers those of the {@link Respondent}s
   */
  record Reply(List<Object> answers, boolean timedOut) {}

  /** Whether the request is known to cover one shard, which then need not report ties. */
  boolean isOneShard();

  /**
   * Asks, and waits.
   *
   * @param spentNanos how much of the request's time-out the earlier questions have used
   */
  Reply ask(Object question, long spentNanos) throws IOException;
}
