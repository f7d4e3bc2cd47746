package io.nearmiss.dindex.text.internal.reading;

import java.util.BitSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The codes and numbers of a text, which neither queries nor suggestions correct: the runs of
 * letters, digits and {@code -./_} that hold a digit. A hyphen between two words of four letters or
 * more ends one, as in {@code 18-volt-drill}. Immutable.
 *
 * @lucene.internal
 */
public final class Codes {
  /** Letters without case are left out, as their scripts may have no spaces to end a code. */
  private static final Pattern MAYBE_CODE =
      Pattern.compile("(?:[\\p{Lu}\\p{Ll}\\p{N}./_]|(?<!\\p{L}{4})-|-(?!\\p{L}{4}))++");

  private final BitSet inCode = new BitSet();

  /** Finds those of a text. */
  public Codes(String text) {
    if (hasDigit(text)) {
      for (Matcher run = MAYBE_CODE.matcher(text); run.find(); ) {
        inCode.set(run.start(), run.end(), hasDigit(run.group()));
      }
    }
  }

  /** Whether a token that starts at an offset of the text is a code or a part of one. */
  public boolean has(int start, CharSequence term) {
    return inCode.get(start) || hasDigit(term);
  }

  /** The parts of a code get the span of the whole, which makes them match only together. */
  Token.Span widen(Token.Span span) {
    int start = span.start();
    int end = span.end();
    if (inCode.isEmpty()) {
      return span;
    }
    return new Token.Span(
        inCode.get(start) ? inCode.previousClearBit(start) + 1 : start,
        end > start && inCode.get(end - 1) ? inCode.nextClearBit(end) : end);
  }

  private static boolean hasDigit(CharSequence text) {
    for (int i = 0; i < text.length(); i++) {
      if (Character.isDigit(Character.codePointAt(text, i))) {
        return true;
      }
    }
    return false;
  }
}
