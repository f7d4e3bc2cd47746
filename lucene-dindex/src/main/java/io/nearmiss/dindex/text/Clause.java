package io.nearmiss.dindex.text;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * One way for a field to cover some of the text's slots: a word, or words next to each other along
 * any path of a graph from {@link #START} to {@link #END}.
 *
 * @param edges in an order in which each follows all that lead to it
 */
record Clause(SearchedField field, int fromSlot, int toSlot, List<Clause.Edge> edges, int nodes) {
  static final int START = 0;
  static final int END = 1;

  /**
   * A word between two nodes.
   *
   * @param width how many positions later the next word stands
   */
  record Edge(int from, int to, int width, Word word) {}

  /** A clause of the paths between two nodes, which may have any numbers. */
  static Clause of(
      SearchedField field, int fromSlot, int toSlot, List<Edge> edges, int first, int last) {
    Map<Integer, Integer> numbers = new HashMap<>(Map.of(first, START, last, END));
    List<Edge> renumbered = new ArrayList<>();
    for (Edge edge : edges) {
      int from = numbers.computeIfAbsent(edge.from(), node -> numbers.size());
      int to = numbers.computeIfAbsent(edge.to(), node -> numbers.size());
      renumbered.add(new Edge(from, to, edge.width(), edge.word()));
    }
    return new Clause(field, fromSlot, toSlot, renumbered, numbers.size());
  }

  /** Equal for clauses that match alike, wherever they stand in the text. */
  Clause withoutSlots() {
    return new Clause(field, 0, 0, edges, nodes);
  }

  /** Whether the order of words matters. */
  boolean isPhrase() {
    return nodes > 2;
  }

  @Override
  public String toString() {
    String words = edges.stream().map(edge -> edge.word().toString()).collect(joining(" "));
    return field + ":" + (isPhrase() ? '"' + words + '"' : words);
  }
}
