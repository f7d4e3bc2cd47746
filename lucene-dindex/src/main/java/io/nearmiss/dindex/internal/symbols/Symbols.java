package io.nearmiss.dindex.internal.symbols;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * Reads and writes strings of packed symbols. A symbol takes {@code 1 << shift} bytes,
 * little-endian. Every such array has {@link #PADDING} spare bytes at its end, so a long can be
 * read at any symbol.
 *
 * @lucene.internal
 */
public final class Symbols {
  public static final int PADDING = 4 * Long.BYTES;

  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Symbols() {}

  /** Symbol number {@code index} of the string that starts at byte {@code start}. */
  public static int get(byte[] bytes, int start, int index, int shift) {
    return shift == 0
        ? bytes[start + index] & 0xFF
        : intAt(bytes, start + (index << shift)) & (shift == 1 ? 0xFFFF : -1);
  }

  /** Sets a symbol, and may overwrite the next one, so a string is filled from its start. */
  static void set(byte[] bytes, int start, int index, int shift, int symbol) {
    if (shift == 0) {
      bytes[start + index] = (byte) symbol;
    } else {
      setInt(bytes, start + (index << shift), symbol);
    }
  }

  /** A substring of {@code count} symbols as one number. It must fit a long. */
  public static long run(byte[] bytes, int start, int index, int count, int shift) {
    return count == 0
        ? 0
        : longAt(bytes, start + (index << shift)) & (-1L >>> (Long.SIZE - (count << (shift + 3))));
  }

  static int intAt(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  public static void setInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  public static void setLong(byte[] bytes, int at, long value) {
    LONG.set(bytes, at, value);
  }

  public static long longAt(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }
}
