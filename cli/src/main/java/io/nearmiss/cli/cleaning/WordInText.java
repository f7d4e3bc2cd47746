package io.nearmiss.cli.cleaning;

import java.util.ArrayList;
import java.util.List;

/** A word where it stands in a text, as it was typed and in lower case. */
record WordInText(int start, String typed, String lower) {
  /** Finds a text's words, which come in its order and in lower case, with no letter between. */
  static List<WordInText> locate(String text, List<String> words) {
    List<WordInText> found = new ArrayList<>(words.size());
    int start = 0;
    for (String word : words) {
      while (start < text.length() && !text.regionMatches(true, start, word, 0, word.length())) {
        start++;
      }
      found.add(new WordInText(start, text.substring(start, start + word.length()), word));
      start += word.length();
    }
    return found;
  }

  int end() {
    return start + typed.length();
  }
}
