package io.nearmiss.dindex.internal.kernel;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.Symbols;
import org.apache.lucene.util.BitUtil;

/**
 * Turns a batch on its side, column by column: which terms have each of a query's symbols there.
 * Terms that have ended give noise, to no harm.
 */
final class SlicedColumns {
  private static final int BYTE_VALUES = 1 << Byte.SIZE;

  /** At {@link #here} plus a symbol, the terms that have it in the current column. */
  long[] having = new long[0];

  int here;

  /** The same for the column before, at which a swap looks. */
  long[] had = having;

  int before;

  /** The query's symbol in each row, from row 1. */
  int[] rows = new int[0];

  private long[] spare = having;
  private int[] distinct = new int[0];
  private int distinctCount;
  private int queryLength;
  private int shift;

  void aim(EncodedQuery query) {
    queryLength = query.length;
    shift = query.shift;
    int size = Math.max(query.alphabetSize, Long.BYTES * BYTE_VALUES);
    if (having.length < size) {
      having = new long[BitUtil.nextHighestPowerOfTwo(size)];
      spare = having.clone();
    }
    if (rows.length <= queryLength) {
      rows = new int[2 * queryLength + 1];
      distinct = rows.clone();
    }
    for (int row = 1; row <= queryLength; row++) {
      rows[row] = query.symbol(row - 1);
      having[rows[row]] = 0;
    }
    distinctCount = 0;
    for (int row = 1; row <= queryLength; row++) {
      distinct[distinctCount] = rows[row];
      distinctCount += (int) (1 - having[rows[row]]);
      having[rows[row]] = 1;
    }
  }

  /**
   * Moves to the next column, counted from 1, in which the band spans these rows.
   *
   * @param goesFar whether enough columns will be wanted to repay reading ahead; fixed for a batch
   */
  void advance(TermBatch batch, int column, int firstRow, int lastRow, boolean goesFar) {
    boolean readsAhead = goesFar && shift == 0;
    had = having;
    before = here;
    here = readsAhead ? (column - 1) % Long.BYTES * BYTE_VALUES : 0;
    if (here == 0) {
      having = spare;
      spare = had;
      if (readsAhead) {
        readEight(batch, column);
      } else {
        readOne(batch, column, firstRow, lastRow);
      }
    }
  }

  private void readOne(TermBatch batch, int column, int firstRow, int lastRow) {
    long[] into = having;
    // Only the query's symbols are ever looked up, so only they are cleared.
    boolean byRow = lastRow - firstRow < distinctCount;
    int[] symbols = byRow ? rows : distinct;
    int end = byRow ? Math.min(queryLength, lastRow + 1) + 1 : distinctCount;
    for (int i = byRow ? Math.max(1, firstRow - 1) : 0; i < end; i++) {
      into[symbols[i]] = 0;
    }
    byte[] bytes = batch.bytes;
    int[] starts = batch.starts;
    long term = 1;
    for (int i = 0; i < batch.size; i++, term <<= 1) {
      into[Symbols.get(bytes, starts[i], column - 1, shift) & (into.length - 1)] |= term;
    }
  }

  private void readEight(TermBatch batch, int column) {
    long[] into = having;
    for (int i = 0; i < distinctCount; i++) {
      for (int next = 0; next < Long.BYTES; next++) {
        into[next * BYTE_VALUES + distinct[i]] = 0;
      }
    }
    byte[] bytes = batch.bytes;
    int[] starts = batch.starts;
    long term = 1;
    for (int i = 0; i < batch.size; i++, term <<= 1) {
      long symbols = Symbols.longAt(bytes, starts[i] + column - 1);
      for (int next = 0; next < Long.BYTES; next++, symbols >>>= Byte.SIZE) {
        into[next * BYTE_VALUES + ((int) symbols & 0xFF)] |= term;
      }
    }
  }
}
