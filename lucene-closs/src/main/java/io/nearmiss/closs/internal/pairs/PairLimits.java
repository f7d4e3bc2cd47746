package io.nearmiss.closs.internal.pairs;

import io.nearmiss.closs.internal.terms.ValueForms;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.Tolerance;

/**
 * Which pairs of words are considered at all. The join of a whole vocabulary and the search for one
 * word's group both go by these, which is why they agree.
 *
 * @lucene.internal
 */
public final class PairLimits {
  /** A word that occurs this often is <em>common</em>, and may be a centre. */
  public static final int COMMON = 3;

  /** The fewest code points that a typo has. */
  public static final int SHORTEST = 4;

  /** The most code points that a typo or a centre has. */
  static final int LONGEST = 64;

  /** Counts a swap of two neighbours as one edit. */
  public static final EditDistance EDITS = EditDistance.LEVENSHTEIN.withTranspositions();

  /** Two edits are considered between words of this length or more. */
  static final int TWO_EDIT_LENGTH = 7;

  /** The ratio of counts that two edits need if the centre is long. */
  private static final int TWO_EDIT_RATIO = 32;

  /** The ratio doubles for each letter that the centre is short of this. */
  private static final int LONG_CENTRE = 10;

  private PairLimits() {}

  /** Whether a word may be taken for a typo at all. Codes, numbers and addresses never are. */
  public static boolean mayBeTypo(String word) {
    int length = 0;
    boolean hasSigns = false;
    for (int at = 0; at < word.length(); length++) {
      int next = word.codePointAt(at);
      // Half a surrogate pair is damage, not spelling.
      if (Character.isDigit(next) || Character.getType(next) == Character.SURROGATE) {
        return false;
      }
      hasSigns |= next < 'a';
      at += Character.charCount(next);
    }
    return length >= SHORTEST && length <= LONGEST && !(hasSigns && isAddress(word));
  }

  /** Whether a word is a link, a mail address or a path. One slash inside may just mean "or". */
  public static boolean isAddress(String word) {
    int slash = word.indexOf('/');
    return word.indexOf('@') >= 0
        || word.indexOf('\\') >= 0
        || word.startsWith("www.")
        || (slash >= 0 && (slash == 0 || slash != word.lastIndexOf('/') || word.indexOf('.') >= 0));
  }

  /** Whether a word may have typos. */
  public static boolean mayBeCentre(String word, long count) {
    return count >= COMMON && ValueForms.length(word) <= LONGEST;
  }

  /** The most edits from a word to a centre. */
  public static int editsFromWord(String word) {
    return ValueForms.length(word) >= TWO_EDIT_LENGTH ? 2 : 1;
  }

  /** The most edits from a centre of some length and count to a typo with a count. */
  public static int editsFromCentre(int length, long count, long typoCount) {
    // So many words lie two edits from a short one that only a very frequent one can claim any.
    long ratio = (long) TWO_EDIT_RATIO << Math.max(0, LONG_CENTRE - length);
    return length >= TWO_EDIT_LENGTH && count / ratio >= Math.max(1, typoCount) ? 2 : 1;
  }

  /** The tolerance of a search for so many edits. */
  public static Tolerance within(int edits) {
    return Tolerance.radius(edits).measuredBy(EDITS);
  }

  /** Whether a neighbour is common and near enough to have any bearing on a word. */
  public static boolean matters(String word, long count, Neighbor centre) {
    int edits = centre.distance();
    return mayBeCentre(centre.term(), centre.count())
        && (edits == 1
            || (edits == 2
                && editsFromWord(word) == 2
                && editsFromCentre(ValueForms.length(centre.term()), centre.count(), count) == 2));
  }
}
