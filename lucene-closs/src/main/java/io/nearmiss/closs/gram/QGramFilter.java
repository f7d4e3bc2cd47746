package io.nearmiss.closs.gram;

import io.nearmiss.closs.internal.bags.SortedGrams;
import java.io.IOException;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.PositionIncrementAttribute;
import org.jspecify.annotations.Nullable;

/**
 * Replaces each token with its {@linkplain QGramBag bag of q-grams}, from left to right. All grams
 * of a token keep its position and offsets.
 */
public final class QGramFilter extends TokenFilter {
  /** Pads a token's start. Unicode reserves this noncharacter for uses inside a program. */
  public static final char START = '\uFDD0';

  /** Pads a token's end; also a noncharacter. */
  public static final char END = '\uFDD1';

  private final CharTermAttribute term = addAttribute(CharTermAttribute.class);
  private final PositionIncrementAttribute increment =
      addAttribute(PositionIncrementAttribute.class);
  private final int q;

  private @Nullable State token;
  private int[] symbols = new int[0];
  private int nextGram;
  private int pendingIncrement;

  /** A filter for a q from 1 to {@link QGramBag#MAX_GRAM_SIZE}. */
  public QGramFilter(TokenStream input, int q) {
    super(input);
    this.q = QGramBag.checkGramSize(q);
  }

  @Override
  public boolean incrementToken() throws IOException {
    // A loop, because an empty token has no unigrams.
    while (nextGram + q > symbols.length) {
      if (!input.incrementToken()) {
        return false;
      }
      token = captureState();
      symbols = SortedGrams.padded(term, q);
      nextGram = 0;
      pendingIncrement += increment.getPositionIncrement();
    }
    restoreState(token);
    term.setEmpty();
    for (int i = 0; i < q; i++) {
      append(symbols[nextGram + i]);
    }
    nextGram++;
    increment.setPositionIncrement(pendingIncrement);
    pendingIncrement = 0;
    return true;
  }

  private void append(int symbol) {
    if (symbol == SortedGrams.START || symbol == SortedGrams.END) {
      term.append(symbol == SortedGrams.START ? START : END);
    } else if (Character.isBmpCodePoint(symbol)) {
      term.append((char) symbol);
    } else {
      term.append(Character.highSurrogate(symbol)).append(Character.lowSurrogate(symbol));
    }
  }

  @Override
  public void end() throws IOException {
    super.end();
    increment.setPositionIncrement(increment.getPositionIncrement() + pendingIncrement);
  }

  @Override
  public void reset() throws IOException {
    super.reset();
    token = null;
    symbols = new int[0];
    nextGram = 0;
    pendingIncrement = 0;
  }
}
