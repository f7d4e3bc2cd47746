package io.nearmiss.closs.internal.likeness;

import io.nearmiss.closs.internal.likeness.WordPairing.Side;
import io.nearmiss.dindex.EditDistance;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A difference that is small in spelling but usually names another thing.
 *
 * <p>Numbers are mistyped too, though, and cells lost. So where the other words are too rare to
 * agree by chance, as in a record with a name and an address, the difference is forgiven.
 */
enum TellingDifference {
  /** {@code 12} and {@code 14 High Street}. */
  NUMBERS("numbers differ"),
  /** {@code 221A} and {@code 221B}. */
  LETTERS("lone letters differ"),
  /** {@code 32x34} and {@code 34x32}. */
  ORDER("numbers change places"),
  /** {@code Anna} and {@code Piotr Nowak}, as among the members of a family. */
  NAME("one name differs"),
  /** A town alone, beside a name and that town. */
  CELLS("most cells have nothing in common"),
  /** {@code Joan} and {@code John}, where both are words of the list. */
  SHORT_WORD("a short word is another real word");

  /** The other words' rarity that outweighs it: the logarithm of one in 160,000 rows. */
  private static final float CONVINCING_RARITY = 12;

  /** In fewer rows every word is rare, even those that always come together. */
  private static final float UNSEEN_IN_SHORTEST_LIST = Rarity.of(0, 120);

  /** Shorter numbers that are one slip apart are more often neighbours: houses, doses, sizes. */
  private static final int FEWEST_MISTYPED_DIGITS = 4;

  /** The longest word that is passed over before a given name, as Dr, Mrs and The are. */
  private static final int LONGEST_TITLE = 3;

  /** Longer words that differ in a letter are mostly one word, like theatre and theater. */
  private static final int LONGEST_SHORT_WORD = 5;

  /** A word that is a hundred times rarer than its partner is probably the list's own typo. */
  private static final float TYPO_RARITY = (float) StrictMath.log(100);

  final String description;

  TellingDifference(String description) {
    this.description = description;
  }

  /** A difference by which the sizes of a product or the houses of a street are told, or null. */
  static @Nullable TellingDifference ofVariants(WordPairing pairing) {
    if (pairing.numbersDiffer()) {
      return NUMBERS;
    } else if (hasOwnLetter(pairing.query) && hasOwnLetter(pairing.row)) {
      return LETTERS;
    }
    return turnsNumbersRound(pairing.query) ? ORDER : null;
  }

  private static @Nullable TellingDifference of(WordPairing pairing, Rarity rarity)
      throws IOException {
    Side query = pairing.query;
    Side row = pairing.row;
    TellingDifference ofVariants = ofVariants(pairing);
    if (ofVariants != null) {
      return ofVariants;
    } else if (query.words.length == row.words.length
        && lacksOnlyAName(query)
        && lacksOnlyAName(row)) {
      return NAME;
    } else if (lacksMostCells(query) || lacksMostCells(row)) {
      return CELLS;
    }
    for (int i = 0; i < query.words.length; i++) {
      if (isAnotherRealWord(pairing, i, rarity)) {
        return SHORT_WORD;
      }
    }
    return null;
  }

  /** The first difference between two rows, or null if the words that agree outweigh it. */
  static @Nullable TellingDifference unforgiven(WordPairing pairing, Rarity rarity)
      throws IOException {
    TellingDifference difference = of(pairing, rarity);
    if (difference == null || rarity.unseen() < UNSEEN_IN_SHORTEST_LIST) {
      return difference;
    }
    Side query = pairing.query;
    long suspectCells = cellsThatProveNothing(pairing);
    float agreeing = 0;
    for (int i = 0; i < query.words.length; i++) {
      if (query.similarity[i] > 0
          && (suspectCells & 1L << query.words[i].cell()) == 0
          && !isAnotherRealWord(pairing, i, rarity)) {
        float partners = rarity.weight(pairing.row.words[query.partner[i]].key());
        agreeing +=
            query.similarity[i] * (Math.min(rarity.weight(query.words[i].key()), partners) - 1);
      }
    }
    return agreeing < CONVINCING_RARITY ? difference : null;
  }

