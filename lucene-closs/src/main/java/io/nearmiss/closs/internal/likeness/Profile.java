package io.nearmiss.closs.internal.likeness;

import io.nearmiss.dindex.Folding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A row's features: its words, their 3-grams, and the cells that must agree. Immutable.
 *
 * <p>Case and accents are folded. A word is a run of letters, a run of digits, or one ideograph,
 * and an apostrophe does not end it. The grams are those of the words written together, with a mark
 * at each end, so that spacing does not change them: {@code Jo Li} has {@code #jo jol oli li#}.
 *
 * <p>Side-cars store these features, so a change to the rules needs a new version of the section.
 *
 * @lucene.internal
 */
public final class Profile {
  /** So many chars of a row are compared, which bounds the work for any one pair. */
  public static final int MAX_CHARS = 4096;

  private static final Folding LETTERS = Folding.NONE.ignoringCase().ignoringAccents();
  private static final int BITS_PER_CODE_POINT = 21;
  private static final long GRAM_MASK = -1L >>> 1;
  private static final int END_MARK = ' ';

  private enum CharKind {
    LETTER,
    DIGIT,
    IDEOGRAPH,
    OTHER
  }

  final List<RowWord> words = new ArrayList<>();

  /** A bit for each cell that has a word. */
  final long filledCells;

  private final int[] grams;
  private final String[] equalCells;
  private int chars;

  /** The profile of a row's cells. */
  public Profile(List<String> cells, RowShape shape) {
    long filled = 0;
    for (int cell = 0; cell < shape.compared(); cell++) {
      int before = words.size();
      addWords(LETTERS.fold(start(cells.get(cell), MAX_CHARS)), cell);
      filled |= words.size() > before ? 1L << cell : 0;
    }
    filledCells = filled;
    grams = gramsOfWords();
    equalCells = new String[shape.emptyAgrees().size()];
    for (int i = 0; i < equalCells.length; i++) {
      equalCells[i] = Folding.ALL.fold(cells.get(shape.compared() + i)).replace(" ", "");
    }
  }

  private static String start(String text, int chars) {
    return text.length() > chars ? text.substring(0, chars) : text;
  }

  private void addWords(String folded, int cell) {
    String text = start(folded, MAX_CHARS - chars).replace("'", "").replace("’", "");
    chars += text.length();
    int openBrackets = 0;
    for (int at = 0; at < text.length(); ) {
      int from = at;
      int codePoint = text.codePointAt(at);
      CharKind kind = kindOf(codePoint);
      at += Character.charCount(codePoint);
      if (codePoint == '(' || codePoint == '[') {
        openBrackets++;
      } else if (codePoint == ')' || codePoint == ']') {
        openBrackets = Math.max(0, openBrackets - 1);
      } else if (kind != CharKind.OTHER) {
        at = kind == CharKind.IDEOGRAPH ? at : endOfRun(text, at, kind);
        words.add(RowWord.of(text.substring(from, at), cell, openBrackets > 0));
      }
    }
  }

  private static int endOfRun(String text, int from, CharKind kind) {
    int at = from;
    while (at < text.length() && kindOf(text.codePointAt(at)) == kind) {
      at += Character.charCount(text.codePointAt(at));
    }
    return at;
  }

  private static CharKind kindOf(int codePoint) {
    return switch (Character.getType(codePoint)) {
      case Character.DECIMAL_DIGIT_NUMBER -> CharKind.DIGIT;
      case Character.OTHER_LETTER, Character.LETTER_NUMBER ->
          Character.isIdeographic(codePoint) ? CharKind.IDEOGRAPH : CharKind.LETTER;
      // The marks that folding leaves are vowels and the like, as in Indic scripts.
      case Character.LOWERCASE_LETTER,
          Character.UPPERCASE_LETTER,
          Character.TITLECASE_LETTER,
          Character.MODIFIER_LETTER,
          Character.NON_SPACING_MARK,
          Character.COMBINING_SPACING_MARK ->
          CharKind.LETTER;
      default -> CharKind.OTHER;
    };
  }

  private int[] gramsOfWords() {
    int[] keys = new int[chars];
    int seen = 0;
    long window = END_MARK;
    for (RowWord word : words) {
      for (int at = 0; at < word.text().length(); ) {
        int codePoint = word.text().codePointAt(at);
        at += Character.charCount(codePoint);
        window = shift(window, codePoint);
        keys[seen++] = FeatureKeys.ofGram(window);
      }
    }
    if (seen > 0) {
      // The first window was one code point short of a gram, and the last gram takes its place.
      keys[0] = FeatureKeys.ofGram(shift(window, END_MARK));
    }
    return distinct(keys, seen);
  }

  private static long shift(long window, int codePoint) {
    return (window << BITS_PER_CODE_POINT | codePoint) & GRAM_MASK;
  }

  private static int[] distinct(int[] keys, int count) {
    Arrays.sort(keys, 0, count);
    int size = 0;
    for (int i = 0; i < count; i++) {
      if (size == 0 || keys[i] != keys[size - 1]) {
        keys[size++] = keys[i];
      }
    }
    return size == keys.length ? keys : Arrays.copyOf(keys, size);
  }

  /** The keys of the distinct grams, in rising order. The array must not be changed. */
  public int[] grams() {
    return grams;
  }

  /** The keys of all distinct features, the grams first. A row without a word has none. */
  public int[] features() {
    if (words.isEmpty()) {
      return grams;
    }
    int[] others = new int[words.size() + equalCells.length];
    for (int i = 0; i < words.size(); i++) {
      others[i] = words.get(i).key();
    }
    for (int i = 0; i < equalCells.length; i++) {
      others[words.size() + i] = FeatureKeys.ofEqualCell(i, equalCells[i]);
    }
    others = distinct(others, others.length);
    int[] all = Arrays.copyOf(grams, grams.length + others.length);
    System.arraycopy(others, 0, all, grams.length, others.length);
    return all;
  }

  /** The folded text of one of the cells that must agree, counted from 0. */
  public String equalCell(int index) {
    return equalCells[index];
  }
}
