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
 * @lucene.internal
 */
public final class Likeness {
  private static final float WORDS_SHARE = 0.4f;
  private static final float RAREST_SHARE = 0.4f;
  private static final float GRAMS_SHARE = 0.2f;

  /** What is left of a word's weight in brackets, or in a cell that the other row leaves empty. */
  private static final float ASIDE = 0.4f;

  private static final int MAX_EXPLAINED_WORDS = 32;

  /** What one side's words have found in the other. */
  private record Cover(float words, float rarest) {}

  private final WordPairing pairing;
  private final float words;
  private final float rarest;
  private final float grams;

  /** Compares two rows that each have a word. */
  public Likeness(Profile query, Profile row, Rarity rarity) throws IOException {
    pairing = new WordPairing(query, row);
    Cover ofQuery = cover(pairing.query, pairing.row, rarity);
    Cover ofRow = cover(pairing.row, pairing.query, rarity);
    words = (float) Math.sqrt(ofQuery.words * ofRow.words);
    rarest = (float) Math.sqrt(ofQuery.rarest * ofRow.rarest);
    grams = cosine(query.grams(), row.grams(), rarity);
  }

  private static Cover cover(Side side, Side other, Rarity rarity) throws IOException {
    long filledCells = 0;
    for (RowWord word : other.words) {
      filledCells |= 1L << word.cell();
    }
    float all = 0;
    float paired = 0;
    float greatest = 0;
    float greatestPaired = 0;
    for (int i = 0; i < side.words.size(); i++) {
      RowWord word = side.words.get(i);
      float weight = rarity.weight(word.key());
      float similarity = side.similarity[i];
      if (similarity > 0) {
        // A misspelling is rare, but says no more than the word that it stands for.
        weight = Math.min(weight, rarity.weight(other.words.get(side.partner[i]).key()));
      }
      greatest = Math.max(greatest, weight);
      greatestPaired = Math.max(greatestPaired, similarity * weight);
      boolean aside = word.bracketed() || (filledCells & 1L << word.cell()) == 0;
      // Names start with what they name, and end in what describes it.
      weight *= (aside ? ASIDE : 1) / (float) Math.sqrt(1 + word.position());
      all += weight;
      paired += similarity * weight;
    }
    return new Cover(paired / all, greatestPaired / greatest);
  }

  private static float cosine(int[] mine, int[] theirs, Rarity rarity) throws IOException {
    double shared = 0;
    double myMass = 0;
    double theirMass = 0;
    for (int i = 0, j = 0; i < mine.length || j < theirs.length; ) {
      int order =
          i == mine.length ? 1 : j == theirs.length ? -1 : Integer.compare(mine[i], theirs[j]);
      float weight = rarity.weight(order <= 0 ? mine[i] : theirs[j]);
      float mass = weight * weight;
      shared += order == 0 ? mass : 0;
      if (order <= 0) {
        myMass += mass;
        i++;
      }
      if (order >= 0) {
        theirMass += mass;
        j++;
      }
    }
    return (float) (shared / Math.sqrt(myMass * theirMass));
  }

  /** The score, which is 1 for rows with the same words in the same order. */
  public float score() {
    return Math.min(1, WORDS_SHARE * words + RAREST_SHARE * rarest + GRAMS_SHARE * grams);
  }

  /** The score with its parts, and what became of each word. */
  public Explanation explain() {
    List<Explanation> pairs = new ArrayList<>();
    explainWords(pairing.query, pairing.row, true, pairs);
    explainWords(pairing.row, pairing.query, false, pairs);
    return Explanation.match(
        score(),
        "score, computed as "
            + WORDS_SHARE
            + " words + "
            + RAREST_SHARE
            + " rarest word + "
            + GRAMS_SHARE
            + " grams from:",
        Explanation.match(words, "words, the share of their weight that is paired:", pairs),
        Explanation.match(rarest, "rarest word, the weight of the rarest that is paired"),
        Explanation.match(grams, "grams, the cosine of the weighted 3-grams"));
  }

  private static void explainWords(Side side, Side other, boolean isQuery, List<Explanation> into) {
    for (int i = 0; i < Math.min(side.words.size(), MAX_EXPLAINED_WORDS); i++) {
      String word = side.words.get(i).text();
      if (side.similarity[i] == 0) {
        into.add(Explanation.match(0f, word + (isQuery ? " is missing" : " is extra")));
      } else if (isQuery) {
        into.add(Explanation.match(side.similarity[i], word + " = " + partners(side, i, other)));
      }
    }
  }

  private static String partners(Side side, int word, Side other) {
    StringBuilder text = new StringBuilder(other.words.get(side.partner[word]).text());
    for (int next = side.partner[word] + 1;
        next < other.words.size() && other.similarity[next] > 0 && other.partner[next] == word;
        next++) {
      text.append(' ').append(other.words.get(next).text());
    }
    return text.toString();
  }
}
