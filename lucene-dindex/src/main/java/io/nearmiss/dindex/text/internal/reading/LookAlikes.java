package io.nearmiss.dindex.text.internal.reading;

import io.nearmiss.dindex.Folding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Finds the words that differ from a typed one only by accents, and by dots, hyphens or apostrophes
 * between their characters: {@code brûlée} for {@code brulee}, {@code u.s.a} for {@code usa}. So do
 * the commas in {@code 10,000}. They may be many edits away, so the dictionary is walked as a trie,
 * along the typed letters.
 */
final class LookAlikes {
  private static final int LONGEST_WORD = 64;
  private static final int DIGITS_IN_A_GROUP = 3;
  private static final Folding ACCENTS = Folding.NONE.ignoringAccents();

  /** Latin, Greek and Cyrillic, with their extensions, lie below. */
  private static final int LAST_LETTER = 0x1FFF;

  private static final String MARKS = "',-.’";

  /** German's way to write these where a keyboard lacks them. */
  private static final Map<Character, String> SPELLED_OUT =
      Map.of('ä', "ae", 'ö', "oe", 'ü', "ue", 'ß', "ss");

  /** A character of the dictionary, and what may have been typed for it. */
  private record Step(int codePoint, String typed) {}

  private static final Comparator<Step> IN_ORDER = Comparator.comparingInt(Step::codePoint);

  /** By the first character typed, in code point order. */
  private static final Map<Character, List<Step>> STEPS = steps();

  private final WordSource source;
  private final boolean asBeginnings;
  private final Set<String> found = new TreeSet<>();

  private LookAlikes(WordSource source, boolean asBeginnings) {
    this.source = source;
    this.asBeginnings = asBeginnings;
  }

  private static Map<Character, List<Step>> steps() {
    Map<Character, List<Step>> steps = new HashMap<>();
    for (char letter = 0x80; letter <= LAST_LETTER; letter++) {
      if (Character.isLetter(letter)) {
        String own = String.valueOf(letter);
        for (String typed : List.of(ACCENTS.fold(own), SPELLED_OUT.getOrDefault(letter, own))) {
          if (!typed.equals(own) && !typed.isEmpty()) {
            steps
                .computeIfAbsent(typed.charAt(0), c -> new ArrayList<>())
                .add(new Step(letter, typed));
          }
        }
      }
    }
    steps.forEach((typed, accented) -> accented.addAll(plainSteps(typed)));
    steps.values().forEach(list -> list.sort(IN_ORDER));
    return steps;
  }

  /** The steps that need no accent: the typed character itself, and the marks. */
  private static List<Step> plainSteps(int typed) {
    List<Step> steps = new ArrayList<>(List.of(new Step(typed, Character.toString(typed))));
    MARKS.chars().forEach(mark -> steps.add(new Step(mark, "")));
    steps.sort(IN_ORDER);
    return steps;
  }

  /**
   * The look-alikes of a word, but for itself. They may have no count.
   *
   * @param asBeginnings whether to give the beginnings of words in place of whole ones
   */
  static Set<String> of(String typed, WordSource source, boolean asBeginnings) throws IOException {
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
      walk.from("", "", ACCENTS.fold(bare.toString()));
      if (spelledOut.length() > bare.length()) {
        walk.from("", "", ACCENTS.fold(spelledOut.toString()));
      }
    }
    walk.found.remove(typed);
    return walk.found;
  }

  /** Whether a mark means nothing between two places. It does in {@code 1.5} and {@code -5}. */
  private static boolean mayHaveMark(int mark, String word, int end, int start) {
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
    return Character.isLetterOrDigit(before)
        && Character.isLetterOrDigit(after)
        && (Character.isLetter(before) || Character.isLetter(after));
  }

  /**
   * Follows the words that begin with a prefix, through the rest of what was typed.
   *
   * @param first the first word with the prefix, which saves a seek
   */
  private void from(String prefix, String first, String rest) throws IOException {
    if (rest.isEmpty()) {
      if (!prefix.isEmpty() && (asBeginnings || prefix.equals(first))) {
        found.add(prefix);
      }
      return;
    }
    List<Step> steps = STEPS.get(rest.charAt(0));
    String whole = prefix + rest;
    String word = first;
    for (Step step : steps != null ? steps : plainSteps(rest.codePointAt(0))) {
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
      if (word.codePointAt(prefix.length()) == step.codePoint()) {
        String longer = prefix + Character.toString(step.codePoint());
        from(longer, word, rest.substring(step.typed().length()));
      }
    }
  }
}
