package io.nearmiss.dindex;

import java.io.IOException;
import org.apache.lucene.util.ArrayUtil;

/**
 * Reads terms' records. A record's address is one long: where its symbols start, and how many they
 * are. An instance is the buffer that decoding needs.
 */
final class Records {
  // A record's fields, by their offsets from its symbols.
  static final int TEXT_OFFSET = -12;
  static final int RANK = -8;
  static final int DOCS = -4;

  /** Enough for Lucene's longest term. */
  private static final int LENGTH_BITS = 15;

  private char[] chars = new char[0];

  static int headerBytes(Unit unit) {
    return unit == Unit.WORD ? -TEXT_OFFSET : -RANK;
  }

  static long address(long offset, int length) {
    return offset << LENGTH_BITS | length;
  }

  static long offset(long address) {
    return address >>> LENGTH_BITS;
  }

  static int length(long address) {
    return (int) address & ((1 << LENGTH_BITS) - 1);
  }

  /** A term's rank and documents together. */
  static long header(BlockInput in, long address) throws IOException {
    return in.readLong(offset(address) + RANK);
  }

  /** The term's place in its block by falling count and then dictionary order. */
  static int rank(long header) {
    return (int) header;
  }

  /** What {@link StoredDocs} has packed. */
  static int docs(long header) {
    return (int) (header >>> Integer.SIZE);
  }

  String text(Search search, long address) throws IOException {
    if (search.block.unit == Unit.WORD) {
      long textOffset = search.in.readLong(offset(address) + TEXT_OFFSET) & 0xFFFF_FFFFL;
      return search.in.readString(textOffset);
    }
    int length = length(address);
    if (chars.length < 2 * length + Long.BYTES) {
      chars = ArrayUtil.grow(chars, 2 * length + Long.BYTES);
    }
    return search.block.alphabet.decode(search.in, offset(address), length, chars);
  }
}
