package io.nearmiss.dindex.text.internal.scoring;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One way for a field to stand for some of the text: a word, or words in a row along any path of a
 * graph from {@link #START} to {@link #END}.
 *
 * @param boost a factor on the field's relevance
 * @param edges in an order in which each follows all that lead to it
 * @param slop how many other words may stand between those of a row, in all
 * @lucene.internal
 */
public record Clause(String field, float boost, List<Clause.Edge> edges, int nodes, int slop) {
  static final int START = 0;
  static final int END = 1;

  /**
   * A word between two nodes.
   *
   * @param width how many positions later the next word stands
   */
  public record Edge(int from, int to, int width, Spellings word) {}

  /** A clause of one word. */
  public static Clause ofWord(String field, float boost, Spellings word) {
    return new Clause(field, boost, List.of(new Edge(START, END, 1, word)), 2, 0);
  }

  /** A clause of the paths between two nodes, which may have any numbers, or null if none leads. */
  public static @Nullable Clause ofPaths(
      String field, float boost, List<Edge> edges, int first, int last, int slop) {
    if (edges.isEmpty()) {
      return null;
    }
    Map<Integer, Integer> numbers = new HashMap<>(Map.of(first, START, last, END));
    List<Edge> renumbered = new ArrayList<>(edges.size());
    boolean leads = false;
    for (Edge edge : edges) {
      Integer from = numbers.get(edge.from());
      if (from != null && (edge.word().hasTerms() || edge.word().mayBeBlank())) {
        int to = numbers.computeIfAbsent(edge.to(), node -> numbers.size());
        renumbered.add(new Edge(from, to, edge.width(), edge.word()));
        leads |= to == END;
      }
    }
    return leads && renumbered.stream().anyMatch(edge -> edge.word().hasTerms())
        ? new Clause(field, boost, renumbered, numbers.size(), slop)
        : null;
  }

  boolean isWord() {
    return nodes == 2 && edges.size() == 1;
  }

  /** Each of its words once. */
  Collection<Spellings> distinctWords() {
    if (edges.size() == 1) {
      return List.of(edges.get(0).word());
    }
    Set<Spellings> words = new LinkedHashSet<>();
    edges.forEach(edge -> words.add(edge.word()));
    return words;
  }

  @Override
  public String toString() {
    String words = edges.stream().map(edge -> edge.word().toString()).collect(joining(" "));
    return field
        + (boost == 1 ? ":" : "^" + boost + ":")
        + (isWord() ? words : '"' + words + '"')
        + (slop == 0 ? "" : "~" + slop);
  }
}
