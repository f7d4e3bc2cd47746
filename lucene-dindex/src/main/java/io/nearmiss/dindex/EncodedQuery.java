package io.nearmiss.dindex;

import org.apache.lucene.util.ArrayUtil;

/** The query in one block's alphabet. It is reused from search to search. */
final class EncodedQuery {
  byte[] symbols = new byte[0];
  int length;
  int shift;
  boolean swaps;

  void set(Target target, Alphabet alphabet) {
    length = target.length;
    shift = alphabet.shift;
    swaps = target.distance.swaps;
    symbols = ArrayUtil.grow(symbols, (length << shift) + Symbols.PADDING);
    alphabet.encode(target.codes, length, symbols, 0);
  }

  int symbol(int index) {
    return Symbols.get(symbols, 0, index, shift);
  }
}
