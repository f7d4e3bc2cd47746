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
 * between their characters: {@code brûlée} for {@code brulee}, {@code u.s.a} for {@code usa}. They
 * may be many edits away, so the dictionary is walked as a trie, along the typed letters.
 */
final class LookAlikes {
  private static final int LONGEST_WORD = 64;
  private static final Folding ACCENTS = Folding.NONE.ignoringAccents();

  /** Latin, Greek and Cyrillic, with their extensions, lie below. */
  private static final int LAST_LETTER = 0x1FFF;

  private static final String MARKS = "'-.’";

  /** German's way to write these where a keyboard lacks them. */
  private static final Map<Character, String> SPELLED_OUT =
      Map.of('ä', "ae", 'ö', "oe", 'ü', "ue", 'ß', "ss");

  /** A character of the dictionary, and what may have been typed for it. */
  private record Step(int codePoint, String typed) {}

  /** By the first character typed, in code point order. */
  private static final Map<Character, List<Step>> ACCENTED = accented();

  private final WordSource source;
  private final boolean asBeginnings;
  private final Set<String> found = new TreeSet<>();

  private LookAlikes(WordSource source, boolean asBeginnings) {
    this.source = source;
    this.asBeginnings = asBeginnings;
  }

  private static Map<Character, List<Step>> accented() {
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
        if (MARKS.indexOf(c) < 0 || !mayHaveMark(typed, i, i + 1)) {
          bare.append(c);
          spelledOut.append(SPELLED_OUT.getOrDefault(c, String.valueOf(c)));
        }
      }
      walk.from("", ACCENTS.fold(bare.toString()));
      if (spelledOut.length() > bare.length()) {
        walk.from("", ACCENTS.fold(spelledOut.toString()));
      }
    }
    walk.found.remove(typed);
    return walk.found;
  }

  /** Whether a mark means nothing between two places. It does in {@code 1.5} and {@code -5}. */
  private static boolean mayHaveMark(String word, int end, int start) {
    if (end == 0 || start == word.length()) {
      return false;
    }
    char before = word.charAt(end - 1);
    char after = word.charAt(start);
    return Character.isLetterOrDigit(before)
        && Character.isLetterOrDigit(after)
        && (Character.isLetter(before) || Character.isLetter(after));
  }

  /** Follows the words that begin with a prefix, through the rest of what was typed. */
  private void from(String prefix, String rest) throws IOException {
    if (rest.isEmpty()) {
      if (!prefix.isEmpty() && (asBeginnings || prefix.equals(source.ceiling(prefix)))) {
        found.add(prefix);
      }
      return;
    }
    int plain = rest.codePointAt(0);
    List<Step> steps = new ArrayList<>(ACCENTED.getOrDefault(rest.charAt(0), List.of()));
    steps.add(new Step(plain, Character.toString(plain)));
    if (mayHaveMark(prefix + rest, prefix.length(), prefix.length())) {
      MARKS.chars().forEach(mark -> steps.add(new Step(mark, "")));
    }
    steps.sort(Comparator.comparingInt(Step::codePoint));
    int next = -1;
    for (Step step : steps) {
      if (rest.startsWith(step.typed())) {
        next = next < step.codePoint() ? source.nextCodePoint(prefix, step.codePoint()) : next;
        if (next == step.codePoint()) {
          from(prefix + Character.toString(next), rest.substring(step.typed().length()));
        }
      }
    }
  }
}
