package io.nearmiss.dindex.internal.search;

import io.nearmiss.dindex.internal.format.PrefixTree;
import io.nearmiss.dindex.internal.kernel.TermBatch;
import io.nearmiss.dindex.internal.kernel.Verifier;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;

/**
 * Searches by prefix in a {@link PrefixTree}. It is reused from search to search.
 *
 * <p>A node has a <em>state</em> for each number of edits e: a long whose bit i says that the
 * node's prefix is within e edits of the query's first i symbols (Wu and Manber, "Fast text
 * searching allowing errors", 1992). A node whose states are all empty is left. Once a state has
 * reached the query's end, and none with fewer edits is alive, all the node's terms match with just
 * those edits. The terms of any other leaf are candidates.
 */
final class PrefixWalk {
  /** A node's prefix and its edits must leave the query's positions within a long. */
  static final int MAX_EDITS = Long.SIZE - 1 - PrefixTree.MAX_DEPTH;

  /**
   * Queues are emptied after so many terms, which bounds them, and lowers a nearest search's limit.
   */
  private static final int TERMS_PER_FLUSH = 2 * TermBatch.CAPACITY;

  private final EncodedQuery query;
  private final CandidateQueue matches;
  private final CandidateQueue candidates;

  /** By depth and edits, the states of the nodes on the path from the root. */
  private final long[][] states = new long[PrefixTree.MAX_DEPTH + 1][MAX_EDITS + 1];

  /** By symbol, the bit after each place that it has in the query. */
  private long[] positionsOf = new long[0];

  /** The same for the last symbol of each node on the path. */
  private final long[] positionsOnPath = new long[PrefixTree.MAX_DEPTH + 1];

  private int edits;

  /** The bit that stands for the whole query, or none if no node's prefix can be that long. */
  private long wholeQuery;

  PrefixWalk(EncodedQuery query, Verifier verifier) {
    this.query = query;
    matches = new CandidateQueue(query, verifier, false);
    candidates = new CandidateQueue(query, verifier, false);
  }

  void run(SearchState search, PrefixTree tree, int edits) throws IOException {
    assert edits <= MAX_EDITS;
    this.edits = edits;
    int known = Math.min(query.length, Long.SIZE - 1);
    wholeQuery = known == query.length ? 1L << known : 0;
    positionsOf = ArrayUtil.grow(positionsOf, query.alphabetSize);
    for (int i = 0; i < known; i++) {
      positionsOf[query.symbol(i)] |= 2L << i;
    }
    for (int e = 0; e <= edits; e++) {
      states[0][e] = (2L << e) - 1;
    }
    visit(search, tree, 0, search.block.size, 0, edits + 1);
    matches.flush(search, true);
    candidates.flush(search, false);
    for (int i = 0; i < known; i++) {
      positionsOf[query.symbol(i)] = 0;
    }
  }

  long bytesHeld() {
    return matches.bytesHeld() + candidates.bytesHeld() + (long) positionsOf.length * Long.BYTES;
  }

  /**
   * Searches the terms of a node whose states are set.
   *
   * @param end the place after its last term
   * @param nearest the fewest edits of any shorter prefix, or one more than are allowed
   */
  private void visit(
      SearchState search, PrefixTree tree, int number, int end, int depth, int nearest)
      throws IOException {
    long[] state = states[depth];
    while (nearest > 0 && (state[nearest - 1] & wholeQuery) != 0) {
      nearest--;
    }
    long node = tree.node(search.in, number);
    int from = PrefixTree.firstPlace(node);
    if (nearest == 0 || state[nearest - 1] == 0) {
      report(search, tree, from, end, nearest, matches);
      return;
    }
    int child = PrefixTree.firstChild(node);
    int endChild = PrefixTree.firstChild(tree.node(search.in, number + 1));
    if (child == endChild) {
      report(search, tree, from, end, 0, candidates);
      return;
    }
    search.spend(endChild - child);
    long next = tree.node(search.in, child);
    if (nearest <= edits) {
      report(search, tree, from, PrefixTree.firstPlace(next), nearest, matches);
    }
    // Without an edit to spare, only a symbol that the query has near here keeps a child alive.
    boolean allLive = nearest <= edits || (edits > 0 && state[edits - 1] != 0);
    long wanted = state[edits] << 1 | state[edits];
    for (; child < endChild; child++) {
      long positions = positionsOf[PrefixTree.symbol(next)];
      next = tree.node(search.in, child + 1);
      if ((allLive || (positions & wanted) != 0)
          && (step(depth + 1, positions) || nearest <= edits)) {
        int childEnd = child + 1 < endChild ? PrefixTree.firstPlace(next) : end;
        visit(search, tree, child, childEnd, depth + 1, nearest);
      }
    }
  }

  /** Sets the states of a child, and says whether any is alive. */
  private boolean step(int depth, long positions) {
    long[] before = states[depth - 1];
    long[] state = states[depth];
    long swapped = query.swaps && depth > 1 ? positions << 1 & positionsOnPath[depth - 1] : 0;
    positionsOnPath[depth] = positions;
    state[0] = before[0] << 1 & positions;
    for (int e = 1; e <= edits; e++) {
      long edited = before[e - 1] | (before[e - 1] | state[e - 1]) << 1;
      if (swapped != 0) {
        edited |= states[depth - 2][e - 1] << 2 & swapped;
      }
      state[e] = (before[e] << 1 & positions) | edited;
    }
    return state[edits] != 0;
  }

  private void report(
      SearchState search, PrefixTree tree, int from, int end, int least, CandidateQueue queue)
      throws IOException {
    search.entries += end - from;
    for (int place = from; place < end && least <= search.edits(); place++) {
      queue.add(search.block.address(tree.termAt(search.in, place)), least);
      if (queue.size() == TERMS_PER_FLUSH) {
        queue.flush(search, queue == matches);
      }
    }
  }
}
