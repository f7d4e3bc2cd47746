package io.nearmiss.dindex;

import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.UnicodeUtil;

/** What an edit inserts, deletes or replaces, and the code that the D-index knows it by. */
enum Unit {
  CODE_POINT {
    @Override
    int count(String text) {
      return text.codePointCount(0, text.length());
    }

    @Override
    int codes(String text, int[] codes) {
      int count = 0;
      for (int at = 0; at < text.length(); count++) {
        codes[count] = text.codePointAt(at);
        at += Character.charCount(codes[count]);
      }
      return count;
    }

    @Override
    int codes(BytesRef term, int[] codes) {
      return UnicodeUtil.UTF8toUTF32(term, codes);
    }
  },

  /** Its code is a small hash. Words that share one look equal, which only lowers a distance. */
  WORD {
    @Override
    int count(String text) {
      return words(text).size();
    }

    @Override
    int codes(String text, int[] codes) {
      int count = 0;
      for (String word : words(text)) {
        codes[count++] = Math.floorMod(word.hashCode(), WORD_CODES);
      }
      return count;
    }

    @Override
    int codes(BytesRef term, int[] codes) {
      return codes(term.utf8ToString(), codes);
    }
  };

  /** The largest prime that leaves a symbol one byte wide. */
  private static final int WORD_CODES = 251;

  abstract int count(String text);

  /** Fills an array at least as long as the text, and returns the number of codes. */
  abstract int codes(String text, int[] codes);

  abstract int codes(BytesRef term, int[] codes);

  static List<String> words(String text) {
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
