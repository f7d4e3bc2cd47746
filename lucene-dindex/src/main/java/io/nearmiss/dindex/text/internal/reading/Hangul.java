package io.nearmiss.dindex.text.internal.reading;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/**
 * Completes a Korean syllable that is still being typed. A syllable is built from two to five keys,
 * and the screen shows another character after each: ㅈ, 자, 장. A consonant at its end may also turn
 * out to start the next one: 낸 is on the way to 내년.
 */
final class Hangul {
  private static final char FIRST_SYLLABLE = '가';
  private static final char LAST_SYLLABLE = '힣';

  /** Normalisers turn a lone consonant into one of the conjoining letters that start here. */
  private static final char FIRST_CONJOINING_INITIAL = 0x1100;

  /** The keys of a syllable's three parts, in the order in which Unicode composes them. */
  private static final String INITIALS = "ㄱㄲㄴㄷㄸㄹㅁㅂㅃㅅㅆㅇㅈㅉㅊㅋㅌㅍㅎ";

  private static final String[] VOWELS =
      "ㅏ,ㅐ,ㅑ,ㅒ,ㅓ,ㅔ,ㅕ,ㅖ,ㅗ,ㅗㅏ,ㅗㅐ,ㅗㅣ,ㅛ,ㅜ,ㅜㅓ,ㅜㅔ,ㅜㅣ,ㅠ,ㅡ,ㅡㅣ,ㅣ".split(",", -1);
  private static final String[] FINALS =
      ",ㄱ,ㄲ,ㄱㅅ,ㄴ,ㄴㅈ,ㄴㅎ,ㄷ,ㄹ,ㄹㄱ,ㄹㅁ,ㄹㅂ,ㄹㅅ,ㄹㅌ,ㄹㅍ,ㄹㅎ,ㅁ,ㅂ,ㅂㅅ,ㅅ,ㅆ,ㅇ,ㅈ,ㅊ,ㅋ,ㅌ,ㅍ,ㅎ".split(",", -1);
  private static final int PER_INITIAL = VOWELS.length * FINALS.length;

  private Hangul() {}

  /** The beginnings of words that a text may become with more keys; none unless it is Hangul. */
  static List<String> beginnings(String typed, WordSource source) throws IOException {
    List<String> found = new ArrayList<>();
    if (!typed.isEmpty()) {
      int last = typed.length() - 1;
      addBeginnings(typed.substring(0, last), keysOf(typed.charAt(last)), source, found);
    }
    return found;
  }

  private static void addBeginnings(
      String prefix, String keys, WordSource source, List<String> found) throws IOException {
    int initial = INITIALS.indexOf(keys.charAt(0));
    if (initial < 0) {
      return;
    }
    int first = FIRST_SYLLABLE + initial * PER_INITIAL;
    for (int c = nextCodePoint(source, prefix, first);
        c < first + PER_INITIAL;
        c = nextCodePoint(source, prefix, c + 1)) {
      String own = keysOf((char) c);
      if (own.startsWith(keys)) {
        found.add(prefix + (char) c);
      } else if (keys.startsWith(own)) {
        addBeginnings(prefix + (char) c, keys.substring(own.length()), source, found);
      }
    }
  }

  /** The least code point, from one on, that follows a prefix in some word, or the highest int. */
  private static int nextCodePoint(WordSource source, String prefix, int least) throws IOException {
    String word = source.ceiling(prefix + Character.toString(least));
    return word != null && word.startsWith(prefix)
        ? word.codePointAt(prefix.length())
        : Integer.MAX_VALUE;
  }

  private static String keysOf(char c) {
    if (c >= FIRST_SYLLABLE && c <= LAST_SYLLABLE) {
      int number = c - FIRST_SYLLABLE;
      return INITIALS.charAt(number / PER_INITIAL)
          + VOWELS[number % PER_INITIAL / FINALS.length]
          + FINALS[number % FINALS.length];
    }
    int initial = c - FIRST_CONJOINING_INITIAL;
    return String.valueOf(
        initial >= 0 && initial < INITIALS.length() ? INITIALS.charAt(initial) : c);
  }
}
