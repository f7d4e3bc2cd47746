package io.nearmiss.closs.server;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Lexicon;
import io.nearmiss.dindex.suggest.Suggester;
import java.io.IOException;
import java.util.List;

/**
 * A field's terms in all shards, with their counts summed. A {@link Suggester} over it says what it
 * would over one index. It serves one request, and each call is a round trip to the shards.
 */
public final class ShardedLexicon implements Lexicon {
  /** Keeps a question well under the 2 MB that servers take in a request by default. */
  private static final int PAIRS_PER_QUESTION = 2000;

  private final Shards shards;
  private final RequestBudget budget;

  /** The terms that some shards answer with. */
  public ShardedLexicon(Shards shards, RequestBudget budget) {
    this.shards = shards;
    this.budget = budget;
  }

  @Override
  public List<List<Neighbor>> find(List<Lookup> lookups) throws IOException {
    return lookups.isEmpty() ? List.of() : new LookupsQuestion(lookups).askOf(shards, budget);
  }

  @Override
  public long[] together(List<Pair> pairs) throws IOException {
    long[] counts = new long[pairs.size()];
    for (int start = 0; start < counts.length; start += PAIRS_PER_QUESTION) {
      List<Pair> some = pairs.subList(start, Math.min(counts.length, start + PAIRS_PER_QUESTION));
      System.arraycopy(
          new PairsQuestion(some).askOf(shards, budget), 0, counts, start, some.size());
    }
    return counts;
  }
}
