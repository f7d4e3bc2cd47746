package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import io.nearmiss.dindex.internal.symbols.Symbols;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.util.packed.PackedInts;

/**
 * The short terms of one length, transposed. For each position and each bit of a symbol's number
 * there is a <em>plane</em>, which holds that bit of every term. The terms that have a certain
 * symbol at a position are those whose bits agree with it in all planes. {@code BitmapAutomaton}
 * searches them.
 *
 * <p>If {@code a} is symbol 1 and {@code o} is symbol 2, the terms {@code cat}, {@code cot} and
 * {@code dog} have the planes 100 and 011 at their second position.
 *
 * @lucene.internal
 */
public final class PositionBitmaps {
  public static final int MAX_LENGTH = 31;

  static final int MIN_TERMS = 128;

  /** The number of planes at each position. */
  public final int planes;

  PositionBitmaps(Alphabet alphabet) {
    planes = PackedInts.bitsRequired(Math.max(1, alphabet.size() - 1));
  }

  public static int longsPerRow(int terms) {
    return (terms + Long.SIZE - 1) / Long.SIZE;
  }

  /** How many longs into a group's bitmaps a plane starts. */
  public long planeStart(int position, int plane, int terms) {
    return (long) (position * planes + plane) * longsPerRow(terms);
  }

  void write(EncodedTerms terms, int length, BlockOutput out) throws IOException {
    assert length <= MAX_LENGTH;
    int count = terms.count(length);
    int longs = longsPerRow(count);
    int shift = terms.alphabet.shift;
    long[] rows = new long[planes * longs];
    out.startArray();
    for (int position = 0; position < length; position++) {
      Arrays.fill(rows, 0);
      for (int i = 0, start = terms.start(length, 0); i < count; i++, start += length << shift) {
        long symbol = Symbols.get(terms.symbols, start, position, shift);
        for (int plane = 0; plane < planes; plane++) {
          rows[plane * longs + (i >>> 6)] |= (symbol >>> plane & 1) << i;
        }
      }
      out.writeLongs(rows, rows.length);
    }
  }
}
