package io.nearmiss.dindex.internal.symbols;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.UnicodeUtil;

/**
 * What an edit inserts, deletes or replaces. Each unit of a text has a <em>code</em>, which is a
 * valid code point, so the engine treats words and characters alike.
 *
 * @lucene.internal
 */
public enum EditUnit {
  CODE_POINT {
    @Override
    public String codes(String text) {
      return text;
    }

    @Override
    int codes(BytesRef term, int[] codes) {
      return UnicodeUtil.UTF8toUTF32(term, codes);
    }
  },

  /** Its code is a small hash. Words that share one look equal, which only lowers a distance. */
  WORD {
    @Override
    public String codes(String text) {
      StringBuilder codes = new StringBuilder();
      for (String word : words(text)) {
        codes.append((char) Math.floorMod(word.hashCode(), WORD_CODES));
      }
      return codes.toString();
    }

    @Override
    int codes(BytesRef term, int[] codes) {
      return codePoints(codes(term.utf8ToString()), codes);
    }
  };

  /** A prime. More codes would mean fewer collisions, but each takes heap in every block. */
  private static final int WORD_CODES = 4093;

  /** The text with one code point for each unit. */
  public abstract String codes(String text);

  /** Puts a term's codes into an array at least as long as the term, and returns their number. */
  abstract int codes(BytesRef term, int[] codes);

  public int count(String text) {
    String codes = codes(text);
    return codes.codePointCount(0, codes.length());
  }

  /** Fills an array at least as long as the text, and returns the number of code points. */
  public static int codePoints(String text, int[] into) {
    int count = 0;
    for (int at = 0; at < text.length(); count++) {
      into[count] = text.codePointAt(at);
      at += Character.charCount(into[count]);
    }
    return count;
  }

  public static List<String> words(String text) {
    List<String> words = new ArrayList<>();
    int start = 0;
    for (int at = 0; at <= text.length(); at++) {
      if (at == text.length() || isSpace(text.charAt(at))) {
        if (at > start) {
          words.add(text.substring(start, at));
        }
        start = at + 1;
      }
    }
    return words;
  }

  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c);
  }
}
