package io.nearmiss.closs.internal.likeness;

import java.io.IOException;

/**
 * Finds a difference that is small in spelling but usually names another thing: each row has a
 * number of its own, as {@code 12 High Street} and {@code 14 High Street} do, or a short word is
 * paired with another real word, as {@code Joan} is with {@code John}.
 *
 * <p>Numbers are mistyped too, though. So where the other words are too rare to agree by chance, as
 * in a record with a name and an address, the difference tells nothing.
 */
final class TellingDifference {
  /** The other words' rarity that outweighs it: the logarithm of one in 160,000 rows. */
  private static final float CONVINCING_RARITY = 12;

  /** Longer words that differ in a letter are mostly one word, like theatre and theater. */
  private static final int SHORT_WORD = 5;

  /** A word that is a hundred times rarer than its partner is probably the list's own typo. */
  private static final float TYPO_RARITY = (float) StrictMath.log(100);

  private TellingDifference() {}

  static boolean isIn(WordPairing pairing, Rarity rarity) throws IOException {
    WordPairing.Side query = pairing.query;
    boolean differs = pairing.numbersDiffer();
    float agreeing = 0;
    for (int i = 0; i < query.words.length; i++) {
      if (query.similarity[i] > 0) {
        RowWord word = query.words[i];
        RowWord partner = pairing.row.words[query.partner[i]];
        float weight = rarity.weight(word.key());
        float partners = rarity.weight(partner.key());
        boolean isReal = weight < Math.min(rarity.unseen(), partners + TYPO_RARITY);
        if (isReal && query.similarity[i] < 1 && areShortAlike(word, partner)) {
          differs = true;
        } else {
          agreeing += query.similarity[i] * (Math.min(weight, partners) - 1);
        }
      }
    }
    return differs && agreeing < CONVINCING_RARITY;
  }

  /** A letter more or less, as in Ann and Anne, is more often another spelling of one name. */
  private static boolean areShortAlike(RowWord word, RowWord other) {
    int length = word.text().length();
    return length == other.text().length() && length <= SHORT_WORD && !word.isNumber();
  }
}
