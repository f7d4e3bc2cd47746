package io.nearmiss.dindex;

import java.io.IOException;

/** Receives the terms that match in one segment, live or not, each once and in no set order. */
interface MatchSink {
  /** The largest distance still wanted. It may fall as terms arrive, but never rises. */
  int limit();

  /** The last rank in its block with which a term at the limit is still wanted. */
  default int lastRank() {
    return Block.ID_MASK;
  }

  void accept(Match match) throws IOException;
}
