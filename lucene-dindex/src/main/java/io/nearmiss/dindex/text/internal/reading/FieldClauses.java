package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.Clause;
import io.nearmiss.dindex.text.internal.scoring.Clause.Edge;
import io.nearmiss.dindex.text.internal.scoring.LayoutBuilder;
import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import io.nearmiss.dindex.text.internal.scoring.Spellings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Makes the clauses of one field from its token graph. Not thread-safe. */
final class FieldClauses {
  /** The clause of a token's likeliest spellings, for which word order counts. */
  private record Placed(int slot, int clause, int width) {}

  private static final int EDGE_BYTES = 64;

  private final TokenGraph graph;
  private final SearchedField field;
  private final Speller speller;
  private final Spacing spacing;
  private final Likelihood likelihood;
  private final TypoLimits typos;
  private final LayoutBuilder layout;
  private final QueryBudget budget;
  private final Map<Integer, List<Token>> leaving;
  private final Map<Token, CharacterRun> runs;

  /** The nodes inside split words count down, to keep clear of the analyzer's. */
  private int lastNewNode;

  /**
   * Prepares a field.
   *
   * @param mendsRuns whether a {@link CharacterRun} may have typos
   */
  FieldClauses(
      TokenGraph graph,
      Speller speller,
      Spacing spacing,
      Likelihood likelihood,
      TypoLimits typos,
      boolean mendsRuns,
      LayoutBuilder layout,
      QueryBudget budget) {
    this.graph = graph;
    this.speller = speller;
    this.spacing = spacing;
    this.likelihood = likelihood;
    this.typos = typos;
    this.layout = layout;
    this.budget = budget;
    field = graph.field();
    leaving = graph.byNode();
    runs = mendsRuns ? CharacterRun.in(graph.tokens()) : Map.of();
  }

  /** Places the whole graph as one clause, on the one slot that a phrase has. */
  void placePhrase(int slop, boolean hasPositions) throws IOException {
    if (leaving.size() > 1 && !hasPositions) {
      throw new IllegalArgumentException(
          "field \"%s\" was indexed without positions, so it has no phrases: search for all words"
              .formatted(field.name()));
    }
    List<Token> tokens = graph.tokens();
    List<Edge> edges = new ArrayList<>();
    for (Token token : tokens) {
      int before = edges.size();
      addRun(token, edges);
      addWhole(token, edges);
      addSplits(token, edges);
      for (Token next : after(token)) {
        addJoined(token, next, edges);
      }
      budget.hold((long) EDGE_BYTES * (edges.size() - before));
    }
    placePaths(edges, TokenGraph.firstNode(tokens), TokenGraph.lastNode(tokens), slop, 0, 1);
  }

  /**
   * Places a clause for each way to read each word.
   *
   * @param typosAsStopWord takes in the slots whose word may be a misspelled stop word
   */
  void placeWords(Slots slots, boolean hasPositions, Map<Integer, Integer> typosAsStopWord)
      throws IOException {
    Map<Integer, List<Placed>> ending = new HashMap<>();
    for (List<Token> group : graph.bySpan()) {
      int first = TokenGraph.firstNode(group);
      int last = TokenGraph.lastNode(group);
      int from = slots.first(group.get(0));
      int to = slots.after(group.get(0), leaving.getOrDefault(last, List.of()));
      // Single words get clauses of their own, which spares them the reading of positions.
      List<Edge> inRows = new ArrayList<>();
      for (Token token : group) {
        if (token.from() != first || token.to() != last) {
          addWhole(token, inRows);
          addSplits(token, inRows);
          for (Token next : token.to() == last ? List.<Token>of() : after(token)) {
            addJoined(token, next, inRows);
          }
          continue;
        }
        for (Spellings word : speller.spellingsOf(token.wording())) {
          if (word.mayBeBlank() && to == from + 1) {
            typosAsStopWord.merge(from, word.typosAsBlank(), Math::min);
          }
          if (word.hasTerms()) {
            int clause = placeWord(word, from, to);
            if (hasPositions
                && to == from + 1
                && Likelihood.isLikely(word)
                && !word.isOnlyPrefixes()) {
              for (Placed before : ending.getOrDefault(first, List.of())) {
                layout.addSuccession(before.slot(), before.clause(), from, clause, before.width());
              }
              ending
                  .computeIfAbsent(last, node -> new ArrayList<>(1))
                  .add(new Placed(from, clause, token.width()));
            }
          }
        }
        addSplits(token, inRows);
        placeJoins(token, from, slots);
        if (hasPositions) {
          placeRun(token, from, slots);
        }
      }
      ending.remove(first);
      placePaths(inRows, first, last, 0, from, to);
    }
  }

  private void placeJoins(Token token, int from, Slots slots) throws IOException {
    for (Token next : after(token)) {
      List<Token> following = after(next);
      // The first part of a code does not stand for the whole of it.
      if (following.isEmpty() || !following.get(0).span().equals(next.span())) {
        for (Spellings both : spacing.join(token, next)) {
          placeWord(both, from, Math.max(from + 1, slots.after(next, following)));
        }
      }
    }
  }

  private void placeRun(Token token, int from, Slots slots) {
    CharacterRun run = runs.get(token);
    if (run != null) {
      List<Edge> edges = new ArrayList<>();
      addRun(token, edges);
      Token last = run.last();
      placePaths(edges, token.from(), last.to(), 0, from, slots.after(last, after(last)));
    }
  }

  private int placeWord(Spellings word, int from, int to) {
    return layout.place(Clause.ofWord(field.name(), field.boost(), word), from, to);
  }

  private void placePaths(List<Edge> edges, int first, int last, int slop, int from, int to) {
    Clause clause = Clause.ofPaths(field.name(), field.boost(), edges, first, last, slop);
    if (clause != null) {
      layout.place(clause, from, to);
    }
  }

  private List<Token> after(Token token) {
    return leaving.getOrDefault(token.to(), List.of());
  }

  private void addWhole(Token token, List<Edge> edges) {
    for (Spellings word : speller.spellingsOf(token.wording())) {
      edges.add(new Edge(token.from(), token.to(), token.width(), word));
    }
  }

  private void addSplits(Token token, List<Edge> edges) throws IOException {
    for (List<Spellings> parts : spacing.split(token.wording())) {
      int node = token.from();
      for (Spellings part : parts.subList(0, parts.size() - 1)) {
        edges.add(new Edge(node, --lastNewNode, 1, part));
        node = lastNewNode;
      }
      edges.add(new Edge(node, token.to(), token.width(), parts.get(parts.size() - 1)));
    }
  }

  private void addJoined(Token first, Token second, List<Edge> edges) throws IOException {
    for (Spellings both : spacing.join(first, second)) {
      edges.add(new Edge(first.from(), second.to(), second.width(), both));
    }
  }

  private void addRun(Token token, List<Edge> edges) {
    CharacterRun run = runs.get(token);
    if (run != null) {
      edges.addAll(run.edges(typos, speller, likelihood, () -> --lastNewNode));
    }
  }
}
