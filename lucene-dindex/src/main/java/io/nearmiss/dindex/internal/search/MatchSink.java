package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Records;
import java.io.IOException;

/**
 * Receives the terms that match in one segment, live or not, each once and in no set order.
 *
 * @lucene.internal
 */
public interface MatchSink {
  /** The largest distance still wanted. It may fall as terms arrive, but never rises. */
  int limit();

  /** The last rank with which a term at exactly the limit is still wanted. Ranks break ties. */
  default int lastRank() {
    return Records.TERM_MASK;
  }

  void accept(TermMatch match) throws IOException;
}
