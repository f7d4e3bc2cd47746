package io.nearmiss.dindex.text;

import static java.util.stream.Collectors.joining;

import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.text.Clause.Edge;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.QueryVisitor;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.jspecify.annotations.Nullable;

/** An analysed text. It rewrites to the terms that the searcher's whole reader has for it. */
final class TextQuery extends Query {
  enum Mode {
    ALL,
    ANY,
    PHRASE
  }

  private final String text;
  private final Mode mode;
  private final List<TokenGraph> graphs;
  private final Slots slots;
  private final Leeway leeway;
  private final Analyzer analyzer;

  TextQuery(String text, Mode mode, List<TokenGraph> graphs, Leeway leeway, Analyzer analyzer) {
    this.text = text;
    this.mode = mode;
    this.graphs = graphs;
    this.slots = new Slots(graphs, text, analyzer);
    this.leeway = leeway;
    this.analyzer = analyzer;
  }

  /** Past a time-out it stays as it is, so that some of its terms never pass for all. */
  @Override
  public Query rewrite(IndexSearcher searcher) throws IOException {
    return Objects.requireNonNullElse(coverInTime(searcher), this);
  }

  @Override
  public Weight createWeight(IndexSearcher searcher, ScoreMode scoreMode, float boost)
      throws IOException {
    return Objects.requireNonNullElse(coverInTime(searcher), CoverQuery.NOTHING)
        .createWeight(searcher, scoreMode, boost);
  }

  private @Nullable CoverQuery coverInTime(IndexSearcher searcher) throws IOException {
    try {
      return cover(searcher);
    } catch (TimedOutException e) {
      return null;
    }
  }

  private CoverQuery cover(IndexSearcher searcher) throws IOException {
    List<Clause> clauses = new ArrayList<>();
    for (TokenGraph graph : graphs) {
      if (!graph.tokens().isEmpty() && (mode != Mode.PHRASE || slots.areAllIn(graph.field()))) {
        Speller speller = new Speller(searcher, graph.field(), leeway, analyzer);
        if (mode == Mode.PHRASE) {
          clauses.add(phrase(graph, speller));
        } else {
          addWords(graph, speller, slots, clauses);
        }
      }
    }
    return new CoverQuery(
        clauses,
        mode == Mode.PHRASE
            ? new int[] {CoverQuery.REQUIRED}
            : slots.missingCosts(leeway, mode == Mode.ALL, clauses));
  }

  /** The whole graph as one clause, for the one slot that a phrase has. */
  private static Clause phrase(TokenGraph graph, Speller speller) throws IOException {
    List<Token> tokens = graph.tokens();
    Map<Integer, List<Token>> leaving = graph.byNode();
    if (leaving.size() > 1 && !speller.hasPositions()) {
      throw new IllegalArgumentException(
          "field \"%s\" was indexed without positions, so it has no phrases: search for all words"
              .formatted(graph.field().name()));
    }
    List<Edge> edges = new ArrayList<>();
    for (Token token : tokens) {
      edges.add(speller.whole(token));
      edges.addAll(speller.split(token));
      for (Token next : leaving.getOrDefault(token.to(), List.of())) {
        edges.addAll(speller.joined(token, next));
      }
    }
    return Clause.of(
        graph.field(), 0, 1, edges, TokenGraph.firstNode(tokens), TokenGraph.lastNode(tokens));
  }

  private static void addWords(TokenGraph graph, Speller speller, Slots slots, List<Clause> clauses)
      throws IOException {
    SearchedField field = graph.field();
    Map<Integer, List<Token>> leaving = graph.byNode();
    for (List<Token> group : graph.bySpan()) {
      int first = TokenGraph.firstNode(group);
      int last = TokenGraph.lastNode(group);
      List<Token> following = leaving.getOrDefault(last, List.of());
      int from = slots.first(group.get(0));
      int to = slots.after(group.get(0), following);
      // Single words get clauses of their own, which spares them the reading of positions.
      List<Edge> inRows = new ArrayList<>();
      for (Token token : group) {
        if (token.from() != first || token.to() != last) {
          inRows.add(speller.whole(token));
          continue;
        }
        clauses.add(Clause.of(field, from, to, List.of(speller.whole(token)), first, last));
        inRows.addAll(speller.split(token));
        for (Token next : following) {
          int end = slots.after(next, leaving.getOrDefault(next.to(), List.of()));
          for (Edge both : speller.joined(token, next)) {
            clauses.add(Clause.of(field, from, end, List.of(both), first, next.to()));
          }
        }
      }
      if (!inRows.isEmpty()) {
        clauses.add(Clause.of(field, from, to, inRows, first, last));
      }
    }
  }

  @Override
  public void visit(QueryVisitor visitor) {
    if (graphs.stream().anyMatch(graph -> visitor.acceptField(graph.field().name()))) {
      visitor.visitLeaf(this);
    }
  }

  @Override
  public String toString(String defaultField) {
    String fields = graphs.stream().map(graph -> graph.field().toString()).collect(joining(","));
    boolean isUnfinished = graphs.get(0).tokens().stream().anyMatch(Token::isUnfinished);
    return (fields.equals(defaultField) ? "" : fields + ":")
        + mode.name().toLowerCase(Locale.ROOT)
        + "("
        + text
        + (isUnfinished ? "*)~" : ")~")
        + leeway.typos();
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof TextQuery other
        && mode == other.mode
        && slots.equals(other.slots)
        && leeway.equals(other.leeway)
        && (analyzer.equals(other.analyzer) || !stemsWhenRun());
  }

  private boolean stemsWhenRun() {
    return graphs.stream().anyMatch(graph -> graph.field().companion() != null);
  }

  @Override
  public int hashCode() {
    return Objects.hash(classHash(), mode.name(), graphs, leeway);
  }
}
