package io.nearmiss.dindex;

import org.apache.lucene.util.ArrayUtil;

/** The query in one block's alphabet. It is reused from search to search. */
final class EncodedQuery {
  final byte[] sketchSpace = new byte[Sketcher.MOST_BITS];
  byte[] symbols = new byte[0];
  int length;
  int shift;
  int alphabetSize;
  boolean swaps;

  void set(Target target, Alphabet alphabet) {
    resize(target.length, alphabet, target.distance.swaps);
    String codes = target.codes;
    if (codes.length() == length) {
      // Without surrogate pairs, no step has to wait for the one before it.
      for (int i = 0; i < length; i++) {
        Symbols.set(symbols, 0, i, shift, alphabet.symbolOf(codes.charAt(i)));
      }
    } else {
      alphabet.encode(codes.codePoints().toArray(), length, symbols, 0);
    }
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

  /** The difference in length, which is the least number of edits. */
  int gapTo(LengthGroup group) {
    return Math.abs(length - group.length);
  }

  boolean has(int at, int count) {
    return at >= 0 && at + count <= length;
  }

  long run(int at, int count) {
    return Symbols.run(symbols, 0, at, count, shift);
  }

  /** A run as it would be with its last symbol and the next exchanged, if there are both. */
  long runWithLastSwapped(int at, int count) {
    return count == 0 || at + count == length
        ? run(at, count)
        : run(at, count - 1) | run(at + count, 1) << ((count - 1) << (shift + 3));
  }

  /** The same with its first symbol and the one before. The run must not be empty. */
  long runWithFirstSwapped(int at, int count) {
    return at == 0 ? run(at, count) : run(at - 1, 1) | run(at + 1, count - 1) << (8 << shift);
  }

  int symbol(int index) {
    return Symbols.get(symbols, 0, index, shift);
  }
}
