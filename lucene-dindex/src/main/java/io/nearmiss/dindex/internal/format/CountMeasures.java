package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import io.nearmiss.dindex.internal.symbols.Symbols;
import java.io.IOException;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexInput;

/**
 * Measures that need no distance computation. The symbols form eight classes, and a split's
 * function is the number of a string's symbols in one class, which one edit changes by at most 1.
 * The summary is a sketch of 256 bits; see {@link Sketcher}.
 */
final class CountMeasures implements Measures {
  private static final int CLASSES = 8;
  private static final int SKETCH_LONGS = MAX_SUMMARY_LONGS;

  /** Splits are added until a bucket holds about 2 to this power terms. */
  private static final int BUCKET_SIZE_BITS = 6;

  /** Symbols are counted this many at a time, in a long that has one byte, or lane, per class. */
  private static final int LANE_MAX = 0xFF;

  private final int shift;

  /** For each symbol, a 1 in its class's lane. */
  private final long[] laneOf;

  private final Sketcher sketcher;

  CountMeasures(Alphabet alphabet, Sketcher sketcher) {
    this.sketcher = sketcher;
    shift = alphabet.shift;
    byte[] classOf = alphabet.balancedClasses(CLASSES);
    laneOf = new long[classOf.length];
    for (int symbol = 1; symbol < classOf.length; symbol++) {
      laneOf[symbol] = 1L << (Byte.SIZE * classOf[symbol]);
    }
  }

  static CountMeasures of(EncodedTerms terms) {
    return new CountMeasures(terms.alphabet, Sketcher.of(terms, SKETCH_LONGS * Long.SIZE));
  }

  static CountMeasures read(IndexInput meta, Alphabet alphabet) throws IOException {
    return new CountMeasures(alphabet, Sketcher.read(meta, alphabet));
  }

  @Override
  public void write(DataOutput meta) throws IOException {
    sketcher.write(meta);
  }

  /** Counts vary so little that any wider margin would exclude most terms from every level. */
  @Override
  public int rho() {
    return 0;
  }

  @Override
  public int splitsFor(int level, int terms) {
    int fitting = Integer.SIZE - 1 - Integer.numberOfLeadingZeros(terms >>> BUCKET_SIZE_BITS);
    return Math.max(0, Math.min(CLASSES - 2, fitting));
  }

  @Override
  public int functions() {
    return CLASSES;
  }

  @Override
  public int summaryLongs() {
    return SKETCH_LONGS;
  }

  @Override
  public int distancesPerString() {
    return 0;
  }

  @Override
  public void evaluate(byte[] symbols, int start, int length, int[] values, int at) {
    for (int c = 0; c < CLASSES; c++) {
      values[at + c] = 0;
    }
    for (int from = 0; from < length; from += LANE_MAX) {
      long lanes = 0;
      for (int i = from; i < Math.min(length, from + LANE_MAX); i++) {
        lanes += laneOf[Symbols.get(symbols, start, i, shift)];
      }
      for (int c = 0; c < CLASSES; c++) {
        values[at + c] += (int) (lanes >>> (Byte.SIZE * c)) & LANE_MAX;
      }
    }
  }

  @Override
  public void summarize(byte[] symbols, int start, int length, long[] into, int at, byte[] space) {
    sketcher.sketch(symbols, start, length, into, at, space);
  }

  @Override
  public void describe(EncodedQuery query, int[] values, long[] summary, byte[] space) {
    evaluate(query.symbols, 0, query.length, values, 0);
    summarize(query.symbols, 0, query.length, summary, 0, space);
  }

  @Override
  public int meanFlips(EncodedTerms terms, int length) {
    return sketcher.meanFlips(terms, length);
  }

  @Override
  public int reach(int edits, boolean swaps) {
    return edits;
  }

  @Override
  public int filter(
      long[] sketches,
      int count,
      long[] query,
      int edits,
      int gap,
      boolean swaps,
      int[] survivors) {
    int maxFlips = sketcher.maxFlips(edits, gap, swaps);
    long q0 = query[0];
    long q1 = query[1];
    long q2 = query[2];
    long q3 = query[3];
    int found = 0;
    for (int i = 0; i < count; i++) {
      int at = i * SKETCH_LONGS;
      int flips =
          Long.bitCount(sketches[at] ^ q0)
              + Long.bitCount(sketches[at + 1] ^ q1)
              + Long.bitCount(sketches[at + 2] ^ q2)
              + Long.bitCount(sketches[at + 3] ^ q3);
      // Keeps i if flips <= maxFlips, without a branch.
      survivors[found] = i;
      found += (flips - maxFlips - 1) >>> 31;
    }
    return found;
  }
}
