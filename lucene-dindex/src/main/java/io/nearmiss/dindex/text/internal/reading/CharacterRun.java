package io.nearmiss.dindex.text.internal.reading;

import static java.util.stream.Collectors.joining;

import io.nearmiss.dindex.text.internal.scoring.Clause.Edge;
import io.nearmiss.dindex.text.internal.scoring.IndexTerm;
import io.nearmiss.dindex.text.internal.scoring.Spellings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntSupplier;

/**
 * Characters in a row that are each a token, as Lucene's standard tokenizer cuts Chinese and
 * Japanese. The run has typos as a word does. Its graph is a Levenshtein automaton over positions:
 * a node for each number of characters read and typos made, and blanks for the characters that are
 * wrong, extra or missing.
 */
final class CharacterRun {
  private static final int LONGEST = 64;

  /** The graph grows with each typo, and so do the documents that it has to judge. */
  private static final int MOST_TYPOS = 2;

  private final List<Token> tokens;

  private CharacterRun(List<Token> tokens) {
    this.tokens = tokens;
  }

  /** The runs among a field's tokens, by their first. */
  static Map<Token, CharacterRun> in(List<Token> tokens) {
    Map<Token, CharacterRun> runs = new HashMap<>();
    for (int start = 0, end; start < tokens.size(); start = end) {
      end = start + 1;
      while (end < tokens.size() && follows(tokens.get(end - 1), tokens.get(end))) {
        end++;
      }
      if (end - start > 1 && end - start <= LONGEST) {
        runs.put(tokens.get(start), new CharacterRun(tokens.subList(start, end)));
      }
    }
    return runs;
  }

  private static boolean follows(Token first, Token second) {
    return first.span().end() == second.span().start()
        && first.to() == second.from()
        && first.width() == 1
        && isCharacter(first)
        && isCharacter(second);
  }

  private static boolean isCharacter(Token token) {
    String surface = token.wording().surface();
    return surface.codePointCount(0, surface.length()) == 1
        && Character.getType(surface.codePointAt(0)) == Character.OTHER_LETTER;
  }

  Token last() {
    return tokens.get(tokens.size() - 1);
  }

  /**
   * The edges from the run's first node to its last; none if it may have no typo.
   *
   * @param newNodes gives numbers that no other node has
   */
  List<Edge> edges(
      TypoLimits limits, Speller speller, Likelihood likelihood, IntSupplier newNodes) {
    int length = tokens.size();
    String word = tokens.stream().map(token -> token.wording().surface()).collect(joining());
    int allowed = Math.min(Math.min(MOST_TYPOS, length - 1), limits.allowedIn(word, false));
    if (allowed == 0) {
      return List.of();
    }
    int[][] nodes = new int[length + 1][allowed + 1];
    for (int read = 0; read <= length; read++) {
      boolean isEnd = read == length;
      Arrays.setAll(nodes[read], typos -> isEnd ? last().to() : newNodes.getAsInt());
    }
    nodes[0][0] = tokens.get(0).from();
    Spellings blank = likelihood.blank(1);
    List<Edge> edges = new ArrayList<>();
    for (int read = 0; read < length; read++) {
      Token token = tokens.get(read);
      List<IndexTerm> terms = speller.exactTermsOf(token.wording());
      for (int typos = 0; typos <= allowed; typos++) {
        int from = nodes[read][typos];
        edges.add(
            new Edge(from, nodes[read + 1][typos], token.width(), likelihood.plain(terms, 0)));
        if (typos == allowed || read < limits.requiredPrefix()) {
          continue;
        }
        // A wrong character, an extra one, a missing one, and a swap.
        edges.add(new Edge(from, nodes[read + 1][typos + 1], token.width(), blank));
        edges.add(new Edge(from, nodes[read + 1][typos + 1], token.width() - 1, blank));
        edges.add(new Edge(from, nodes[read][typos + 1], 1, blank));
        if (read + 1 < length) {
          Token next = tokens.get(read + 1);
          int between = newNodes.getAsInt();
          Spellings early = likelihood.plain(speller.exactTermsOf(next.wording()), 1);
          edges.add(new Edge(from, between, 1, early));
          edges.add(
              new Edge(
                  between, nodes[read + 2][typos + 1], next.width(), likelihood.plain(terms, 0)));
        }
      }
    }
    return edges;
  }
}
