package io.nearmiss.closs.internal.likeness;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * The words of two rows that have no partner in the other.
 *
 * @param conflict from 0 to 1, how far each row has a rare word of its own. That names another
 *     thing more often than words do that only one row adds.
 * @lucene.internal
 */
public record Leftovers(List<String> ofFirst, List<String> ofSecond, float conflict) {
  /** Pairs the words of two rows, and keeps the rest. */
  public static Leftovers of(Profile first, Profile second, Rarity rarity) throws IOException {
    WordPairing pairing = new WordPairing(first, second);
    List<String> ofFirst = new ArrayList<>();
    List<String> ofSecond = new ArrayList<>();
    float weight =
        Math.min(collect(pairing.query, rarity, ofFirst), collect(pairing.row, rarity, ofSecond));
    return new Leftovers(ofFirst, ofSecond, weight / rarity.unseen());
  }

  /** Returns the greatest weight among the words that it adds. */
  private static float collect(WordPairing.Side side, Rarity rarity, List<String> into)
      throws IOException {
    float greatest = 0;
    for (int i = 0; i < side.words.size(); i++) {
      if (side.similarity[i] == 0) {
        into.add(side.words.get(i).text());
        greatest = Math.max(greatest, rarity.weight(side.words.get(i).key()));
      }
    }
    return greatest;
  }

  /** Whether one row is the other with words left out. */
  public boolean isShortening() {
    return ofFirst.isEmpty() != ofSecond.isEmpty();
  }
}
