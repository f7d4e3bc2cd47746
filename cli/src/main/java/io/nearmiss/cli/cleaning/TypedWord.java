package io.nearmiss.cli.cleaning;

import java.util.ArrayList;
import java.util.List;

/** A word where it stands in a text, as it was typed and in lower case. */
record TypedWord(int start, String typed, String lower) {
  /** Finds a text's words, which come in its order and in lower case, with no letter between. */
  static List<TypedWord> locate(String text, List<String> words) {
    List<TypedWord> found = new ArrayList<>(words.size());
    int start = 0;
    for (String word : words) {
      while (start < text.length() && !text.regionMatches(true, start, word, 0, word.length())) {
        start++;
      }
      found.add(new TypedWord(start, text.substring(start, start + word.length()), word));
      start += word.length();
    }
    return found;
  }

  int end() {
    return start + typed.length();
  }
}