  /**
   * A bit for each of the query's cells whose words cannot outweigh a difference. The houses of a
   * street and the sizes of a product share all the words around their number, however rare.
   */
  private static long cellsThatProveNothing(WordPairing pairing) {
    Side query = pairing.query;
    long cells = 0;
    for (int i = 0; i < query.words.length; i++) {
      boolean marksAVariant = isReplaced(query, i, pairing.row) || isTurned(query, i);
      cells |= marksAVariant ? 1L << query.words[i].cell() : 0;
    }
    return cells;
  }

  /** Whether the other row has another number or letter in the place of this one. */
  private static boolean isReplaced(Side side, int word, Side other) {
    RowWord own = side.words[word];
    RowWord instead = side.inPlaceOf(word, other);
    if (instead == null || side.similarity[word] > 0) {
      return false;
    }
    boolean areNumbers = own.isNumber() && instead.isNumber();
    return areNumbers ? !isMistyped(own, instead) : (isLetter(own) && isLetter(instead));
  }

  private static boolean isMistyped(RowWord number, RowWord other) {
    return mayBeMistyped(number)
        && mayBeMistyped(other)
        && EditDistance.DAMERAU_LEVENSHTEIN.between(number.text(), other.text(), 1) <= 1;
  }

  private static boolean mayBeMistyped(RowWord word) {
    return word.isDigits()
        && word.text().length() >= FEWEST_MISTYPED_DIGITS
        && word.text().indexOf('.') < 0
        && !word.isYear();
  }

  private static boolean hasOwnLetter(Side side) {
    for (int i = 0; i < side.words.length; i++) {
      if (side.similarity[i] == 0 && isLetter(side.words[i])) {
        return true;
      }
    }
    return false;
  }

  private static boolean isLetter(RowWord word) {
    return word.text().length() == 1 || word.isSigned();
  }

  private static boolean turnsNumbersRound(Side side) {
    for (int i = 0; i < side.words.length; i++) {
      if (isTurned(side, i)) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether a number has changed places with the next, or with the one beyond a word that stays
   * between them. Others have moved with their units, or are the parts of a date or an address.
   */
  private static boolean isTurned(Side side, int word) {
    if (!isPairedNumber(side, word)) {
      return false;
    }
    int next = isPairedNumber(side, word + 1) ? word + 1 : word + 2;
    return isPairedNumber(side, next)
        && side.partner[word] - side.partner[next] == next - word
        && (side.similarity[word + 1] == 0 || side.partner[word + 1] == side.partner[word] - 1)
        && side.words[word].cell() == side.words[next].cell()
        && !side.words[word].sameAs(side.words[next])
        && !(isPairedNumber(side, word - 1) && isReversed(side, word - 1))
        && !(isPairedNumber(side, next + 1) && isReversed(side, next));
  }

  private static boolean isReversed(Side side, int word) {
    return side.partner[word] == side.partner[word + 1] + 1;
  }

  private static boolean isPairedNumber(Side side, int word) {
    return side.has(word) && side.similarity[word] > 0 && side.words[word].isDigits();
  }

  /** Whether just one word lacks a partner: the first, or the second after a title or a comma. */
  private static boolean lacksOnlyAName(Side side) {
    int lacking = -1;
    for (int i = 0; i < side.words.length; i++) {
      if (side.similarity[i] == 0 && !side.words[i].bracketed()) {
        if (lacking >= 0) {
          return false;
        }
        lacking = i;
      }
    }
    return lacking == 0
        || (lacking == 1
            && (side.words[1].mark() == ',' || side.words[0].text().length() <= LONGEST_TITLE));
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
  private static boolean isAnotherRealWord(WordPairing pairing, int word, Rarity rarity)
      throws IOException {
    float similarity = pairing.query.similarity[word];
    if (similarity == 0 || similarity == 1) {
      return false;
    }
    RowWord own = pairing.query.words[word];
    RowWord partner = pairing.row.words[pairing.query.partner[word]];
    int length = own.text().length();
    return length == partner.text().length()
        && length <= LONGEST_SHORT_WORD
        && !own.isNumber()
        && rarity.weight(own.key())
            < Math.min(rarity.unseen(), rarity.weight(partner.key()) + TYPO_RARITY);
  }
}
