package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.Records;
import java.io.IOException;

/** Receives the terms that match in one segment, live or not, each once and in no set order. */
public interface MatchSink {
  /** The largest distance still wanted. It may fall as terms arrive, but never rises. */
  int limit();

  /** The last rank in its block with which a term at the limit is still wanted. */
  default int lastRank() {
    return Records.TERM_MASK;
  }

  void accept(TermMatch match) throws IOException;
}
