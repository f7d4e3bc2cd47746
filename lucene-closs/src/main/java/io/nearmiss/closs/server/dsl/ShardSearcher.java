package io.nearmiss.closs.server.dsl;

import org.apache.lucene.index.IndexReader;
import org.apache.lucene.search.IndexSearcher;

/**
 * The server's searcher for one search of a shard, and the reader that nearmiss searches instead.
 *
 * @param untimed the searcher's reader without the server's wrapper for time-outs, but with those
 *     of security. Any wrapper of terms might hide some, so behind it each term that is found must
 *     be confirmed, and a match has to read all rows anew.
 */
public record ShardSearcher(IndexSearcher searcher, IndexReader untimed) {
  /** Whether a searcher is of the server's reader, unlike a highlighter's or a percolator's. */
  boolean hasReaderOf(IndexSearcher other) {
    return searcher.getIndexReader().equals(other.getIndexReader());
  }
}
