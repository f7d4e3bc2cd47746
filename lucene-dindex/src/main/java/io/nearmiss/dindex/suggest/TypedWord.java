package io.nearmiss.dindex.suggest;

import io.nearmiss.dindex.text.internal.reading.Codes;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.TypeAttribute;

/**
 * A word of the user's text as the analyzer gives it, and where it stands.
 *
 * @param isFixed whether it is part of a code or number, which is never corrected
 * @param followsSpace whether only white space parts it from the word before
 */
record TypedWord(String term, int start, int end, boolean isFixed, boolean followsSpace) {
  /** The text's words, without synonyms and other tokens that overlap an earlier one. */
  static List<TypedWord> read(Analyzer analyzer, String field, String text) throws IOException {
    List<TypedWord> words = new ArrayList<>();
    Codes codes = new Codes(text);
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
          words.add(
              new TypedWord(term.toString(), start, end, codes.has(start, term), followsSpace));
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
