package io.nearmiss.closs;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * How a word differs from the one that it may be a typo of, once their common start and end are
 * stripped. Only slips among letters count: signs and digits carry meaning.
 */
final class Slip {
  /** The forms of slip, each with the evidence that it gives. */
  enum Form {
    REPLACED("a replaced letter", 0),
    INSERTED("an extra letter", 0.5),
    REPLACED_BY_ECHO("a letter replaced by one nearby", 2),
    INSERTED_ECHO("an extra copy of a letter nearby", 2.5),
    OMITTED("a missing letter", 3.75),
    DOUBLED("a doubled letter", 3.5),
    SWAPPED("two swapped letters", 5),
    UNDOUBLED("a double letter written once", 6),
    TWO_MOVED_OR_MISSING("letters moved, or two missing", -0.5),
    TWO_DOUBLINGS("two mistakes in double letters", 3.5);

    final String description;
    final double evidence;

    Form(String description, double evidence) {
      this.description = description;
      this.evidence = evidence;
    }

    boolean bringsNewLetter() {
      return compareTo(INSERTED_ECHO) <= 0;
    }
  }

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
    this.word = codePoints(word);
    this.centre = codePoints(centre);
    start = Arrays.mismatch(this.word, this.centre);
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

  boolean isAtStart() {
    return lettersBefore == 0;
  }

  boolean isAtEnd() {
    return lettersAfter == 0;
  }

  /** At most 0: prefixes and endings make real words, so slips near the ends say less. */
  double position() {
    return (isAtStart() ? -3 : lettersBefore == 1 ? -0.5 : 0)
        + (isAtEnd() ? -2.25 : lettersAfter == 1 ? -0.5 : 0);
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

  /** For one edit: which letters became which, and how near to the word's ends. */
  long rule() {
    return rule(isAtStart(), Math.min(2, lettersAfter));
  }

  /** The rule that the same letters would have in the middle of a word. */
  long ruleInTheMiddle() {
    return rule(false, 2);
  }

  private long rule(boolean atStart, int after) {
    long from = centreEnd > start ? centre[start] : 0;
    long to = end > start ? word[start] : 0;
    long rule = from << 32 | to << 8 | (end - start) << 3 | (atStart ? 4 : 0) | after;
    // An odd factor keeps rules distinct, and spreads them over a hash table.
    return rule * 0x9E3779B97F4A7C15L;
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

  static int[] codePoints(String text) {
    int[] points = new int[text.codePointCount(0, text.length())];
    for (int i = 0, at = 0; i < points.length; at += Character.charCount(points[i++])) {
      points[i] = text.codePointAt(at);
    }
    return points;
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
  private static boolean isLetter(int c) {
    int type = Character.getType(c);
    return Character.isLetter(c)
        || type == Character.NON_SPACING_MARK
        || type == Character.COMBINING_SPACING_MARK;
  }
}
