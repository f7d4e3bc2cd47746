package io.nearmiss.dindex.text.internal.alike;

import io.nearmiss.dindex.Folding;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What people leave out when they type: accents, and marks such as dots and apostrophes. A word
 * that has any is <em>decorated</em>.
 */
final class Decorations {
  static final Folding ACCENTS = Folding.NONE.ignoringAccents();

  /** Latin, Greek and Cyrillic, with their extensions, lie below. */
  static final int LAST_LETTER = 0x1FFF;

  static final String MARKS = "',-.’";

  /** German's way to write these where a keyboard lacks them. */
  static final Map<Character, String> SPELLED_OUT =
      Map.of('ä', "ae", 'ö', "oe", 'ü', "ue", 'ß', "ss");

  private static final List<List<String>> TYPED_FOR =
      IntStream.rangeClosed(0, LAST_LETTER).mapToObj(c -> plainForms((char) c)).toList();

  private static final BitSet COMBINING = new BitSet();

  static {
    for (char c = 0; c <= LAST_LETTER; c++) {
      boolean combines = Character.getType(c) == Character.NON_SPACING_MARK;
      COMBINING.set(c, combines && ACCENTS.fold(String.valueOf(c)).isEmpty());
    }
  }

  private Decorations() {}

  /** Whether a character is an accent or vowel point that follows its letter, as in NFD. */
  static boolean isCombining(int c) {
    return COMBINING.get(c);
  }

  /** Whether nothing at all may be typed for a character. */
  static boolean mayBeLeftOut(int c) {
    return isCombining(c) || MARKS.indexOf(c) >= 0;
  }

  private static List<String> plainForms(char letter) {
    if (!Character.isLetter(letter)) {
      return List.of();
    }
    String own = String.valueOf(letter);
    return Stream.of(ACCENTS.fold(own), SPELLED_OUT.getOrDefault(letter, own))
        .filter(typed -> !typed.equals(own) && !typed.isEmpty())
        .toList();
  }

  /** What may be typed in place of an accented letter. Other characters have nothing. */
  static List<String> typedFor(char letter) {
    return letter <= LAST_LETTER ? TYPED_FOR.get(letter) : List.of();
  }

  static boolean areIn(String word) {
    for (int i = 0; i < word.length(); i++) {
      if (mayBeLeftOut(word.charAt(i)) || !typedFor(word.charAt(i)).isEmpty()) {
        return true;
      }
    }
    return false;
  }

  /**
   * A hash that a word shares with every way to type it. It leaves out each {@code e}, since {@code
   * ö} is typed both as {@code o} and as {@code oe}.
   */
  static int plainHash(String word) {
    return plainHash(word, 0);
  }

  private static int plainHash(String text, int before) {
    int hash = before;
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (!typedFor(c).isEmpty()) {
        hash = plainHash(typedFor(c).get(0), hash);
      } else if (c != 'e' && !mayBeLeftOut(c)) {
        hash = 31 * hash + c;
      }
    }
    return hash;
  }
}
