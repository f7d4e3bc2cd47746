package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.terms.ValueForms;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How a word differs from a centre, once their common start and end are stripped: {@code recieve}
 * has {@code ie} where {@code receive} has {@code ei}. Only slips among letters count, because
 * signs and digits carry meaning.
 *
 * @lucene.internal
 */
public final class Slip {
  /** The forms of slip. An <em>echo</em> is a new letter that also stands nearby. */
  public enum Form {
    REPLACED("a replaced letter"),
    INSERTED("an extra letter"),
    REPLACED_BY_ECHO("a letter replaced by one nearby"),
    INSERTED_ECHO("an extra copy of a letter nearby"),
    OMITTED("a missing letter"),
    DOUBLED("a doubled letter"),
    SWAPPED("two swapped letters"),
    UNDOUBLED("a double letter written once"),
    TWO_MOVED_OR_MISSING("letters moved, or two missing"),
    TWO_DOUBLINGS("two mistakes in double letters");

    final String description;

    Form(String description) {
      this.description = description;
    }

    boolean bringsNewLetter() {
      return this == REPLACED
          || this == INSERTED
          || this == REPLACED_BY_ECHO
          || this == INSERTED_ECHO;
    }
  }

  /** How many letters away an echo may stand. */
  private static final int ECHO_REACH = 2;

  private final int[] word;
  private final int[] centre;

  /** The differing part of the word, and where it ends in the centre. */
  final int start;

  final int end;
  private final int centreEnd;

  /** The letters that both share on each side, up to the first other character. */
  private int lettersBefore;

  private int lettersAfter;

  private Slip(String word, String centre) {
    this.word = ValueForms.codePoints(word);
    this.centre = ValueForms.codePoints(centre);
    start = Arrays.mismatch(this.word, this.centre);
    assert start >= 0 : "the words are equal";
    int shared = 0;
    while (shared < Math.min(this.word.length, this.centre.length) - start
        && this.word[this.word.length - 1 - shared]
            == this.centre[this.centre.length - 1 - shared]) {
      shared++;
    }
    end = this.word.length - shared;
    centreEnd = this.centre.length - shared;
    while (lettersBefore < start && isLetter(this.word[start - 1 - lettersBefore])) {
      lettersBefore++;
    }
    while (lettersAfter < shared && isLetter(this.word[end + lettersAfter])) {
      lettersAfter++;
    }
  }

  /** The slip between two different words, or null if anything but letters differs. */
  static @Nullable Slip between(String word, String centre) {
    Slip slip = new Slip(word, centre);
    return areLetters(slip.word, slip.start, slip.end)
            && areLetters(slip.centre, slip.start, slip.centreEnd)
        ? slip
        : null;
  }

  /** The length of the word's run of letters that holds the slip. */
  int letters() {
    return lettersBefore + end - start + lettersAfter;
  }

  int lettersBefore() {
    return lettersBefore;
  }

  int lettersAfter() {
    return lettersAfter;
  }

  /** Whether it leaves the first and the last letter alone. */
  boolean isInside() {
    return lettersBefore > 0 && lettersAfter > 0;
  }

  /** The form of a slip of one edit. */
  Form ofOneEdit() {
    if (end - start == 2) {
      return Form.SWAPPED;
    } else if (end == start) {
      return start > 0 && centre[start - 1] == centre[start] ? Form.UNDOUBLED : Form.OMITTED;
    } else if (isReplacement()) {
      return isEcho() ? Form.REPLACED_BY_ECHO : Form.REPLACED;
    } else if (start > 0 && word[start - 1] == word[start]) {
      return Form.DOUBLED;
    }
    return isEcho() ? Form.INSERTED_ECHO : Form.INSERTED;
  }

  /** The form of a slip of two edits, or null: with a new letter, those mostly make real words. */
  @Nullable Form ofTwoEdits() {
    if (Arrays.equals(withoutDoubles(word), withoutDoubles(centre))) {
      return Form.TWO_DOUBLINGS;
    }
    return word.length == centre.length - 2 || Arrays.equals(sorted(word), sorted(centre))
        ? Form.TWO_MOVED_OR_MISSING
        : null;
  }

  boolean isReplacement() {
    return end - start == 1 && centreEnd - start == 1;
  }

  /** A key for one edit: which letter became which, and how near to the word's ends. */
  long edit() {
    return edit(lettersBefore == 0, Math.min(2, lettersAfter));
  }

  /** The key that the same letters would have in the middle of a word. */
  long editInTheMiddle() {
    return edit(false, 2);
  }

  private long edit(boolean atStart, int after) {
    long from = centreEnd > start ? centre[start] : 0;
    long to = end > start ? word[start] : 0;
    // From the top: the old letter, the new one, the length of the slip, and where it is.
    long edit = from << 32 | to << 8 | (end - start) << 3 | (atStart ? 4 : 0) | after;
    // An odd factor keeps keys distinct, and spreads them over a hash table.
    return edit * 0x9E3779B97F4A7C15L;
  }

  private boolean isEcho() {
    int last = Math.min(centre.length, centreEnd + ECHO_REACH);
    for (int i = Math.max(0, start - ECHO_REACH); i < last; i++) {
      if (centre[i] == word[start]) {
        return true;
      }
    }
    return false;
  }

  private static int[] withoutDoubles(int[] text) {
    int[] single = text.clone();
    int size = 0;
    for (int letter : text) {
      if (size == 0 || single[size - 1] != letter) {
        single[size++] = letter;
      }
    }
    return Arrays.copyOf(single, size);
  }

  private static int[] sorted(int[] text) {
    int[] sorted = text.clone();
    Arrays.sort(sorted);
    return sorted;
  }

  private static boolean areLetters(int[] text, int from, int to) {
    while (from < to && isLetter(text[from])) {
      from++;
    }
    return from == to;
  }

  /** Marks count, because many scripts write their vowels with them. */
  static boolean isLetter(int c) {
    int type = Character.getType(c);
    return Character.isLetter(c)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }
}
