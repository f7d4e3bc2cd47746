package io.nearmiss.closs.internal.likeness;

import io.nearmiss.dindex.Folding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A row's features: its words, their 3-grams, its ends, and the cells that must agree. Immutable.
 *
 * <p>Case and accents are folded. A word is a run of letters, a run of digits, or one ideograph,
 * and an apostrophe does not end it. It keeps its {@link WordEndings decimals or sign}. The grams
 * are those of the words written together, with a mark at each end, so that spacing does not change
 * them: {@code Jo Li} has {@code #jo jol oli li#}.
 *
 * <p>In a long list no gram is rare, and a typo in each word leaves no word to search by. The
 * <em>ends</em> are for that: four features, each of which is the first or last letters of the
 * first word together with the first or last letters of the last word, in either order. They are
 * rare, and a typo in each word still spares one of them.
 *
 * <p>Side-cars store these features, so a change to the rules needs a new version of the section.
 *
 * @lucene.internal
 */
public final class Profile {
  /** So many chars of a row are compared, which bounds the work for any one pair. */
  public static final int MAX_CHARS = 4096;

  /** The key of an empty cell that must agree. */
  static final int EMPTY_CELL = 0;

  private static final int END_CHARS = 3;
  private static final int ENDS = 4;
  private static final int ENDS_BITS = 16;

  private static final Folding LETTERS = Folding.NONE.ignoringCase().ignoringAccents();

  /** What only groups the characters of a postcode or a phone number. */
  private static final Pattern LAYOUT = Pattern.compile(" |(?<=\\d)[-()]+(?=\\d)");

  private static final int BITS_PER_CODE_POINT = 21;
  private static final long GRAM_MASK = -1L >>> 1;
  private static final int END_MARK = ' ';

  private enum CharKind {
    LETTER,
    DIGIT,
    IDEOGRAPH,
    OTHER
  }

  final RowWord[] words;

  /** A bit for each cell that has a word. */
  final long filledCells;

  private final GramSet grams;
  private final String[] equalCells;
  private final int[] equalKeys;
  private int chars;

  /** The profile of a row's cells. */
  public Profile(List<String> cells, RowShape shape) {
    List<RowWord> found = new ArrayList<>();
    long filled = 0;
    for (int cell = 0; cell < shape.compared(); cell++) {
      int before = found.size();
      addWords(LETTERS.fold(start(cells.get(cell), MAX_CHARS)), cell, found);
      filled |= found.size() > before ? 1L << cell : 0;
    }
    words = new RowWord[found.size()];
    for (int i = 0; i < words.length; i++) {
      words[i] = found.get(i);
    }
    filledCells = filled;
    grams = gramsOfWords();
    equalCells = new String[shape.emptyAgrees().size()];
    equalKeys = new int[equalCells.length];
    for (int i = 0; i < equalCells.length; i++) {
      String text =
          LAYOUT.matcher(Folding.ALL.fold(cells.get(shape.compared() + i))).replaceAll("");
      equalCells[i] = text;
      equalKeys[i] =
          text.isEmpty()
              ? EMPTY_CELL
              : FeatureKind.EQUAL_CELL.key(FeatureKind.hash(text, 0, text.length(), i));
    }
  }

  private static String start(String text, int chars) {
    return text.length() > chars ? text.substring(0, chars) : text;
  }

  private void addWords(String folded, int cell, List<RowWord> found) {
    String text = start(folded, MAX_CHARS - chars).replace("'", "").replace("’", "");
    chars += text.length();
    int openBrackets = 0;
    int mark = ',';
    for (int at = 0; at < text.length(); ) {
      int from = at;
      int codePoint = text.codePointAt(at);
      CharKind kind = kindOf(codePoint);
      at += Character.charCount(codePoint);
      if (codePoint == '(' || codePoint == '[') {
        openBrackets++;
      } else if (codePoint == ')' || codePoint == ']') {
        openBrackets = Math.max(0, openBrackets - 1);
      } else if (kind == CharKind.OTHER) {
        mark = codePoint == ' ' ? mark : codePoint;
      } else {
        at = kind == CharKind.IDEOGRAPH ? at : endOfRun(text, at, kind);
        at =
            kind == CharKind.DIGIT
                ? WordEndings.afterNumber(text, from, at)
                : WordEndings.afterSign(text, from, at);
        String word =
            kind == CharKind.DIGIT
                ? WordEndings.numberAt(text, from, at)
                : text.substring(from, at);
        found.add(RowWord.of(word, cell, openBrackets > 0, mark));
        mark = ' ';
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
    return codePoint >= 'a' && codePoint <= 'z' ? CharKind.LETTER : kindByType(codePoint);
  }

  private static CharKind kindByType(int codePoint) {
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

  private GramSet gramsOfWords() {
    GramSet set = new GramSet(chars);
    long window = END_MARK;
    for (RowWord word : words) {
      for (int at = 0; at < word.text().length(); ) {
        int codePoint = word.text().codePointAt(at);
        at += Character.charCount(codePoint);
        boolean isFirst = window == END_MARK;
        window = shift(window, codePoint);
        if (!isFirst) {
          set.add(FeatureKind.GRAM.key(window));
        }
      }
    }
    if (words.length > 0) {
      set.add(FeatureKind.GRAM.key(shift(window, END_MARK)));
    }
    return set;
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

  /** Whether the row has a word, without which it has no feature. */
  public boolean hasWords() {
    return words.length > 0;
  }

  /** The distinct grams. */
  public GramSet grams() {
    return grams;
  }

  /** The keys of all distinct features, in rising order. A row without a word has none. */
  public int[] features() {
    int[] keys = new int[mostFeatures()];
    return distinct(keys, addFeatures(keys));
  }

  /** The room that {@link #addFeatures} needs. */
  public int mostFeatures() {
    return grams.size() + words.length + ENDS + equalKeys.length;
  }

  /**
   * Puts the features' keys in an array, in no order and with repeats, and returns their number.
   */
  public int addFeatures(int[] keys) {
    if (!hasWords()) {
      return 0;
    }
    int count = grams.copyTo(keys);
    for (RowWord word : words) {
      keys[count++] = word.key();
    }
    for (int key : equalKeys) {
      if (key != EMPTY_CELL) {
        keys[count++] = key;
      }
    }
    return addEnds(keys, count);
  }

  private int addEnds(int[] keys, int from) {
    int lastWord = words.length - 1;
    while (lastWord > 0 && words[lastWord].bracketed()) {
      lastWord--;
    }
    String first = words[0].text();
    String last = words[lastWord].text();
    int count = from;
    // A sum does not depend on the order of the two words.
    keys[count++] = endsKey(head(first, END_CHARS) + tail(last, END_CHARS));
    if (lastWord == 0) {
      keys[count++] = endsKey(head(first, END_CHARS + 1));
      keys[count++] = endsKey(tail(first, END_CHARS + 1));
    } else {
      keys[count++] = endsKey(tail(first, END_CHARS) + head(last, END_CHARS));
      keys[count++] = endsKey(head(first, END_CHARS) + head(last, END_CHARS));
      keys[count++] = endsKey(tail(first, END_CHARS) + tail(last, END_CHARS));
    }
    return count;
  }

  /** Most ends are a row's own. Sharing their keys keeps them from filling the dictionary. */
  private static int endsKey(long hash) {
    return FeatureKind.ENDS.key(hash >>> (Long.SIZE - ENDS_BITS));
  }

  private static long head(String word, int chars) {
    return FeatureKind.hash(word, 0, Math.min(chars, word.length()), 1);
  }

  private static long tail(String word, int chars) {
    return FeatureKind.hash(word, Math.max(0, word.length() - chars), word.length(), 2);
  }

  /** The folded text of one of the cells that must agree, counted from 0. */
  String equalCell(int index) {
    return equalCells[index];
  }

  /** The key of that text. */
  public int equalKey(int index) {
    return equalKeys[index];
  }
}
