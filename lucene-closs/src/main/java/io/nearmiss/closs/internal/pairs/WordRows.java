package io.nearmiss.closs.internal.pairs;

import io.nearmiss.closs.internal.terms.TermTable;
import io.nearmiss.closs.internal.terms.ValueForms;
import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Words of one length, as rows of code points. A word's hash is the sum of its letters, each times
 * a random factor for its position. So changing or leaving out one letter changes the hash in one
 * step.
 */
final class WordRows {
  private static final long[] FACTORS = new SplittableRandom(1).longs(PairLimits.LONGEST).toArray();

  final int length;

  /** Each row's ord in the vocabulary, and its count. */
  final int[] ords;

  final long[] counts;
  final int[] letters;
  private final long[] hashes;
  private final KeyChains byHash;

  WordRows(TermTable words, int length, int[] ords) {
    this.length = length;
    this.ords = ords;
    counts = new long[ords.length];
    letters = new int[Math.multiplyExact(ords.length, length)];
    hashes = new long[ords.length];
    for (int row = 0; row < ords.length; row++) {
      counts[row] = words.count(ords[row]);
      String word = words.termInPass(ords, row);
      assert ValueForms.length(word) == length : word;
      for (int i = 0, at = 0; i < length; i++) {
        int letter = word.codePointAt(at);
        at += Character.charCount(letter);
        letters[start(row) + i] = letter;
        hashes[row] += part(i, letter);
      }
    }
    byHash = new KeyChains(hashes);
  }

  /** What a letter at a position adds to a hash. */
  static long part(int position, int letter) {
    return FACTORS[position] * letter;
  }

  int size() {
    return ords.length;
  }

  int start(int row) {
    return row * length;
  }

  /** The row of a word, or {@link KeyChains#END}. */
  int find(int[] word, long hash) {
    int row = byHash.first(hash);
    while (row != KeyChains.END
        && !Arrays.equals(word, 0, length, letters, start(row), start(row + 1))) {
      row = byHash.next(row);
    }
    return row;
  }

  /** A hash that words share if they differ only at a position. */
  long hashWithout(int row, int position) {
    return hashes[row] - part(position, letters[start(row) + position]);
  }

  /** A hash that words share if they differ only in how often letters are repeated. */
  long hashWithoutDoubles(int row) {
    long hash = 0;
    for (int i = start(row), position = 0; i < start(row + 1); i++) {
      if (position == 0 || letters[i] != letters[i - 1]) {
        hash += part(position++, letters[i]);
      }
    }
    return hash;
  }

  /** Whether a word and another of its length differ at a position, and only there. */
  boolean differOnlyAt(int position, int row, WordRows others, int other) {
    for (int i = 0; i < length; i++) {
      if ((letters[start(row) + i] == others.letters[start(other) + i]) == (i == position)) {
        return false;
      }
    }
    return true;
  }
}
