package io.nearmiss.dindex.suggest;

import java.io.IOException;
import java.util.ArrayList;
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
              new TypedWord(term.toString(), start, end, isCode(text, start, end), followsSpace));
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

  private static boolean isCode(String text, int start, int end) {
    while (start > 0 && !Character.isWhitespace(text.charAt(start - 1))) {
      start--;
    }
    while (end < text.length() && !Character.isWhitespace(text.charAt(end))) {
      end++;
    }
    return text.substring(start, end).codePoints().anyMatch(Character::isDigit);
  }
}
