package io.nearmiss.closs.internal.likeness;

import java.util.Arrays;
import org.apache.lucene.util.ArrayUtil;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the words of two rows, in any order and each at most once. Equal words go first. Then a
 * word may take a run of the other row's that spells it, as {@code sand hill} does {@code
 * sandhill}. The rest are paired greedily, the most similar first. A word that a row says again
 * fares as it did where it was paired.
 */
final class WordPairing {
  /** Only so many of a row's words that lack an equal are tried further, which is quadratic. */
  private static final int MAX_LOOSE_WORDS = 64;

  /** Punctuation groups the digits of a phone number, but 1/2 is not 12. */
  private static final int FEWEST_GROUPED_DIGITS = 4;

  private static final long[] NO_PAIRS = {};

  /** One row's words, and how each has fared. */
  static final class Side {
    final RowWord[] words;

    /** Each word's similarity to its partner, or 0 if it has none. */
    final float[] similarity;

    /** Each paired word's partner, or the first of them. */
    final int[] partner;

    /** The words that lack an equal and are tried further, and their number. */
    private final int[] tried;

    private int triedCount;

    Side(RowWord[] words) {
      this.words = words;
      similarity = new float[words.length];
      partner = new int[words.length];
      tried = new int[Math.min(words.length, MAX_LOOSE_WORDS)];
    }

    private boolean isLoose(int word) {
      return similarity[word] == 0;
    }

    private void pair(int word, int with, float how) {
      partner[word] = with;
      similarity[word] = how;
    }

    /**
     * The other row's loose word that stands where this one does, next to the partner of one of its
     * neighbours, or null.
     */
    @Nullable RowWord inPlaceOf(int word, Side other) {
      for (int step = -1; step <= 1; step += 2) {
        if (has(word + step) && !isLoose(word + step)) {
          int place = partner[word + step] - step;
          if (other.has(place) && other.isLoose(place)) {
            return other.words[place];
          }
        }
      }
      return null;
    }

    boolean has(int word) {
      return word >= 0 && word < words.length;
    }

    private void pairRepeats(Side other) {
      for (int i = 0; i < triedCount; i++) {
        int word = tried[i];
        for (int same = 0; same < words.length && isLoose(word); same++) {
          if (!isLoose(same) && words[word].sameAs(words[same]) && !facesANumber(word, other)) {
            pair(word, partner[same], similarity[same]);
            if (facesANumber(same, other)) {
              other.partner[partner[word]] = word;
              similarity[same] = 0;
            }
          }
        }
      }
    }

    /**
     * Neither 2 of {@code 2x2} is a mere repeat where it faces the 4 of {@code 2x4} or {@code 4x2}.
     */
    private boolean facesANumber(int word, Side other) {
      RowWord instead = words[word].isNumber() ? inPlaceOf(word, other) : null;
      return instead != null && instead.isNumber();
    }

    private boolean hasLooseNumber() {
      for (int word = 0; word < words.length; word++) {
        if (isLoose(word) && words[word].isNumber()) {
          return true;
        }
      }
      return false;
    }

    private void listLoose() {
      for (int word = 0; word < words.length && triedCount < tried.length; word++) {
        if (isLoose(word)) {
          tried[triedCount++] = word;
        }
      }
    }
  }

  final Side query;
  final Side row;

  WordPairing(Profile queryProfile, Profile rowProfile) {
    query = new Side(queryProfile.words);
    row = new Side(rowProfile.words);
    pairEqual();
    query.listLoose();
    row.listLoose();
    pairRuns(query, row);
    pairRuns(row, query);
    pairSimilar();
    query.pairRepeats(row);
    row.pairRepeats(query);
  }

  /** Whether each row has a number that the other lacks. */
  boolean numbersDiffer() {
    return query.hasLooseNumber() && row.hasLooseNumber();
  }

  private void pairEqual() {
    for (int i = 0; i < query.words.length; i++) {
      RowWord word = query.words[i];
      for (int j = 0; j < row.words.length && query.isLoose(i); j++) {
        if (row.isLoose(j) && word.sameAs(row.words[j])) {
          query.pair(i, j, 1);
          row.pair(j, i, 1);
        }
      }
    }
  }

  private static void pairRuns(Side whole, Side split) {
    if (split.triedCount < 2) {
      return;
    }
    for (int i = 0; i < whole.triedCount; i++) {
      int word = whole.tried[i];
      RowWord joined = whole.words[word];
      for (int j = 0; j < split.triedCount && whole.isLoose(word); j++) {
        int start = split.tried[j];
        boolean mayFit = (split.words[start].letters() & ~joined.letters()) == 0;
        int end = mayFit ? endOfRun(joined, split, start) : start;
        if (end > start) {
          whole.pair(word, start, 1);
          for (int piece = start; piece < end; piece++) {
            split.pair(piece, word, 1);
          }
        }
      }
    }
  }

  /** The end of the run of loose words that spells a word, or {@code start} if none does. */
  private static int endOfRun(RowWord joined, Side split, int start) {
    String text = joined.text();
    boolean isShortNumber = joined.isDigits() && text.length() < FEWEST_GROUPED_DIGITS;
    int spelled = 0;
    for (int piece = start; piece < split.words.length && split.isLoose(piece); piece++) {
      String next = split.words[piece].text();
      boolean isParted = isShortNumber && piece > start && split.words[piece].mark() != ' ';
      if (isParted || !text.startsWith(next, spelled)) {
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
    // High 32 bits: the similarity. Low 32: the complement of the pair, so earlier words win ties.
    long[] pairs = NO_PAIRS;
    int count = 0;
    for (int i = 0; i < query.triedCount; i++) {
      for (int j = 0; j < row.triedCount; j++) {
        float similarity = WordSimilarity.of(query.words[query.tried[i]], row.words[row.tried[j]]);
        if (similarity > 0) {
          pairs = ArrayUtil.grow(pairs, count + 1);
          pairs[count++] =
              (long) Float.floatToIntBits(similarity) << Integer.SIZE
                  | Integer.toUnsignedLong(~(i * MAX_LOOSE_WORDS + j));
        }
      }
    }
    Arrays.sort(pairs, 0, count);
    while (count > 0) {
      long best = pairs[--count];
      int i = query.tried[~(int) best / MAX_LOOSE_WORDS];
      int j = row.tried[~(int) best % MAX_LOOSE_WORDS];
      if (query.isLoose(i) && row.isLoose(j)) {
        float similarity = Float.intBitsToFloat((int) (best >>> Integer.SIZE));
        query.pair(i, j, similarity);
        row.pair(j, i, similarity);
      }
    }
  }
}
