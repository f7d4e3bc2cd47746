package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.text.internal.reading.Codes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/**
 * A word of the user's text as the analyzer gives it, and where it stands.
 *
 * @param isFixed whether it is never corrected: a part of a code, a number, a link or an address,
 *     or a word with an apostrophe, whose many forms an index seldom has all of
 * @param followsSpace whether only white space parts it from the word before
 */
record TypedWord(String term, int start, int end, boolean isFixed, boolean followsSpace) {
  /** A stretch between spaces with a scheme, an at sign, or a dot between letters as in a host. */
  private static final Pattern LINK =
      Pattern.compile("(?<!\\S)(?=\\S*?(?:://|\\w@\\w|\\w\\w\\.[a-z]{2}))\\S++");

  /** The text's words, without synonyms and other tokens that overlap an earlier one. */
  static List<TypedWord> read(Analyzer analyzer, String field, String text) throws IOException {
    List<TypedWord> words = new ArrayList<>();
    Codes codes = new Codes(text);
    BitSet inLink = new BitSet();
    if (text.indexOf('.') >= 0 || text.indexOf(':') >= 0 || text.indexOf('@') >= 0) {
      LINK.matcher(text).results().forEach(link -> inLink.set(link.start(), link.end()));
    }
    try (TokenStream stream = analyzer.tokenStream(field, text)) {
      CharTermAttribute term = stream.addAttribute(CharTermAttribute.class);
      OffsetAttribute offsets = stream.addAttribute(OffsetAttribute.class);
      TypeAttribute type = stream.addAttribute(TypeAttribute.class);
      stream.reset();
      for (int done = 0; stream.incrementToken(); ) {
        int start = offsets.startOffset();
        int end = offsets.endOffset();
        if (start >= done && !"SYNONYM".equals(type.type())) {
          boolean followsSpace = done > 0 && text.substring(done, start).isBlank();
          boolean isFixed =
              codes.has(start, term)
                  || inLink.get(start)
                  || hasApostrophe(text.substring(start, end));
          words.add(new TypedWord(term.toString(), start, end, isFixed, followsSpace));
          done = end;
        }
        if (words.size() > Suggester.MAX_WORDS) {
          throw new IllegalArgumentException(
              "the text has more than " + Suggester.MAX_WORDS + " words, the most to suggest for");
        }
      }
      stream.end();
    }
    return words;
  }

  private static boolean hasApostrophe(String word) {
    return word.indexOf('\'') >= 0 || word.indexOf('’') >= 0;
  }

  /** A replacement with the capitals that this word has in the text and the analyzer took away. */
  String withItsCapitals(String replacement, String text) {
    int[] typed = text.substring(start, end).codePoints().filter(Character::isLetter).toArray();
    if (typed.length == 0
        || !Character.isUpperCase(typed[0])
        || term.codePoints().anyMatch(Character::isUpperCase)) {
      return replacement;
    }
    boolean allCapitals = typed.length > 1 && Arrays.stream(typed).allMatch(Character::isUpperCase);
    int[] letters = replacement.codePoints().toArray();
    for (int i = 0; i < letters.length && (i == 0 || allCapitals); i++) {
      letters[i] = Character.toUpperCase(letters[i]);
    }
    return new String(letters, 0, letters.length);
  }
}
