package io.nearmiss.dindex.internal.format;

/**
 * Receives the keys that a search has to look up. Each look-up is a <em>probe</em>.
 *
 * @lucene.internal
 */
public interface ProbeSink {
  void add(KeyTable table, long key);
}
