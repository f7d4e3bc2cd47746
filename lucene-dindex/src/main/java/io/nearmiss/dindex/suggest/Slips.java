package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.Folding;

/**
 * How unlikely it is that someone who meant a term wrote a given word: the cheapest alignment,
 * where each kind of slip costs about the negative logarithm of its odds. Not thread-safe.
 */
final class Slips {

  private static final float ACCENT_OR_CASE = 2;
  private static final float DOUBLING = 3;
  private static final float SWAP = 4;
  private static final float OMISSION = 4.5f;
  private static final float LIKE_SOUND = 5;
  private static final float INSERTION = 6.5f;
  private static final float SUBSTITUTION = 7.5f;

  /** People take more care over a word's first letter. */
  private static final float AT_START = 2;

  /** No slip costs less. */
  static final float CHEAPEST = ACCENT_OR_CASE;

  private static final Folding CASE_AND_ACCENTS = Folding.NONE.ignoringCase().ignoringAccents();

  private static final String[] LIKE_SOUNDS = {"aeiouy", "cksqxz", "mn", "dt", "bp", "fv", "gj"};
  private static final byte[] SOUND = new byte[128];

  static {
    for (int group = 0; group < LIKE_SOUNDS.length; group++) {
      for (char letter : LIKE_SOUNDS[group].toCharArray()) {
        SOUND[letter] = (byte) (group + 1);
      }
    }
  }

  private final int[] typed;
  private final int[] typedPlain;

  /** What it costs that each typed character is one too many. */
  private final float[] extra;

  private float[] twoBack;
  private float[] previous;
  private float[] current;

  Slips(String word) {
    typed = word.codePoints().toArray();
    typedPlain = new int[typed.length];
    extra = new float[typed.length];
    for (int j = 0; j < typed.length; j++) {
      typedPlain[j] = plain(typed[j]);
      extra[j] = j == 0 ? INSERTION + AT_START : typed[j] == typed[j - 1] ? DOUBLING : INSERTION;
    }
    twoBack = new float[typed.length + 1];
    previous = new float[typed.length + 1];
    current = new float[typed.length + 1];
  }

  float costOf(String meant) {
    current[0] = 0;
    for (int j = 0; j < typed.length; j++) {
      current[j + 1] = current[j] + extra[j];
    }
    int before = -1;
    for (int i = 0; i < meant.length(); i += Character.charCount(before)) {
      int letter = meant.codePointAt(i);
      addRow(letter, before, i == 0 ? AT_START : 0);
      before = letter;
    }
    return current[typed.length];
  }

  private void addRow(int letter, int before, float surcharge) {
    float[] spare = twoBack;
    twoBack = previous;
    previous = current;
    current = spare;
    int plain = plain(letter);
    float omitted = (letter == before ? DOUBLING : OMISSION) + surcharge;
    current[0] = previous[0] + omitted;
    for (int j = 0; j < typed.length; j++) {
      float replaced = letter == typed[j] ? 0 : replacement(plain, typedPlain[j], surcharge);
      float best = least(previous[j] + replaced, previous[j + 1] + omitted);
      if (j > 0 && letter == typed[j - 1] && before == typed[j]) {
        best = least(best, twoBack[j - 1] + SWAP);
      }
      current[j + 1] = least(best, current[j] + extra[j]);
    }
  }

  /** Faster than Math.min, which has to care for NaN and negative zero. */
  private static float least(float a, float b) {
    return a < b ? a : b;
  }

  private static float replacement(int meant, int written, float surcharge) {
    if (meant == written) {
      return ACCENT_OR_CASE;
    }
    boolean alike = (meant | written) < 128 && SOUND[meant] != 0 && SOUND[meant] == SOUND[written];
    return (alike ? LIKE_SOUND : SUBSTITUTION) + surcharge;
  }

  /** A letter in lower case and without its accents. */
  private static int plain(int letter) {
    if (letter < 128) {
      return Character.toLowerCase(letter);
    }
    String plain = CASE_AND_ACCENTS.fold(Character.toString(letter));
    boolean oneLetter = plain.codePointCount(0, plain.length()) == 1;
    return oneLetter ? plain.codePointAt(0) : Character.toLowerCase(letter);
  }
}
