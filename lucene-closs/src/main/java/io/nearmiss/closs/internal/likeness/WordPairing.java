package io.nearmiss.closs.internal.likeness;

import java.util.Arrays;
import java.util.List;

/**
 * Pairs the words of two rows, in any order and each at most once. Equal words go first. Then a
 * word may take a run of the other row's that spells it, as {@code sand hill} does {@code
 * sandhill}. The rest are paired greedily, the most similar first. A word that a row says again
 * fares as it did where it was paired.
 */
final class WordPairing {
  /** Only so many of a row's words that lack an equal are tried further, which is quadratic. */
  private static final int MAX_LOOSE_WORDS = 64;

  /** One row's words, and how each has fared. */
  static final class Side {
    final List<RowWord> words;

    /** Each word's similarity to its partner, or 0 if it has none. */
    final float[] similarity;

    /** Each paired word's partner, or the first of them. */
    final int[] partner;

    Side(List<RowWord> words) {
      this.words = words;
      similarity = new float[words.size()];
      partner = new int[words.size()];
    }

    private boolean isLoose(int word) {
      return similarity[word] == 0;
    }

    private void pair(int word, int with, float how) {
      partner[word] = with;
      similarity[word] = how;
    }

    private void pairRepeats() {
      for (int word : loose()) {
        for (int same = 0; same < words.size() && isLoose(word); same++) {
          if (!isLoose(same) && words.get(word).sameAs(words.get(same))) {
            pair(word, partner[same], similarity[same]);
          }
        }
      }
    }

    private boolean hasLooseNumber() {
      for (int word = 0; word < words.size(); word++) {
        if (isLoose(word) && words.get(word).isNumber()) {
          return true;
        }
      }
      return false;
    }

    private int[] loose() {
      int[] loose = new int[Math.min(words.size(), MAX_LOOSE_WORDS)];
      int count = 0;
      for (int word = 0; word < words.size() && count < loose.length; word++) {
        if (isLoose(word)) {
          loose[count++] = word;
        }
      }
      return count == loose.length ? loose : Arrays.copyOf(loose, count);
    }
  }

  final Side query;
  final Side row;

  WordPairing(Profile queryProfile, Profile rowProfile) {
    query = new Side(queryProfile.words);
    row = new Side(rowProfile.words);
    pairEqual();
    pairRuns(query, row);
    pairRuns(row, query);
    pairSimilar();
    query.pairRepeats();
    row.pairRepeats();
  }

  /** Whether each row has a number that the other lacks. */
  boolean numbersDiffer() {
    return query.hasLooseNumber() && row.hasLooseNumber();
  }

  private void pairEqual() {
    for (int i = 0; i < query.words.size(); i++) {
      RowWord word = query.words.get(i);
      for (int j = 0; j < row.words.size() && query.isLoose(i); j++) {
        if (row.isLoose(j) && word.sameAs(row.words.get(j))) {
          query.pair(i, j, 1);
          row.pair(j, i, 1);
        }
      }
    }
  }

  private static void pairRuns(Side whole, Side split) {
    int[] starts = split.loose();
    if (starts.length < 2) {
      return;
    }
    for (int word : whole.loose()) {
      RowWord joined = whole.words.get(word);
      for (int start : starts) {
        boolean mayFit = (split.words.get(start).letters() & ~joined.letters()) == 0;
        int end = mayFit ? endOfRun(joined.text(), split, start) : start;
        if (end > start) {
          whole.pair(word, start, 1);
          for (int piece = start; piece < end; piece++) {
            split.pair(piece, word, 1);
          }
          break;
        }
      }
    }
  }

  /** The end of the run of loose words that spells a text, or {@code start} if none does. */
  private static int endOfRun(String text, Side split, int start) {
    int spelled = 0;
    for (int piece = start; piece < split.words.size() && split.isLoose(piece); piece++) {
      String next = split.words.get(piece).text();
      if (!text.startsWith(next, spelled)) {
        break;
      }
      spelled += next.length();
      if (spelled == text.length()) {
        return piece + 1;
      }
    }
    return start;
  }

  private void pairSimilar() {
    int[] mine = query.loose();
    int[] theirs = row.loose();
    // High 32 bits: the similarity. Low 32: the complement of the pair, so earlier words win ties.
    long[] pairs = new long[mine.length * theirs.length];
    int count = 0;
    for (int pair = 0; pair < pairs.length; pair++) {
      float similarity =
          WordSimilarity.of(
              query.words.get(mine[pair / theirs.length]),
              row.words.get(theirs[pair % theirs.length]));
      if (similarity > 0) {
        pairs[count++] =
            (long) Float.floatToIntBits(similarity) << Integer.SIZE | Integer.toUnsignedLong(~pair);
      }
    }
    Arrays.sort(pairs, 0, count);
    while (count > 0) {
      long best = pairs[--count];
      int i = mine[~(int) best / theirs.length];
      int j = theirs[~(int) best % theirs.length];
      if (query.isLoose(i) && row.isLoose(j)) {
        float similarity = Float.intBitsToFloat((int) (best >>> Integer.SIZE));
        query.pair(i, j, similarity);
        row.pair(j, i, similarity);
      }
    }
  }
}
