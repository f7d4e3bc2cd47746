package io.nearmiss.dindex.internal.symbols;

import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import java.util.Arrays;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexInput;
import org.apache.lucene.util.BitUtil;
import org.jspecify.annotations.Nullable;

/**
 * Numbers a block's code points from 1, commonest first. Those numbers are its <em>symbols</em>:
 * one byte holds one in most scripts, whatever UTF-8 would take. Symbol 0 stands for any code point
 * of a query that no term of the block has, so it equals nothing there.
 *
 * @lucene.internal
 */
public final class Alphabet {
  private static final int PAGE = 256;
  private static final int[] EMPTY_PAGE = new int[PAGE];

  /** A symbol takes {@code 1 << shift} bytes. */
  public final int shift;

  private final int[] codes;
  private final int[] frequencies;

  /** From code to symbol, in pages of 256 codes, so that unused scripts take no space. */
  private final int[][] symbolsByPage;

  /** Each symbol's char, padded to a power of two, or null if some take two chars. */
  private final char @Nullable [] chars;

  private Alphabet(int[] codes, int[] frequencies) {
    this.codes = codes;
    this.frequencies = frequencies;
    shift = codes.length <= 1 << 8 ? 0 : codes.length <= 1 << 16 ? 1 : 2;
    int highest = 0;
    for (int code : codes) {
      highest = Math.max(highest, code);
    }
    chars =
        Character.isBmpCodePoint(highest)
            ? new char[BitUtil.nextHighestPowerOfTwo(codes.length)]
            : null;
    for (int symbol = 0; chars != null && symbol < codes.length; symbol++) {
      chars[symbol] = (char) codes[symbol];
    }
    symbolsByPage = new int[highest / PAGE + 1][];
    Arrays.fill(symbolsByPage, EMPTY_PAGE);
    for (int symbol = 1; symbol < codes.length; symbol++) {
      int page = codes[symbol] / PAGE;
      if (symbolsByPage[page] == EMPTY_PAGE) {
        symbolsByPage[page] = new int[PAGE];
      }
      symbolsByPage[page][codes[symbol] % PAGE] = symbol;
    }
  }

  /** The alphabet of the codes that occur, given how often each does. */
  public static Alphabet of(int[] frequencyByCode) {
    int[] commonestFirst = commonestFirst(frequencyByCode);
    int[] codes = new int[commonestFirst.length + 1];
    int[] frequencies = new int[codes.length];
    for (int i = 0; i < commonestFirst.length; i++) {
      codes[i + 1] = commonestFirst[i];
      frequencies[i + 1] = frequencyByCode[commonestFirst[i]];
    }
    return new Alphabet(codes, frequencies);
  }

  /** The indexes of the counts above zero, by falling count and then rising index. */
  public static int[] commonestFirst(int[] counts) {
    long[] keys = new long[counts.length];
    int size = 0;
    for (int i = 0; i < counts.length; i++) {
      if (counts[i] > 0) {
        keys[size++] = (long) -counts[i] << 32 | i;
      }
    }
    Arrays.sort(keys, 0, size);
    int[] order = new int[size];
    for (int i = 0; i < size; i++) {
      order[i] = (int) keys[i];
    }
    return order;
  }

  public static Alphabet read(IndexInput meta) throws IOException {
    int[] codes = new int[Damage.readCount(meta, "the number of symbols")];
    int[] frequencies = new int[codes.length];
    for (int symbol = 1; symbol < codes.length; symbol++) {
      codes[symbol] = Damage.readVInt(meta, "a code point", 0, Character.MAX_CODE_POINT);
      frequencies[symbol] = meta.readVInt();
    }
    return new Alphabet(codes, frequencies);
  }

  public void write(DataOutput meta) throws IOException {
    meta.writeVInt(codes.length);
    for (int symbol = 1; symbol < codes.length; symbol++) {
      meta.writeVInt(codes[symbol]);
      meta.writeVInt(frequencies[symbol]);
    }
  }

  /** The number of symbols, 0 included. */
  public int size() {
    return codes.length;
  }

  public int[] frequencies() {
    return frequencies.clone();
  }

  /** The size of an evenly used alphabet in which two random symbols are as likely to be equal. */
  private double effectiveSize() {
    double total = 0;
    double squares = 0;
    for (int frequency : frequencies) {
      total += frequency;
      squares += (double) frequency * frequency;
    }
    return Math.max(2, total * total / Math.max(1, squares));
  }

  /** How long a string must be to have about this many equally likely values. */
  public int symbolsFor(int values) {
    return (int) Math.ceil(Math.log(values) / Math.log(effectiveSize()));
  }

  /**
   * Splits the symbols into classes that are about equally common, and returns each one's class.
   * The commonest symbols get a class each, and each later one joins the rarest class.
   */
  public byte[] balancedClasses(int count) {
    byte[] classOf = new byte[codes.length];
    long[] load = new long[count];
    for (int symbol = 1; symbol < codes.length; symbol++) {
      int lightest = 0;
      for (int c = 1; c < count; c++) {
        lightest = load[c] < load[lightest] ? c : lightest;
      }
      classOf[symbol] = (byte) lightest;
      load[lightest] += frequencies[symbol];
    }
    return classOf;
  }

  int symbolOf(int code) {
    int page = code >>> 8;
    return page < symbolsByPage.length ? symbolsByPage[page][code & (PAGE - 1)] : 0;
  }

  public void encode(int[] text, int length, byte[] into, int start) {
    for (int i = 0; i < length; i++) {
      Symbols.set(into, start, i, shift, symbolOf(text[i]));
    }
  }

  /**
   * Appends the text of the symbols that one long holds, and returns the buffer's new size. It may
   * overwrite eight chars beyond that.
   */
  public int decode(long symbols, int count, char[] buffer, int size) {
    char[] table = chars;
    if (table != null) {
      // The JIT compiler unrolls loops of fixed length.
      int mask = table.length - 1;
      if (shift == 0) {
        for (int i = 0; i < Long.BYTES; i++) {
          buffer[size + i] = table[(int) (symbols >>> (i * Byte.SIZE)) & mask];
        }
      } else {
        for (int i = 0; i < Long.BYTES / 2; i++) {
          buffer[size + i] = table[(int) (symbols >>> (i * Short.SIZE)) & mask];
        }
      }
      return size + count;
    }
    int bits = Byte.SIZE << shift;
    int mask = -1 >>> (Integer.SIZE - bits);
    for (int i = 0; i < count; i++, symbols >>>= bits) {
      size += Character.toChars(codes[(int) symbols & mask], buffer, size);
    }
    return size;
  }
}
