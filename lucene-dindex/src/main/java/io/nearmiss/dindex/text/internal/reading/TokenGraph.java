package io.nearmiss.dindex.text.internal.reading;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** A text as one field's analyzer sees it. The tokens are in the order of their first nodes. */
record TokenGraph(SearchedField field, List<Token> tokens) {
  /** The tokens that leave each node. */
  Map<Integer, List<Token>> byNode() {
    Map<Integer, List<Token>> leaving = new LinkedHashMap<>();
    tokens.forEach(t -> leaving.computeIfAbsent(t.from(), node -> new ArrayList<>(1)).add(t));
    return leaving;
  }

  /** The tokens of each stretch of text: several for a code's parts or a synonym of many words. */
  Collection<List<Token>> bySpan() {
    Map<Token.Span, List<Token>> groups = new LinkedHashMap<>();
    tokens.forEach(t -> groups.computeIfAbsent(t.span(), span -> new ArrayList<>(1)).add(t));
    return groups.values();
  }

  static int firstNode(List<Token> tokens) {
    return tokens.get(0).from();
  }

  static int lastNode(List<Token> tokens) {
    int last = 0;
    for (Token token : tokens) {
      last = Math.max(last, token.to());
    }
    return last;
  }
}
