package io.nearmiss.dindex.text;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.lucene.analysis.Analyzer;

/**
 * The places in a text that a document has to cover: one wherever a token of any field starts. By
 * them, words line up across fields whose analyzers cut the text differently.
 */
final class Slots {
  private final List<TokenGraph> graphs;
  private final int[] starts;

  /** The slots of words that some field takes for stop words. */
  private final BitSet stopWords = new BitSet();

  /** The fields that drop a word which matters. */
  private final Set<SearchedField> partial = new HashSet<>();

  Slots(List<TokenGraph> graphs, String text, Analyzer analyzer) {
    this.graphs = graphs;
    List<Token> all = graphs.stream().flatMap(graph -> graph.tokens().stream()).toList();
    starts = all.stream().mapToInt(token -> token.span().start()).sorted().distinct().toArray();
    int[] ends = new int[starts.length];
    Arrays.fill(ends, text.length());
    BitSet codes = new BitSet();
    for (Token token : all) {
      int slot = first(token);
      ends[slot] = Math.min(ends[slot], token.span().end());
      codes.set(slot, codes.get(slot) || token.isCode());
      stopWords.set(slot, stopWords.get(slot) || token.isStopWord());
    }
    for (TokenGraph graph : graphs) {
      for (int slot : droppedBy(graph)) {
        String word = text.substring(Math.min(starts[slot], ends[slot]), ends[slot]);
        if (!codes.get(slot) && Analysis.isStopWord(analyzer, graph.field().name(), word)) {
          stopWords.set(slot);
        } else {
          partial.add(graph.field());
        }
      }
    }
    stopWords.andNot(codes);
  }

  private int[] droppedBy(TokenGraph graph) {
    BitSet dropped = new BitSet();
    dropped.set(0, starts.length, !graph.tokens().isEmpty());
    graph.tokens().forEach(token -> dropped.clear(first(token), after(token, List.of())));
    return dropped.stream().toArray();
  }

  /** Whether a field keeps every word but stop words, as it must to hold the text as a phrase. */
  boolean areAllIn(SearchedField field) {
    return !partial.contains(field);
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
  int[] missingCosts(Leeway leeway, boolean allRequired, List<Clause> clauses) {
    int[] costs = new int[starts.length];
    for (TokenGraph graph : graphs) {
      for (Token token : graph.tokens()) {
        int cost = allRequired ? CoverQuery.REQUIRED : 1 + leeway.allowedIn(token);
        costs[first(token)] = Math.max(costs[first(token)], cost);
      }
    }
    // A stop word cannot be found in its field, so asking for it would rule the field out.
    int[] lenient = costs.clone();
    BitSet optional = (BitSet) stopWords.clone();
    stopWords.stream().forEach(slot -> lenient[slot] = 0);
    for (Clause clause : clauses) {
      int slot = clause.fromSlot();
      Word word = clause.edges().get(0).word();
      if (!clause.isPhrase() && clause.toSlot() == slot + 1 && word.mayBeStopWord()) {
        optional.set(slot);
        lenient[slot] = Math.min(lenient[slot], word.typosAsStopWord());
      }
    }
    if (optional.cardinality() < starts.length) {
      return lenient;
    }
    if (stopWords.cardinality() < starts.length) {
      stopWords.stream().forEach(slot -> costs[slot] = 0);
    }
    return costs;
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof Slots other
        && graphs.equals(other.graphs)
        && stopWords.equals(other.stopWords)
        && partial.equals(other.partial);
  }

  @Override
  public int hashCode() {
    return graphs.hashCode();
  }

  private int atOrAfter(int offset) {
    int at = Arrays.binarySearch(starts, offset);
    return at < 0 ? ~at : at;
  }
}
