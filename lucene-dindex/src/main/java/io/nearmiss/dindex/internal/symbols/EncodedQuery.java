package io.nearmiss.dindex.internal.symbols;

import org.apache.lucene.util.ArrayUtil;

/**
 * The query in one block's alphabet. It is reused from search to search.
 *
 * @lucene.internal
 */
public final class EncodedQuery {

  public byte[] symbols = new byte[0];
  public int length;
  public int shift;
  public int alphabetSize;
  public boolean swaps;

  /** Whether a term is as near as its nearest prefix. */
  public boolean asPrefix;

  /** Encodes a text of {@code length} codes, as {@link EditUnit#codes(String)} gives it. */
  public void set(String codes, int length, boolean swaps, Alphabet alphabet) {
    assert codes.codePointCount(0, codes.length()) == length;
    resize(length, alphabet, swaps);
    if (codes.length() == length) {
      // Without surrogate pairs each char is a code, and the iterations are independent.
      for (int i = 0; i < length; i++) {
        Symbols.set(symbols, 0, i, shift, alphabet.symbolOf(codes.charAt(i)));
      }
    } else {
      alphabet.encode(codes.codePoints().toArray(), length, symbols, 0);
    }
  }

  /** Makes a term the query, for Levenshtein distances. */
  public void set(byte[] term, int start, int length, Alphabet alphabet) {
    resize(length, alphabet, false);
    System.arraycopy(term, start, symbols, 0, length << shift);
  }

  private void resize(int length, Alphabet alphabet, boolean swaps) {
    this.length = length;
    this.swaps = swaps;
    asPrefix = false;
    shift = alphabet.shift;
    alphabetSize = alphabet.size();
    if (symbols.length < (length << shift) + Symbols.PADDING) {
      symbols = ArrayUtil.grow(symbols, (length << shift) + Symbols.PADDING);
    }
  }

  /** The difference in length, which is the least number of edits. */
  public int gapTo(int termLength) {
    return Math.abs(length - termLength);
  }

  /** Whether the query has {@code count} symbols from {@code at} on. */
  public boolean has(int at, int count) {
    return at >= 0 && at + count <= length;
  }

  /** Those symbols as one number: a <em>run</em>. */
  public long run(int at, int count) {
    return Symbols.run(symbols, 0, at, count, shift);
  }

  /** A run as it would be with its last symbol and the next exchanged, if there are both. */
  public long runWithLastSwapped(int at, int count) {
    return count == 0 || at + count == length
        ? run(at, count)
        : run(at, count - 1) | run(at + count, 1) << ((count - 1) << (shift + 3));
  }

  /** A run, not empty, as it would be with its first symbol and the one before exchanged. */
  public long runWithFirstSwapped(int at, int count) {
    return at == 0
        ? run(at, count)
        : run(at - 1, 1) | run(at + 1, count - 1) << (Byte.SIZE << shift);
  }

  public int symbol(int index) {
    return Symbols.get(symbols, 0, index, shift);
  }
}
