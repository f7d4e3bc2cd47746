package io.nearmiss.closs.internal.likeness;

import io.nearmiss.closs.internal.likeness.WordPairing.Side;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.search.Explanation;

/**
 * How alike a query and a row are, from 0 to 1. It is a weighted mean of three measures:
 *
 * <ul>
 *   <li>The words: what share of each side's weight has a partner in the other.
 *   <li>The rarest word: whether each side's is among them, since it does most to tell a thing from
 *       its neighbours, as the surname does in {@code Dr John Okafor}.
 *   <li>The grams: their cosine, which sees what words miss, such as a typo beside a lost space.
 * </ul>
 *
 * <p>The shares were fitted to labelled names and titles, as {@code MatchQuality} in the benchmarks
 * scores them.
 *
 * @lucene.internal
 */
public final class Likeness {
  private static final double WORDS_SHARE = 0.45;
  private static final double RAREST_SHARE = 0.35;
  private static final double GRAMS_SHARE = 0.2;

  /** What is left of the score if each row has a number that the other lacks. */
  private static final float NUMBERS_DIFFER = 0.92f;

  /** What is left of a word's weight in brackets, or in a cell that the other row leaves empty. */
  private static final float ASIDE = 0.4f;

  private static final int MAX_EXPLAINED_WORDS = 32;

  /**
   * What one side's words have found in the other.
   *
   * @param words the share of their weight that is paired, where the words at the ends count most
   * @param rarest the greatest weight that is paired, as a share of the greatest
   * @param plainly the share of their weight that is paired, wherever they stand
   */
  private record Cover(float words, float rarest, float plainly) {}

  final WordPairing pairing;
  private final float words;
  private final float rarest;
  private final float grams;
  private final int filledCells;
  private final float queryPaired;
  private final boolean numbersDiffer;
  private final float score;

  /** Compares two rows that each have a word. */
  public Likeness(WeighedRow query, WeighedRow row) {
    pairing = new WordPairing(query.profile, row.profile);
    Cover ofQuery = cover(pairing.query, query, row);
    Cover ofRow = cover(pairing.row, row, query);
    words = (float) Math.sqrt(ofQuery.words * ofRow.words);
    rarest = (float) Math.sqrt(ofQuery.rarest * ofRow.rarest);
    filledCells =
        Math.min(Long.bitCount(query.profile.filledCells), Long.bitCount(row.profile.filledCells));
    queryPaired = ofQuery.plainly;
    numbersDiffer = pairing.numbersDiffer();
    grams = row.cosine(query);
    float mean = (float) (WORDS_SHARE * words + RAREST_SHARE * rarest + GRAMS_SHARE * grams);
    score = Math.min(1, mean) * (numbersDiffer ? NUMBERS_DIFFER : 1);
  }

  private static Cover cover(Side side, WeighedRow own, WeighedRow other) {
    float all = 0;
    float paired = 0;
    float greatest = 0;
    float greatestPaired = 0;
    float plainAll = 0;
    float plainPaired = 0;
    int first = 0;
    int last = 0;
    for (int i = 0; i < side.words.length; i++) {
      RowWord word = side.words[i];
      if (i == 0 || word.cell() != side.words[i - 1].cell()) {
        first = i;
        last = lastOfCell(side.words, i);
      }
      float weight = own.wordWeights[i];
      float similarity = side.similarity[i];
      plainAll += weight;
      plainPaired += similarity * weight;
      if (similarity > 0) {
        // A misspelling is rare, but says no more than the word that it stands for.
        weight = Math.min(weight, other.wordWeights[side.partner[i]]);
      }
      greatest = Math.max(greatest, weight);
      greatestPaired = Math.max(greatestPaired, similarity * weight);
      boolean aside = word.bracketed() || (other.profile.filledCells & 1L << word.cell()) == 0;
      // Words count less towards the middle, where they get dropped as middle names do. The power
      // of 1.5 on the weight did better than 1 or 2.
      int fromEnd = Math.min(i - first, Math.abs(last - i));
      weight *= (aside ? ASIDE : 1) * (float) Math.sqrt(weight / (1 + fromEnd));
      all += weight;
      paired += similarity * weight;
    }
    return new Cover(paired / all, greatestPaired / greatest, plainPaired / plainAll);
  }

  /** The last word of a cell, not counting those in brackets at its end. */
  private static int lastOfCell(RowWord[] words, int first) {
    int last = first;
    for (int i = first; i < words.length && words[i].cell() == words[first].cell(); i++) {
      last = words[i].bracketed() ? last : i;
    }
    return last;
  }

  /** The score, which is 1 for rows with the same words in the same order. */
  public float score() {
    return score;
  }

  /** The number of cells with a word, in the row that has fewer. */
  int filledCells() {
    return filledCells;
  }

  /** The share of the query's weight that is paired, whatever else the row has. */
  float queryPaired() {
    return queryPaired;
  }

  /** The score with its parts, what became of each word, and any difference that tells. */
  public Explanation explain(Rarity rarity) throws IOException {
    List<Explanation> pairs = new ArrayList<>();
    explainWords(pairing.query, pairing.row, true, pairs);
    explainWords(pairing.row, pairing.query, false, pairs);
    TellingDifference difference = TellingDifference.unforgiven(pairing, rarity);
    if (difference != null) {
      pairs.add(Explanation.match(0f, "doubtful, as " + difference.description));
    }
    return Explanation.match(
        score(),
        "score, computed as "
            + WORDS_SHARE
            + " words + "
            + RAREST_SHARE
            + " rarest word + "
            + GRAMS_SHARE
            + " grams"
            + (numbersDiffer ? ", times " + NUMBERS_DIFFER + " as numbers differ," : "")
            + " from:",
        Explanation.match(words, "words, the share of their weight that is paired:", pairs),
        Explanation.match(rarest, "rarest word, the weight of the rarest that is paired"),
        Explanation.match(grams, "grams, the cosine of the weighted 3-grams"));
  }

  private static void explainWords(Side side, Side other, boolean isQuery, List<Explanation> into) {
    for (int i = 0; i < Math.min(side.words.length, MAX_EXPLAINED_WORDS); i++) {
      String word = side.words[i].text();
      if (side.similarity[i] == 0) {
        into.add(Explanation.match(0f, word + (isQuery ? " is missing" : " is extra")));
      } else if (isQuery) {
        into.add(Explanation.match(side.similarity[i], word + " = " + partners(side, i, other)));
      }
    }
  }

  private static String partners(Side side, int word, Side other) {
    StringBuilder text = new StringBuilder(other.words[side.partner[word]].text());
    for (int next = side.partner[word] + 1;
        next < other.words.length && other.similarity[next] > 0 && other.partner[next] == word;
        next++) {
      text.append(' ').append(other.words[next].text());
    }
    return text.toString();
  }
}
