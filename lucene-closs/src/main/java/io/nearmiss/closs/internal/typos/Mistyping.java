package io.nearmiss.closs.internal.typos;

import io.nearmiss.closs.internal.terms.NumbersInLetters;
import io.nearmiss.closs.internal.terms.ValueForms;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a whole value differs from a centre, and how much that looks like careless typing. Each edit
 * is weighed as the {@link Slip} that it would be alone. Typing scatters its mistakes, while
 * another thing has another word: {@code mxdical cxnter} is mistyped, and {@code south} for {@code
 * north} is not.
 */
final class Mistyping {
  /** A word may have an edit for each so many of its letters. */
  private static final int LETTERS_PER_EDIT = 3;

  /** A missing or extra space is worth about what a missing letter is. */
  private static final double SPACE_BITS = 3;

  /** For each edit beyond the first that types something else. */
  private static final double FURTHER_EDIT_BITS = -3;

  /** A character outside the edited word is worth this much, up to so many bits in all. */
  private static final double CONTEXT_BITS = 0.5;

  private static final double MOST_LENGTH_BITS = 18;

  /** A value with fewer letters may be a code. */
  private static final int LETTERS_BESIDE_A_NUMBER = 8;

  private final int[] centre;
  private final TypoWeights weights;
  private final Set<String> forms = new LinkedHashSet<>();

  /** The edits so far in each of the centre's words, by where the word starts. */
  private final Map<Integer, Integer> editsByWord = new HashMap<>();

  private int shortestWord;
  private double bits;
  private @Nullable String objection;

  /** Compares two different caseless values that are a few edits apart. */
  Mistyping(String value, String centre, TypoWeights weights) {
    this.centre = ValueForms.codePoints(centre);
    this.weights = weights;
    shortestWord = this.centre.length;
    List<Edit> edits = Edit.between(this.centre, ValueForms.codePoints(value));
    for (int i = 0; i < edits.size() && objection == null; i++) {
      Edit edit = edits.get(i);
      if (i > 0 && addsOrDropsARun(edits.get(i - 1), edit)) {
        objection = "several characters in a row differ, as in another word";
      } else {
        add(edit, centre);
      }
    }
    if (objection == null && ValueForms.differInAccentsOnly(value, centre)) {
      objection = "accents may carry meaning";
    } else if (objection == null && NumbersInLetters.differ(value, centre)) {
      objection = "they have different numbers";
    }
    double context = CONTEXT_BITS * (this.centre.length - shortestWord);
    bits += Math.min(MOST_LENGTH_BITS, weights.ofLength(shortestWord) + context);
    // One fault, such as a broken key, may strike many times.
    bits += FURTHER_EDIT_BITS * (edits.stream().map(Edit::typed).distinct().count() - 1);
  }

  /** Why typing cannot be the cause, or null if it can. */
  @Nullable String objection() {
    return objection;
  }

  /** The evidence that the length and the edits give. */
  double bits() {
    return bits;
  }

  /** The forms of the edits, in words. */
  String forms() {
    return String.join(", ", forms);
  }

  private static boolean addsOrDropsARun(Edit first, Edit second) {
    return first.end() == second.start() && !(first.isReplacement() && second.isReplacement());
  }

  private void add(Edit edit, String text) {
    Slip slip = Slip.between(edit.applyTo(centre), text);
    if (slip != null) {
      Slip.Form form = slip.ofOneEdit();
      note(form.description, weights.ofForm(form) + weights.ofPosition(slip));
      countInItsWord(edit);
    } else if (isAboutASpace(edit)) {
      note("a misplaced space", edit.isReplacement() ? weights.replaced() : SPACE_BITS);
    } else if (isLetterForDigit(edit)) {
      note("a letter and a digit confused", weights.replaced());
    } else if (isDigitInAWord(edit)) {
      note("a letter and a digit confused", weights.replaced());
      countInItsWord(edit);
    } else {
      objection = "digits and signs carry meaning";
    }
  }

  private void note(String form, double itsBits) {
    forms.add(form);
    bits += itsBits;
  }

  private void countInItsWord(Edit edit) {
    int start = edit.start();
    int end = edit.end();
    while (isLetterAt(start - 1)) {
      start--;
    }
    while (isLetterAt(end)) {
      end++;
    }
    shortestWord = Math.min(shortestWord, end - start);
    if (isDigitAt(start - 1) || isDigitAt(end)) {
      objection = "the letters of a code carry meaning";
    } else if (editsByWord.merge(start, 1, Integer::sum) * LETTERS_PER_EDIT > end - start) {
      objection = "too much of one word differs";
    }
  }

  /** A space that comes, goes, or trades places with a letter, but never inside a number. */
  private boolean isAboutASpace(Edit edit) {
    String both = new String(centre, edit.start(), edit.end() - edit.start()) + edit.typed();
    return both.contains(" ")
        && both.codePoints().allMatch(next -> next == ' ' || Slip.isLetter(next))
        && isInAWordAt(edit.start() - 1)
        && isInAWordAt(edit.end())
        && !(isDigitAt(edit.start() - 1) && isDigitAt(edit.end()));
  }

  /** Only beside words, and not at a number's end, where 10A is not 101. */
  private boolean isLetterForDigit(Edit edit) {
    return edit.isReplacement()
        && isDigitAt(edit.start())
        && isDigitAt(edit.end())
        && Slip.isLetter(edit.typed().codePointAt(0))
        && Arrays.stream(centre).filter(Slip::isLetter).count() >= LETTERS_BESIDE_A_NUMBER;
  }

  /** At a word's end, a digit would be a number. */
  private boolean isDigitInAWord(Edit edit) {
    return edit.isReplacement()
        && isLetterAt(edit.start())
        && isLetterAt(edit.end())
        && Character.isDigit(edit.typed().codePointAt(0));
  }

  private boolean isInAWordAt(int index) {
    return isLetterAt(index) || isDigitAt(index);
  }

  private boolean isLetterAt(int index) {
    return index >= 0 && index < centre.length && Slip.isLetter(centre[index]);
  }

  private boolean isDigitAt(int index) {
    return index >= 0 && index < centre.length && Character.isDigit(centre[index]);
  }
}
