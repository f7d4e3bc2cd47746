package io.nearmiss.closs;

import java.util.Arrays;
import java.util.SplittableRandom;

/**
 * Words of one length, as rows of code points. A word's hash is a sum with a part for each letter,
 * so the hash of a word that differs in one letter takes one step to compute.
 */
final class WordRows {
  private static final long[] FACTORS = new SplittableRandom(1).longs(WordPairs.LONGEST).toArray();

  final int length;

  /** Each row's place in the vocabulary, and its count. */
  final int[] places;

  final long[] counts;
  final int[] letters;
  private final long[] hashes;
  private final KeyChains byHash;

  WordRows(Vocabulary words, int length, int[] places) {
    this.length = length;
    this.places = places;
    counts = new long[places.length];
    letters = new int[Math.multiplyExact(places.length, length)];
    hashes = new long[places.length];
    for (int row = 0; row < places.length; row++) {
      counts[row] = words.count(places[row]);
      String word = words.termInPass(places, row);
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
    return places.length;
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

  /** The same for words that differ only at a position. */
  long hashWithout(int row, int position) {
    return hashes[row] - part(position, letters[start(row) + position]);
  }

  /** The same for words that differ only in how often letters are repeated. */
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
