package io.nearmiss.dindex;

import org.apache.lucene.util.ArrayUtil;

/** The query in one block's alphabet. It is reused from search to search. */
final class EncodedQuery {
  byte[] symbols = new byte[0];
  int length;
  int shift;
  int alphabetSize;
  boolean swaps;

  void set(Target target, Alphabet alphabet) {
    resize(target.length, alphabet, target.distance.swaps);
    alphabet.encode(target.codes, length, symbols, 0);
  }

  /** Makes a term the query, for Levenshtein distances. */
  void set(byte[] term, int start, int length, Alphabet alphabet) {
    resize(length, alphabet, false);
    System.arraycopy(term, start, symbols, 0, length << shift);
  }

  private void resize(int length, Alphabet alphabet, boolean swaps) {
    this.length = length;
    this.swaps = swaps;
    shift = alphabet.shift;
    alphabetSize = alphabet.size();
    if (symbols.length < (length << shift) + Symbols.PADDING) {
      symbols = ArrayUtil.grow(symbols, (length << shift) + Symbols.PADDING);
    }
  }

  int symbol(int index) {
    return Symbols.get(symbols, 0, index, shift);
  }
}
