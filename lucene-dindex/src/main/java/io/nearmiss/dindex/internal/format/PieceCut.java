package io.nearmiss.dindex.internal.format;

import io.nearmiss.dindex.internal.symbols.Alphabet;
import io.nearmiss.dindex.internal.symbols.EncodedTerms;
import io.nearmiss.dindex.internal.symbols.Symbols;
import io.nearmiss.sidecar.internal.Damage;
import java.io.IOException;
import java.util.List;
import org.apache.lucene.store.IndexInput;

/**
 * How terms are cut into {@link Pieces}. One cut serves a <em>class</em> of lengths that differ by
 * at most a sixth. Even pieces count from a term's start and odd ones from its end, so their places
 * do not depend on the exact length. With four pieces the order in a term is 0, 2, 3, 1.
 *
 * @param shortest the class's least length
 * @param longest its greatest
 * @param count the number of pieces
 * @param stride the symbols from one piece to the next one inwards
 * @param keySize the symbols in each piece
 * @lucene.internal
 */
public record PieceCut(int shortest, int longest, int count, int stride, int keySize) {
  static final int MIN_PIECES = 4;
  private static final int MAX_PIECES = 12;

  /** No piece has fewer possible values than this. */
  private static final int MIN_KEYS = 100;

  /** In terms so short that their pieces would have fewer values, bitmaps filter about as fast. */
  private static final int MIN_KEYS_BESIDE_BITMAPS = 1000;

  /** More pieces serve wider radii, as long as a bucket holds no more terms than about this. */
  private static final int TARGET_BUCKET_SIZE = 4;

  // The finer cut. Pieces with this many values beat verifying every term, whatever their number.
  private static final int MAX_FINE_PIECES = 24;
  private static final int MIN_FINE_KEYS = 1000;

  /** From this stride on, a spare symbol between pieces costs less than probing for swaps. */
  private static final int STRIDE_WITH_GAP = 6;

  /** The least length that is long enough for pieces. */
  static int minLength(Alphabet alphabet) {
    return MIN_PIECES * Math.max(2, alphabet.symbolsFor(MIN_KEYS_BESIDE_BITMAPS));
  }

  /** The longest length of the class that starts at a length. */
  static int longestWith(int shortest) {
    return shortest + shortest / 6;
  }

  /**
   * The cuts for the class that starts at a length. Sketches of q-grams stop filtering at a small
   * radius, so there a second, finer cut reaches further.
   */
  static List<PieceCut> of(EncodedTerms terms, int shortest, Sketcher tagSketcher) {
    int size = terms.first(longestWith(shortest) + 1) - terms.first(shortest);
    PieceCut coarse =
        of(terms, shortest, MAX_PIECES, Math.max(MIN_KEYS, size / TARGET_BUCKET_SIZE));
    PieceCut fine = of(terms, shortest, MAX_FINE_PIECES, MIN_FINE_KEYS);
    boolean finePays = tagSketcher.countsGrams() && fine.count >= coarse.count * 3 / 2;
    return finePays ? List.of(coarse, fine) : List.of(coarse);
  }

  private static PieceCut of(EncodedTerms terms, int shortest, int maxPieces, int minKeys) {
    int minKeySize = terms.alphabet.symbolsFor(minKeys);
    int stride = shortest / Math.max(MIN_PIECES, Math.min(maxPieces, shortest / minKeySize));
    boolean hasGap = stride >= STRIDE_WITH_GAP && stride > minKeySize;
    return new PieceCut(
        shortest,
        Math.min(terms.longest(), longestWith(shortest)),
        Math.min(maxPieces, shortest / stride),
        stride,
        Math.min(hasGap ? stride - 1 : stride, Long.BYTES >> terms.alphabet.shift));
  }

  static PieceCut read(IndexInput meta) throws IOException {
    return new PieceCut(
        meta.readVInt(),
        meta.readVInt(),
        Damage.readVInt(meta, "the number of pieces", 1, Integer.SIZE),
        meta.readVInt(),
        meta.readVInt());
  }

  /** Writes this cut, and a table for each of its pieces. */
  void write(EncodedTerms terms, KeyTable.Writer table, BlockOutput out) throws IOException {
    assert keySize <= stride && count * stride <= shortest : "pieces must not overlap";
    for (int number : new int[] {shortest, longest, count, stride, keySize}) {
      out.meta().writeVInt(number);
    }
    int shift = terms.alphabet.shift;
    for (int piece = 0; piece < count; piece++) {
      table.start(terms.first(shortest), terms.first(longest + 1) - terms.first(shortest));
      for (int length = shortest; length <= longest; length++) {
        int at = place(piece, length);
        int end = terms.start(length + 1, 0);
        for (int start = terms.start(length, 0); start < end; start += length << shift) {
          table.add(Symbols.run(terms.symbols, start, at, keySize, shift));
        }
      }
      table.finish();
    }
  }

  /** Where a piece starts in a string of a length. */
  int place(int piece, int length) {
    int inset = piece / 2 * stride;
    return (piece & 1) == 0 ? inset : length - inset - keySize;
  }
}
