package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import io.nearmiss.dindex.internal.symbols.Symbols;
import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import org.apache.lucene.store.DataOutput;
import org.apache.lucene.store.IndexInput;

/**
 * Sums a string up in a few bits, its <em>sketch</em>, such that near strings differ in few of
 * them. The bits in which two sketches differ are called <em>flips</em>.
 *
 * <p>Each symbol owns a <em>ring</em> of bits, and each of its occurrences flips the ring's next
 * bit. Two strings then differ in no more bits than their symbol counts differ, which is at most
 * two per edit (the count filter; Ukkonen, "Approximate string-matching with q-grams and maximal
 * matches", 1992). If {@code a} has a ring of three bits, two occurrences give 110, three 111 and
 * four 011. So one ring serves strings of every length.
 *
 * <p>A ring's size follows the square root of its symbol's frequency, as the spread of the count
 * does; rare symbols share one. Alphabets too small for counts to tell strings apart, such as
 * DNA's, count q-grams instead. A <em>feature</em> is what is counted: a symbol, or the hash of a
 * q-gram.
 *
 * @lucene.internal
 */
public final class Sketcher {
  public static final int MAX_BITS = 256;

  private static final int GRAM_BITS = 10;

  /** An alphabet that is in effect smaller than this is counted by q-grams. */
  private static final int MIN_ALPHABET = 7;

  /** Their q is the least that gives about so many different grams. */
  private static final int MIN_GRAMS = 40;

  private static final int SAMPLED_PAIRS = 16;

  private final int q;
  private final int shift;

  /** The first bit of each feature's ring. */
  private final byte[] ringOf;

  private final byte[] nextInRing;

  /** 0, 1, 2 and so on: each ring starts at its first bit. */
  private final byte[] identity;

  private Sketcher(int q, int shift, byte[] ringOf, byte[] nextInRing) {
    this.q = q;
    this.shift = shift;
    this.ringOf = ringOf;
    this.nextInRing = nextInRing;
    identity = new byte[nextInRing.length];
    for (int bit = 0; bit < identity.length; bit++) {
      identity[bit] = (byte) bit;
    }
  }

  /** A sketcher of at most {@link #MAX_BITS} bits, fitted to a block's terms. */
  static Sketcher of(EncodedTerms terms, int bits) {
    assert bits <= MAX_BITS : "a bit's number must fit a byte";
    int q =
        terms.alphabet.symbolsFor(MIN_ALPHABET) == 1
            ? 1
            : Math.min(4, terms.alphabet.symbolsFor(MIN_GRAMS));
    int[] frequencies = q == 1 ? terms.alphabet.frequencies() : gramFrequencies(terms, q);
    double total = 0;
    for (int frequency : frequencies) {
      total += Math.sqrt(frequency);
    }
    byte[] ringOf = new byte[frequencies.length];
    byte[] nextInRing = new byte[bits];
    double position = 0;
    for (int feature : Alphabet.commonestFirst(frequencies)) {
      int first = Math.min(bits - 1, (int) position);
      position += bits * Math.sqrt(frequencies[feature]) / total;
      int end = Math.max(first + 1, Math.min(bits, (int) position));
      ringOf[feature] = (byte) first;
      for (int bit = first; bit < end; bit++) {
        nextInRing[bit] = (byte) (bit + 1 < end ? bit + 1 : first);
      }
    }
    return new Sketcher(q, terms.alphabet.shift, ringOf, nextInRing);
  }

  private static int[] gramFrequencies(EncodedTerms terms, int q) {
    int[] frequencies = new int[1 << GRAM_BITS];
    int window = 0;
    for (int i = 0; i < terms.start(terms.longest() + 1, 0) >> terms.alphabet.shift; i++) {
      window = slide(window, Symbols.get(terms.symbols, 0, i, terms.alphabet.shift), q);
      frequencies[gram(window, q)]++;
    }
    return frequencies;
  }

  /** Hashes the last q symbols of a window, which holds a byte of each. */
  private static int gram(int window, int q) {
    return ((window & (-1 >>> (Integer.SIZE - Byte.SIZE * q))) * 0x9E3779B1)
        >>> (Integer.SIZE - GRAM_BITS);
  }

  static Sketcher read(IndexInput meta, Alphabet alphabet) throws IOException {
    return new Sketcher(
        meta.readVInt(), alphabet.shift, Damage.readBytes(meta), Damage.readBytes(meta));
  }

  void write(DataOutput meta) throws IOException {
    meta.writeVInt(q);
    for (byte[] table : new byte[][] {ringOf, nextInRing}) {
      meta.writeVInt(table.length);
      meta.writeBytes(table, table.length);
    }
  }

  /**
   * Flips a string's bits in the longs from {@code at} on, which should be zero.
   *
   * @param nextToFlip working space, with a byte for each bit of the sketch
   */
  void sketch(byte[] symbols, int start, int length, long[] into, int at, byte[] nextToFlip) {
    System.arraycopy(identity, 0, nextToFlip, 0, identity.length);
    for (int i = 0, window = 0; i < length; i++) {
      window = slide(window, Symbols.get(symbols, start, i, shift), q);
      int bit = nextBit(window, nextToFlip);
      into[at + (bit >>> 6)] ^= 1L << bit;
    }
  }

  /** Returns a sketch that fits one long, which can stay in a register. */
  public long sketch(byte[] symbols, int start, int length, byte[] nextToFlip) {
    System.arraycopy(identity, 0, nextToFlip, 0, identity.length);
    long bits = 0;
    for (int i = 0, window = 0; i < length; i++) {
      window = slide(window, Symbols.get(symbols, start, i, shift), q);
      bits ^= 1L << nextBit(window, nextToFlip);
    }
    return bits;
  }

  private static int slide(int window, int symbol, int q) {
    return q == 1 ? symbol : window << 8 | (symbol & 0xFF);
  }

  private int nextBit(int window, byte[] nextToFlip) {
    int ring = ringOf[q == 1 ? window : gram(window, q)] & 0xFF;
    int bit = nextToFlip[ring] & 0xFF;
    nextToFlip[ring] = nextInRing[bit];
    return bit;
  }

  /** The bits in which two terms of a length differ on average. */
  int meanFlips(EncodedTerms terms, int length) {
    int half = terms.count(length) / 2;
    int pairs = Math.min(SAMPLED_PAIRS, half);
    byte[] space = new byte[MAX_BITS];
    int flips = 0;
    for (int pair = 0; pair < pairs; pair++) {
      // Sketching both into the same longs leaves their difference.
      long[] difference = new long[MAX_BITS / Long.SIZE];
      for (int term = pair * half / pairs; term < 2 * half; term += half) {
        sketch(terms.symbols, terms.start(length, term), length, difference, 0, space);
      }
      for (long bits : difference) {
        flips += Long.bitCount(bits);
      }
    }
    return flips / Math.max(1, pairs);
  }

  /** Whether it counts q-grams, of which each edit spoils several. */
  boolean countsGrams() {
    return q > 1;
  }

  /** The most bits in which strings can differ that are {@code gap} apart in length and match. */
  public int maxFlips(int edits, int gap, boolean swaps) {
    // An edit takes q grams away and adds q; a swap q + 1, but no single symbol's count changes.
    int grams = swaps && q > 1 ? q + 1 : q;
    return 2 * grams * edits - gap;
  }
}
