package io.nearmiss.dindex.text.internal.reading;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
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
      codes.set(slot, codes.get(slot) || token.wording().isCode());
      stopWords.set(slot, stopWords.get(slot) || token.wording().isStopWord());
    }
    for (TokenGraph graph : graphs) {
      Map<String, Boolean> known = new HashMap<>();
      Function<String, Boolean> isStopWord =
          word -> Analysis.isStopWord(analyzer, graph.field().name(), word);
      for (int slot : droppedBy(graph)) {
        String word = text.substring(Math.min(starts[slot], ends[slot]), ends[slot]);
        if (!codes.get(slot) && known.computeIfAbsent(word, isStopWord)) {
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

  int count() {
    return starts.length;
  }

  int countWords() {
    int others = starts.length - stopWords.cardinality();
    return others > 0 ? others : starts.length;
  }

  /**
   * What a document is charged for each slot that it does not cover. A stop word cannot be found in
   * its field, so asking for it would rule the field out; but some word has to be asked for.
   *
   * @param charge for a word that matters
   * @param typosAsStopWord by slot, for a word that may be a misspelled stop word
   */
  int[] missingCosts(int charge, Map<Integer, Integer> typosAsStopWord) {
    int[] costs = new int[starts.length];
    Arrays.fill(costs, charge);
    BitSet optional = (BitSet) stopWords.clone();
    typosAsStopWord.keySet().forEach(optional::set);
    if (optional.cardinality() < starts.length) {
      typosAsStopWord.forEach((slot, typos) -> costs[slot] = typos);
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
