package io.nearmiss.dindex.text.internal.alike;

import static io.nearmiss.dindex.text.internal.alike.Decorations.ACCENTS;
import static io.nearmiss.dindex.text.internal.alike.Decorations.LAST_LETTER;
import static io.nearmiss.dindex.text.internal.alike.Decorations.MARKS;
import static io.nearmiss.dindex.text.internal.alike.Decorations.SPELLED_OUT;

import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * Finds the words that differ from a typed one only by accents, and by dots, hyphens or apostrophes
 * between their characters: {@code brûlée} for {@code brulee}, {@code u.s.a} for {@code usa}. So do
 * the commas in {@code 10,000}. They may be many edits away, so the dictionary is walked as a trie,
 * along the typed letters.
 *
 * @lucene.internal
 */
public final class LookAlikes {
  private static final int LONGEST_WORD = 64;

  /** Leaves room for a few combining accents on each letter, and bounds the recursion. */
  private static final int LONGEST_LOOK_ALIKE = 4 * LONGEST_WORD;

  private static final int DIGITS_IN_A_GROUP = 3;

  /** A character of the dictionary, and what may have been typed for it. */
  private record Step(int codePoint, String typed) {}

  private static final Comparator<Step> IN_ORDER = Comparator.comparingInt(Step::codePoint);

  /** The steps for which nothing is typed, in code point order. */
  private static final List<Step> LEFT_OUT =
      IntStream.rangeClosed(0, Character.MAX_VALUE)
          .filter(Decorations::mayBeLeftOut)
          .mapToObj(c -> new Step(c, ""))
          .toList();

  /** By the first character typed, in code point order. */
  private static final Map<Character, List<Step>> STEPS = steps();

  private final SortedWords source;
  private final boolean asBeginnings;
  private final Set<String> found = new TreeSet<>();

  private LookAlikes(SortedWords source, boolean asBeginnings) {
    this.source = source;
    this.asBeginnings = asBeginnings;
  }

  private static Map<Character, List<Step>> steps() {
    Map<Character, List<Step>> steps = new HashMap<>();
    for (char letter = 0; letter <= LAST_LETTER; letter++) {
      for (String typed : Decorations.typedFor(letter)) {
        steps.computeIfAbsent(typed.charAt(0), c -> new ArrayList<>()).add(new Step(letter, typed));
      }
    }
    steps.forEach((typed, accented) -> accented.addAll(plainSteps(typed)));
    steps.values().forEach(list -> list.sort(IN_ORDER));
    return steps;
  }

  /** The steps that need no accented letter: the typed character itself, and those left out. */
  private static List<Step> plainSteps(int typed) {
    Step own = new Step(typed, Character.toString(typed));
    List<Step> steps = new ArrayList<>(LEFT_OUT);
    int place = Collections.binarySearch(steps, own, IN_ORDER);
    steps.add(place < 0 ? ~place : place, own);
    return steps;
  }

  private static List<Step> stepsFor(String rest) {
    if (rest.isEmpty()) {
      return LEFT_OUT;
    }
    List<Step> steps = STEPS.get(rest.charAt(0));
    return steps != null ? steps : plainSteps(rest.codePointAt(0));
  }

  /**
   * The look-alikes of a word, but for itself. They may have no count.
   *
   * @param asBeginnings whether to give the beginnings of words in place of whole ones
   */
  public static Set<String> of(String typed, SortedWords source, boolean asBeginnings)
      throws IOException {
    LookAlikes walk = new LookAlikes(source, asBeginnings);
    if (typed.length() <= LONGEST_WORD) {
      StringBuilder bare = new StringBuilder();
      StringBuilder spelledOut = new StringBuilder();
      for (int i = 0; i < typed.length(); i++) {
        char c = typed.charAt(i);
        if (MARKS.indexOf(c) < 0 || !mayHaveMark(c, typed, i, i + 1)) {
          bare.append(c);
          spelledOut.append(SPELLED_OUT.getOrDefault(c, String.valueOf(c)));
        }
      }
      String plain = ACCENTS.fold(bare.toString());
      // A plain word mostly has no look-alike, and the walk would take a few seeks for each letter.
      if (asBeginnings || !plain.equals(typed) || source.mayHaveDecorated(plain)) {
        walk.from("", "", plain);
      }
      if (spelledOut.length() > bare.length()) {
        walk.from("", "", ACCENTS.fold(spelledOut.toString()));
      }
    }
    walk.found.remove(typed);
    return walk.found;
  }

  /** Whether a mark means nothing between two places. It does in {@code 1.5} and {@code -5}. */
  private static boolean mayHaveMark(int mark, String word, int end, int start) {
    if (Decorations.isCombining(mark)) {
      return end > 0;
    }
    if (end == 0 || start == word.length()) {
      return false;
    }
    char before = word.charAt(end - 1);
    char after = word.charAt(start);
    if (mark == ',') {
      if (!Character.isDigit(before)) {
        return false;
      }
      long digits = word.substring(start).chars().takeWhile(Character::isDigit).count();
      return digits > 0 && digits % DIGITS_IN_A_GROUP == 0;
    }
    boolean followsLetter = Character.isLetter(before) || Decorations.isCombining(before);
    return followsLetter
        ? Character.isLetterOrDigit(after)
        : Character.isDigit(before) && Character.isLetter(after);
  }

  /** A combining accent may make another letter, as the breve of {@code й} does. */
  private static boolean changesLetter(String prefix, int added) {
    return Decorations.isCombining(added)
        && !ACCENTS.fold(prefix + Character.toString(added)).equals(ACCENTS.fold(prefix));
  }

  /**
   * Follows the words that begin with a prefix, through the rest of what was typed.
   *
   * @param first the first word with the prefix, which saves a seek
   */
  private void from(String prefix, String first, String rest) throws IOException {
    if (rest.isEmpty() && !prefix.isEmpty() && (asBeginnings || prefix.equals(first))) {
      found.add(prefix);
    }
    // A whole word may go on after its last letter, with that letter's accents.
    if ((rest.isEmpty() && asBeginnings) || prefix.length() > LONGEST_LOOK_ALIKE) {
      return;
    }
    String whole = prefix + rest;
    String word = first;
    for (Step step : stepsFor(rest)) {
      if (step.typed().isEmpty()
          ? !mayHaveMark(step.codePoint(), whole, prefix.length(), prefix.length())
          : !rest.startsWith(step.typed())) {
        continue;
      }
      if (word.length() == prefix.length()
          || word.codePointAt(prefix.length()) < step.codePoint()) {
        word = source.ceiling(prefix + Character.toString(step.codePoint()));
        if (word == null || !word.startsWith(prefix)) {
          return;
        }
      }
      if (word.codePointAt(prefix.length()) == step.codePoint()
          && !changesLetter(prefix, step.codePoint())) {
        String longer = prefix + Character.toString(step.codePoint());
        from(longer, word, rest.substring(step.typed().length()));
      }
    }
  }
}
