package io.nearmiss.dindex.text;

import java.util.List;
import java.util.Map;

/**
 * All that an analyzer made of one stretch of the text between two nodes of its token graph.
 *
 * @param width how many positions later the next word stands: more than 1 before a stop word
 * @param terms the field's terms that match with no typo, each with its weight
 * @param typed the words that typos are counted from; a synonym is none of them
 * @param isUnfinished whether the user may still be typing it
 * @param isStopWord whether it is here only because it is unfinished
 */
record Token(
    int from,
    int to,
    int width,
    Token.Span span,
    Map<String, Float> terms,
    List<String> typed,
    boolean isCode,
    boolean isUnfinished,
    boolean isStopWord) {
  /** Offsets in the text. */
  record Span(int start, int end) {}
}
