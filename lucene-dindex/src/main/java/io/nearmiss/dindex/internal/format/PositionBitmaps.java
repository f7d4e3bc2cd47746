package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import io.nearmiss.dindex.internal.symbols.Symbols;
import java.io.IOException;
import java.util.Arrays;

/**
 * The short terms of one length, transposed. For each position and class of symbols there is a
 * <em>row</em>, with a bit for every term that has such a symbol there. For the terms {@code cat},
 * {@code cot} and {@code dog}, the row of {@code o} at the second position is 011. {@code
 * BitmapAutomaton} searches them.
 *
 * <p>Common symbols have a class to themselves. Rare ones share a class, and then look equal.
 *
 * @lucene.internal
 */
public final class PositionBitmaps {
  public static final int MAX_LENGTH = 31;
  static final int MIN_TERMS = 128;
  public static final int CLASS_BITS = 6;
  private static final int MAX_CLASSES = 1 << CLASS_BITS;

  /** Symbols rarer than one in this many share their rows, to save space. */
  private static final int RARE = 1000;

  private final int classes;
  private final byte[] classOf;

  /** Whether each class has several symbols. */
  private final boolean[] shared;

  PositionBitmaps(Alphabet alphabet) {
    int[] frequencies = alphabet.frequencies();
    long rare = Arrays.stream(frequencies).asLongStream().sum() / RARE;
    int common = (int) Arrays.stream(frequencies).filter(frequency -> frequency > rare).count();
    int wanted = Math.min(MAX_CLASSES, Math.max(MAX_CLASSES / 2, common + common / 8));
    classes = Math.max(1, Math.min(wanted, alphabet.size() - 1));
    classOf = alphabet.balancedClasses(classes);
    shared = new boolean[classes];
    for (int symbol = classes + 1; symbol < classOf.length; symbol++) {
      shared[classOf[symbol]] = true;
    }
  }

  /** False if a query symbol shares its rows with others, so that a hit is only a candidate. */
  public boolean isExactFor(EncodedQuery query) {
    for (int i = 0; i < query.length; i++) {
      if (query.symbol(i) != 0 && shared[classOf[query.symbol(i)]]) {
        return false;
      }
    }
    return true;
  }

  public static int longsPerRow(int terms) {
    return (terms + Long.SIZE - 1) / Long.SIZE;
  }

  /** How many longs into a group's bitmaps a row starts. */
  public long rowStart(int position, int symbol, int terms) {
    return (long) (position * classes + classOf[symbol]) * longsPerRow(terms);
  }

  void write(EncodedTerms terms, int length, BlockOutput out) throws IOException {
    assert length <= MAX_LENGTH;
    int count = terms.count(length);
    int longs = longsPerRow(count);
    int shift = terms.alphabet.shift;
    long[] rows = new long[classes * longs];
    out.startArray();
    for (int position = 0; position < length; position++) {
      Arrays.fill(rows, 0);
      for (int i = 0, start = terms.start(length, 0); i < count; i++, start += length << shift) {
        rows[classOf[Symbols.get(terms.symbols, start, position, shift)] * longs + (i >>> 6)] |=
            1L << i;
      }
      out.writeLongs(rows, rows.length);
    }
  }
}
