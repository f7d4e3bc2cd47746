package io.nearmiss.closs.server;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.search.Query;

/**
 * A search that no shard can run alone, because the terms or rows that it finds, its winners,
 * depend on the whole collection. First the node that took the request picks the winners over all
 * shards. The server sends them along with the search proper, and each shard then finds their
 * documents.
 */
public interface TwoPhaseSearch {
  /** About how much heap a query takes for each byte in which its winners travel. */
  int HEAP_PER_BYTE = 8;

  /** Bytes that are the same for equal searches, on every node. */
  byte[] identity();

  /** The winners, in the form in which they travel. */
  byte[] pickWinners(Shards shards, RequestBudget budget) throws IOException;

  /**
   * The documents of the winners.
   *
   * @param fields the fields of the search, under their names in the shard's reader
   */
  Query queryFor(byte[] winners, List<String> fields) throws IOException;
}
