package io.nearmiss.dindex;

import java.io.IOException;

/** Receives the terms that match in one segment, live or not, each once and in no set order. */
interface MatchSink {
  /** The largest distance still wanted. It may fall as terms arrive, but never rises. */
  int limit();

  /** False if a term of this rank and at least this distance need not even be decoded. */
  default boolean mayWant(int distance, int rank) {
    return true;
  }

  /**
   * Takes a term.
   *
   * @param docs what is known of its documents, as {@link StoredDocs} packs it
   * @param rank its place in its block by count, then term; meaningless where there are no blocks
   */
  void accept(String term, int distance, int docs, int rank) throws IOException;
}
