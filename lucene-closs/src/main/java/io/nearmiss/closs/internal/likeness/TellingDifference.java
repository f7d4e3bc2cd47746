package io.nearmiss.closs.internal.likeness;

import io.nearmiss.closs.internal.likeness.WordPairing.Side;
import java.io.IOException;

/**
 * Finds a difference that is small in spelling but usually names another thing:
 *
 * <ul>
 *   <li>Each row has a number or a lone letter of its own: {@code 12} and {@code 14 High Street}.
 *   <li>Two numbers change places: {@code 32x34} and {@code 34x32}.
 *   <li>A short word is paired with another real word, as {@code Joan} is with {@code John}.
 *   <li>Only the first word differs, as it does among the members of a family.
 *   <li>Most of a record's cells have nothing in the other.
 * </ul>
 *
 * <p>Numbers are mistyped too, though, and cells lost. So where the other words are too rare to
 * agree by chance, as in a record with a name and an address, the difference tells nothing.
 */
final class TellingDifference {
  /** The other words' rarity that outweighs it: the logarithm of one in 160,000 rows. */
  private static final float CONVINCING_RARITY = 12;

  /** In fewer rows every word is rare, even those that always come together. */
  private static final float UNSEEN_IN_SHORTEST_LIST = Rarity.of(0, 120);

  /** Numbers further apart are the parts of an address, which may come in any order. */
  private static final int FARTHEST_TURNED = 2;

  /** Longer words that differ in a letter are mostly one word, like theatre and theater. */
  private static final int SHORT_WORD = 5;

  /** A word that is a hundred times rarer than its partner is probably the list's own typo. */
  private static final float TYPO_RARITY = (float) StrictMath.log(100);

  private TellingDifference() {}

  static boolean isIn(WordPairing pairing, Rarity rarity) throws IOException {
    Side query = pairing.query;
    boolean differs =
        pairing.numbersDiffer()
            || (hasOwnLetter(query) && hasOwnLetter(pairing.row))
            || turnsNumbersRound(query)
            || (query.words.length == pairing.row.words.length
                && lacksOnlyItsFirstWord(query)
                && lacksOnlyItsFirstWord(pairing.row))
            || lacksMostCells(query)
            || lacksMostCells(pairing.row);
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
    return differs && (agreeing < CONVINCING_RARITY || rarity.unseen() < UNSEEN_IN_SHORTEST_LIST);
  }

  private static boolean hasOwnLetter(Side side) {
    for (int i = 0; i < side.words.length; i++) {
      if (side.similarity[i] == 0
          && (side.words[i].text().length() == 1 || side.words[i].isSigned())) {
        return true;
      }
    }
    return false;
  }

  private static boolean turnsNumbersRound(Side side) {
    for (int i = 0; i < side.words.length; i++) {
      int last = isPairedNumber(side, i) ? Math.min(i + FARTHEST_TURNED, side.words.length - 1) : i;
      for (int j = i + 1; j <= last; j++) {
        if (isPairedNumber(side, j)
            && side.partner[i] - side.partner[j] == j - i
            && side.words[i].cell() == side.words[j].cell()
            && !side.words[i].sameAs(side.words[j])) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isPairedNumber(Side side, int word) {
    return side.similarity[word] > 0 && side.words[word].isDigits();
  }

  private static boolean lacksOnlyItsFirstWord(Side side) {
    for (int i = 0; i < side.words.length; i++) {
      boolean lacks = side.similarity[i] == 0 && !side.words[i].bracketed();
      if (lacks != (i == 0)) {
        return false;
      }
    }
    return true;
  }

  private static boolean lacksMostCells(Side side) {
    long filled = 0;
    long paired = 0;
    for (int i = 0; i < side.words.length; i++) {
      filled |= 1L << side.words[i].cell();
      paired |= side.similarity[i] > 0 ? 1L << side.words[i].cell() : 0;
    }
    return 2 * Long.bitCount(paired) < Long.bitCount(filled);
  }

  /** A letter more or less, as in Ann and Anne, is more often another spelling of one name. */
  private static boolean areShortAlike(RowWord word, RowWord other) {
    int length = word.text().length();
    return length == other.text().length() && length <= SHORT_WORD && !word.isNumber();
  }
}
