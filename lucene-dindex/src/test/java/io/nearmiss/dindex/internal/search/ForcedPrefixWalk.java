package io.nearmiss.dindex.internal.search;

import static org.junit.jupiter.api.Assertions.assertNull;

import io.nearmiss.dindex.internal.format.Block;
import io.nearmiss.dindex.internal.format.Records;
import io.nearmiss.dindex.internal.kernel.Verifier;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Walks a block's prefix tree, whatever the costs would have chosen. */
public final class ForcedPrefixWalk {
  private final EncodedQuery query = new EncodedQuery();
  private final PrefixWalk walk = new PrefixWalk(query, new Verifier());

  /** Each term that matches, with its distance. */
  public Map<String, Integer> search(Block block, SearchTarget target, int edits)
      throws IOException {
    Map<String, Integer> found = new HashMap<>();
    MatchSink sink =
        new MatchSink() {
          @Override
          public int limit() {
            return edits;
          }

          @Override
          public void accept(TermMatch match) throws IOException {
            assertNull(found.put(match.term(), match.distance), "a term came twice");
          }
        };
    SearchState search =
        new SearchState(block, target, sink, true, Deadline.INTERRUPTS, new Records());
    search.radius = edits;
    target.encode(block.alphabet, query);
    walk.run(search, block.prefixTree, edits);
    return found;
  }
}
