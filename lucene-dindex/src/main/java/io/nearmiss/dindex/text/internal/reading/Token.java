package io.nearmiss.dindex.text.internal.reading;

/**
 * All that an analyzer made of one stretch of the text between two nodes of its token graph.
 *
 * @param width how many positions later the next word stands: more than 1 before a stop word
 * @param span its place in the text, or that of the whole code which it is a part of
 * @param ownSpan its own place
 */
record Token(int from, int to, int width, Token.Span span, Token.Span ownSpan, Wording wording) {
  /** Offsets in the text. */
  record Span(int start, int end) {}
}
