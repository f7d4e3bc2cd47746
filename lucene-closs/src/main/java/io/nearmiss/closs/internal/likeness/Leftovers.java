package io.nearmiss.closs.internal.likeness;

import io.nearmiss.dindex.EditDistance;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The words of two rows that have no partner in the other.
 *
 * @param conflict from 0 to 1, how far each row has a rare word of its own. That names another
 *     thing more often than words do that only one row adds.
 * @param areContrasted whether each has a real word for which the other has another, as with {@code
 *     North Carolina} and {@code South Carolina}
 * @lucene.internal
 */
public record Leftovers(
    List<String> ofFirst, List<String> ofSecond, float conflict, boolean areContrasted) {
  /** A word in so many rows is a real one, and no typo. */
  private static final double ROWS_OF_A_REAL_WORD = 2.5;

  /** Initials, and words such as {@code Inc} and {@code Ltd}, vary within one name. */
  private static final int SHORTEST_CONTRASTED = 4;

  /** Pairs the words of two rows, and keeps the rest. */
  public static Leftovers of(Profile first, Profile second, Rarity rarity) throws IOException {
    WordPairing pairing = new WordPairing(first, second);
    List<String> ofFirst = new ArrayList<>();
    List<String> ofSecond = new ArrayList<>();
    float weight =
        Math.min(collect(pairing.query, rarity, ofFirst), collect(pairing.row, rarity, ofSecond));
    return new Leftovers(
        ofFirst,
        ofSecond,
        weight / rarity.unseen(),
        hasOwnRealWord(pairing.query, pairing.row, rarity)
            && hasOwnRealWord(pairing.row, pairing.query, rarity));
  }

  private static boolean hasOwnRealWord(
      WordPairing.Side side, WordPairing.Side other, Rarity rarity) throws IOException {
    for (int i = 0; i < side.words.length; i++) {
      RowWord word = side.words[i];
      boolean isOwn =
          side.similarity[i] == 0
              || (side.similarity[i] < 1
                  && areOtherWords(word.text(), other.words[side.partner[i]].text()));
      if (isOwn
          && word.text().length() >= SHORTEST_CONTRASTED
          && rarity.documentsOf(rarity.weight(word.key())) - 1 > ROWS_OF_A_REAL_WORD) {
        return true;
      }
    }
    return false;
  }

  /**
   * Spellings and short forms of one word keep its first letter, and replace no more than one
   * other.
   */
  private static boolean areOtherWords(String word, String other) {
    return word.charAt(0) != other.charAt(0)
        || (word.length() == other.length()
            && EditDistance.DAMERAU_LEVENSHTEIN.between(word, other, 1) > 1);
  }

  /** Returns the greatest weight among the words that it adds. */
  private static float collect(WordPairing.Side side, Rarity rarity, List<String> into)
      throws IOException {
    float greatest = 0;
    for (int i = 0; i < side.words.length; i++) {
      if (side.similarity[i] == 0) {
        into.add(side.words[i].text());
        greatest = Math.max(greatest, rarity.weight(side.words[i].key()));
      }
    }
    return greatest;
  }

  /** Whether one row is the other with words left out. */
  public boolean isShortening() {
    return ofFirst.isEmpty() != ofSecond.isEmpty();
  }
}
