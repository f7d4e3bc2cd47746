package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.kernel.TermBatch;
import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EditUnit;
import io.nearmiss.sidecar.TermBlock;
import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;

/**
 * Reads terms' records. A <em>record</em> holds a term's rank, its documents and its symbols. Its
 * <em>address</em> is one long: the offset of the symbols in the block, above 15 bits for their
 * number. An instance holds only the buffer that decoding needs.
 *
 * @lucene.internal
 */
public final class Records {
  /** The bits that hold a term's number or rank within its block. */
  public static final int TERM_BITS = Integer.numberOfTrailingZeros(TermBlock.MAX_TERMS);

  public static final int TERM_MASK = TermBlock.MAX_TERMS - 1;

  // A record's fields, by their offsets from its symbols.
  static final int TEXT_OFFSET = -12;
  static final int RANK = -8;
  static final int DOCS = -4;

  /** Enough for Lucene's longest term. */
  private static final int LENGTH_BITS = 15;

  /** Copying so many unwanted bytes between two records costs less than starting another copy. */
  private static final int MAX_HOLE = 256;

  private char[] chars = new char[0];

  static int headerBytes(EditUnit unit) {
    return unit == EditUnit.WORD ? -TEXT_OFFSET : -RANK;
  }

  static long address(long offset, int length) {
    return offset << LENGTH_BITS | length;
  }

  static long offset(long address) {
    return address >>> LENGTH_BITS;
  }

  public static int length(long address) {
    return (int) address & ((1 << LENGTH_BITS) - 1);
  }

  /** A term's rank and documents together. */
  public static long header(BlockInput in, long address) throws IOException {
    return in.readLong(offset(address) + RANK);
  }

  /** The term's place in its block by falling count and then dictionary order. */
  public static int rank(long header) {
    return (int) header;
  }

  /** What {@link StoredDocs} has packed. */
  public static int docs(long header) {
    return (int) (header >>> Integer.SIZE);
  }

  /** Decodes the term at an address. */
  public String text(BlockInput in, long address, EditUnit unit, Alphabet alphabet)
      throws IOException {
    long offset = offset(address);
    if (unit == EditUnit.WORD) {
      return in.readString(in.readLong(offset + TEXT_OFFSET) & 0xFFFF_FFFFL);
    }
    int length = length(address);
    if (chars.length < 2 * length + Long.BYTES) {
      chars = ArrayUtil.grow(chars, 2 * length + Long.BYTES);
    }
    int perLong = Long.BYTES >> alphabet.shift;
    int size = 0;
    for (int at = 0; at < length; at += perLong) {
      long symbols = in.readLong(offset + (at << alphabet.shift));
      size = alphabet.decode(symbols, Math.min(length - at, perLong), chars, size);
    }
    return new String(chars, 0, size);
  }

  /**
   * Replaces a batch's strings by the symbols at a range of addresses.
   *
   * @param inFileOrder whether to copy neighbouring records together, as pays in a scan; otherwise
   *     all are touched first, so that their cache misses overlap
   */
  public static void load(
      BlockInput in,
      long[] addresses,
      int from,
      int to,
      int shift,
      boolean inFileOrder,
      TermBatch batch)
      throws IOException {
    batch.clear();
    for (int i = from; i < to && !inFileOrder && to - from > 1; i++) {
      in.prefetch(offset(addresses[i]) + RANK);
    }
    for (int i = from; i < to; ) {
      long offset = offset(addresses[i]);
      int start = batch.end();
      do {
        int inStretch = (int) (offset(addresses[i]) - offset);
        batch.add(start + inStretch, length(addresses[i++]), shift);
      } while (inFileOrder && i < to && isJustAfter(addresses[i], offset + batch.end() - start));
      in.readBytes(offset, batch.bytes, start, batch.end() - start);
    }
  }

  private static boolean isJustAfter(long address, long offset) {
    long hole = offset(address) - offset;
    return hole >= 0 && hole <= MAX_HOLE;
  }
}
