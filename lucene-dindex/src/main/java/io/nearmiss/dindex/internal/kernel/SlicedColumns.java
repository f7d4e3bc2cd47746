package io.nearmiss.dindex.internal.kernel;

import io.nearmiss.dindex.internal.symbols.EncodedQuery;
import io.nearmiss.dindex.internal.symbols.Symbols;
import org.apache.lucene.util.BitUtil;

/**
 * Transposes a batch, one column of the table at a time. For each of the query's symbols it gives a
 * <em>mask</em>: the terms that have this symbol in the column. The bits of terms that have ended
 * are arbitrary, and {@link BitSlices} never looks at what follows from them.
 */
final class SlicedColumns {
  private static final int BYTE_VALUES = 1 << Byte.SIZE;

  /** At {@link #offset} plus a symbol, the terms that have it in the current column. */
  long[] masks = new long[0];

  int offset;

  /** The masks of the previous column, at which a swap looks. */
  long[] previousMasks = masks;

  int previousOffset;

  /** The query's symbol in each row, from row 1. */
  int[] rows = new int[0];

  private long[] spare = masks;
  private int[] distinct = new int[0];
  private int distinctCount;
  private int queryLength;
  private int shift;

  void setQuery(EncodedQuery query) {
    queryLength = query.length;
    shift = query.shift;
    int size = Math.max(query.alphabetSize, Long.BYTES * BYTE_VALUES);
    if (masks.length < size) {
      masks = new long[BitUtil.nextHighestPowerOfTwo(size)];
      spare = masks.clone();
    }
    if (rows.length <= queryLength) {
      rows = new int[2 * queryLength + 1];
      distinct = rows.clone();
    }
    for (int row = 1; row <= queryLength; row++) {
      rows[row] = query.symbol(row - 1);
      masks[rows[row]] = 0;
    }
    distinctCount = 0;
    // The masks serve as flags for the symbols seen, which avoids a branch.
    for (int row = 1; row <= queryLength; row++) {
      distinct[distinctCount] = rows[row];
      distinctCount += (int) (1 - masks[rows[row]]);
      masks[rows[row]] = 1;
    }
  }

  /**
   * Moves to the next column, counted from 1, in which the band spans these rows.
   *
   * @param readAhead whether enough columns will be wanted to repay reading ahead; fixed for a
   *     batch
   */
  void advance(TermBatch batch, int column, int firstRow, int lastRow, boolean readAhead) {
    boolean eightAtOnce = readAhead && shift == 0;
    previousMasks = masks;
    previousOffset = offset;
    offset = eightAtOnce ? (column - 1) % Long.BYTES * BYTE_VALUES : 0;
    if (offset == 0) {
      masks = spare;
      spare = previousMasks;
      if (eightAtOnce) {
        readEightColumns(batch, column);
      } else {
        readOneColumn(batch, column, firstRow, lastRow);
      }
    }
  }

  private void readOneColumn(TermBatch batch, int column, int firstRow, int lastRow) {
    long[] into = masks;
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

  /** Fills the masks of eight columns of one-byte symbols, with one read for each term. */
  private void readEightColumns(TermBatch batch, int column) {
    long[] into = masks;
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
