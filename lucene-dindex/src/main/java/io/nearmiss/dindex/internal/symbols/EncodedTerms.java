package io.nearmiss.dindex.internal.symbols;

import io.nearmiss.sidecar.TermBlock;
import java.util.Arrays;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.util.ArrayUtil;
import org.apache.lucene.util.BytesRef;

/**
 * A block's terms as symbols on the heap, by length and then rank, while the block is written.
 *
 * @lucene.internal
 */
public final class EncodedTerms {
  public final Alphabet alphabet;
  public final byte[] symbols;

  /** Each term's index in the {@link TermBlock}. */
  public final int[] sources;

  /** The first term of each length, and then the number of terms. */
  private final int[] firstOfLength;

  /** Where the symbols of each length start, and then where they all end. */
  private final int[] startOfLength;

  public EncodedTerms(TermBlock terms, EditUnit unit, int[] ranks) {
    BytesRef view = new BytesRef();
    int[] codes = new int[Math.min(terms.totalBytes(), IndexWriter.MAX_TERM_LENGTH)];
    int[] frequencies = new int[256];
    int[] lengths = new int[terms.size()];
    int[] termOfRank = new int[terms.size()];
    int longest = 0;
    for (int i = 0; i < lengths.length; i++) {
      int length = unit.codes(terms.term(i, view), codes);
      for (int at = 0; at < length; at++) {
        if (codes[at] >= frequencies.length) {
          frequencies = ArrayUtil.grow(frequencies, codes[at] + 1);
        }
        frequencies[codes[at]]++;
      }
      lengths[ranks[i]] = length;
      termOfRank[ranks[i]] = i;
      longest = Math.max(longest, length);
    }
    alphabet = Alphabet.of(frequencies);
    CountingSort byLength = CountingSort.of(lengths, longest + 1);
    sources = byLength.order();
    Arrays.setAll(sources, i -> termOfRank[sources[i]]);
    firstOfLength = byLength.starts();
    startOfLength = new int[longest + 2];
    for (int length = 0; length <= longest; length++) {
      startOfLength[length + 1] = startOfLength[length] + count(length) * bytes(length);
    }
    symbols = new byte[startOfLength[longest + 1] + Symbols.PADDING];
    int start = 0;
    for (int source : sources) {
      int length = unit.codes(terms.term(source, view), codes);
      alphabet.encode(codes, length, symbols, start);
      start += bytes(length);
    }
  }

  public int size() {
    return sources.length;
  }

  public int longest() {
    return firstOfLength.length - 2;
  }

  /** The number of the first term that is at least this long. */
  public int first(int length) {
    return firstOfLength[Math.min(length, longest() + 1)];
  }

  public int count(int length) {
    return first(length + 1) - first(length);
  }

  public int bytes(int length) {
    return length << alphabet.shift;
  }

  /** Where the symbols of a length's term number {@code index} start. */
  public int start(int length, int index) {
    return startOfLength[length] + index * bytes(length);
  }

  /** Puts the terms of one length into a new order. */
  public void reorder(int length, int[] order) {
    assert order.length == count(length);
    byte[] oldSymbols = Arrays.copyOfRange(symbols, start(length, 0), start(length, order.length));
    int[] oldSources = Arrays.copyOfRange(sources, first(length), first(length + 1));
    for (int i = 0; i < order.length; i++) {
      System.arraycopy(
          oldSymbols, order[i] * bytes(length), symbols, start(length, i), bytes(length));
      sources[first(length) + i] = oldSources[order[i]];
    }
  }
}
