package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.text.internal.scoring.QueryBudget;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;

/**
 * A text as the analyzers of the searched fields see it. Immutable.
 *
 * @lucene.internal
 */
public final class AnalyzedText {
  final List<TokenGraph> graphs;
  final Slots slots;
  final Analyzer analyzer;

  /** What the query's budget is charged for it. */
  final long bytes;

  /**
   * Analyses a text.
   *
   * @param asYouType whether a word that ends it is unfinished
   * @throws IllegalArgumentException if it has too many tokens for a {@link QueryBudget}
   */
  public AnalyzedText(
      String text, List<SearchedField> fields, Analyzer analyzer, boolean asYouType) {
    QueryBudget budget = new QueryBudget(0);
    TokenGraphReader.Shared shared = new TokenGraphReader.Shared(text, analyzer, budget);
    List<TokenGraph> read = new ArrayList<>();
    for (SearchedField field : fields) {
      read.add(TokenGraphReader.read(shared, field, asYouType));
    }
    graphs = List.copyOf(read);
    slots = new Slots(graphs, text, analyzer);
    this.analyzer = analyzer;
    bytes = budget.bytes();
  }

  /** The fields, in the order in which they were given. */
  public List<SearchedField> fields() {
    return graphs.stream().map(TokenGraph::field).toList();
  }

  /** Whether no field has a token for it. */
  public boolean isEmpty() {
    return slots.count() == 0;
  }

  /** The number of its words, but for stop words. */
  public int countWords() {
    return slots.countWords();
  }

  /** Whether its last word may go on. */
  public boolean isUnfinished() {
    return graphs.stream()
        .flatMap(graph -> graph.tokens().stream())
        .anyMatch(token -> token.wording().isUnfinished());
  }

  /** Whether a word would be allowed more typos if no document had it. */
  public boolean hasShortWord(TypoLimits typos) {
    return graphs.stream()
        .flatMap(graph -> graph.tokens().stream())
        .map(Token::wording)
        .anyMatch(
            wording ->
                wording.typed().stream()
                    .anyMatch(
                        word ->
                            typos.allowedInUnknown(word, wording.isCode())
                                > typos.allowedIn(word, wording.isCode())));
  }

  /** Whether the analyzer is needed again, to stem the words that a companion has. */
  public boolean hasCompanion() {
    return graphs.stream().anyMatch(graph -> graph.field().companion() != null);
  }

  @Override
  public boolean equals(Object object) {
    return object instanceof AnalyzedText other
        && slots.equals(other.slots)
        && (analyzer.equals(other.analyzer) || !hasCompanion());
  }

  @Override
  public int hashCode() {
    return graphs.hashCode();
  }
}
