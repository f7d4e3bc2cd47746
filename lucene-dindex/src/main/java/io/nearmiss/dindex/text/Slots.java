package io.nearmiss.dindex.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * The places in a text that a document has to cover: one wherever a token of any field starts. By
 * them, words line up across fields whose analyzers cut the text differently.
 */
final class Slots {
  private final List<TokenGraph> graphs;
  private final int[] starts;

  Slots(List<TokenGraph> graphs) {
    this.graphs = graphs;
    BitSet all = new BitSet();
    graphs.forEach(graph -> graph.tokens().forEach(token -> all.set(token.span().start())));
    starts = all.stream().toArray();
  }

  int first(Token token) {
    return atOrAfter(token.span().start());
  }

  /** The slot after a token's last. Overlapping tokens, such as bigrams, end at the next one. */
  int after(Token token, List<Token> following) {
    int end = token.span().end();
    for (Token next : following) {
      if (next.span().start() > token.span().start()) {
        end = Math.min(end, next.span().start());
      }
    }
    return Math.max(first(token) + 1, atOrAfter(end));
  }

  /** The typos that a document is charged for each slot that it does not cover. */
  int[] missingCosts(Leeway leeway, boolean allRequired) {
    int[] costs = new int[starts.length];
    BitSet stopWords = new BitSet();
    BitSet codes = new BitSet();
    for (TokenGraph graph : graphs) {
      BitSet dropped = new BitSet();
      dropped.set(0, starts.length, !graph.tokens().isEmpty());
      for (Token token : graph.tokens()) {
        int slot = first(token);
        int cost = allRequired ? CoverQuery.REQUIRED : 1 + leeway.allowedIn(token);
        costs[slot] = Math.max(costs[slot], cost);
        dropped.clear(slot, after(token, List.of()));
        if (token.isCode()) {
          codes.set(slot);
        }
      }
      stopWords.or(dropped);
    }
    // A word that one field drops cannot be found there, so asking for it would rule the field out.
    stopWords.andNot(codes);
    if (stopWords.cardinality() < starts.length) {
      stopWords.stream().forEach(slot -> costs[slot] = 0);
    }
    return costs;
  }

  private int atOrAfter(int offset) {
    int at = Arrays.binarySearch(starts, offset);
    return at < 0 ? ~at : at;
  }
}
