package io.nearmiss.benchmarks.race;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** The searched strings, shortest first, packed end to end over a dense alphabet. */
final class PackedTerms {
  final String[] text;
  final char[] symbols;
  final int[] start;
  final int maxLength;
  final int alphabet;
  private final int[] firstOfLength;
  private final char[] symbolOf = new char[Character.MAX_CODE_POINT + 1];

  PackedTerms(List<String> terms) {
    text =
        terms.stream().sorted(Comparator.comparingInt(PackedTerms::length)).toArray(String[]::new);
    start = new int[text.length + 1];
    for (int id = 0; id < text.length; id++) {
      start[id + 1] = start[id] + length(text[id]);
    }
    symbols = new char[start[text.length]];
    int at = 0;
    int next = 1; // 0 stands for a code point that no term has
    for (String term : text) {
      for (int c : term.codePoints().toArray()) {
        if (symbolOf[c] == 0) {
          symbolOf[c] = (char) next++;
        }
        symbols[at++] = symbolOf[c];
      }
    }
    alphabet = next;
    maxLength = length(text.length - 1);
    firstOfLength = new int[maxLength + 2];
    for (int id = 0; id < text.length; id++) {
      firstOfLength[length(id) + 1]++;
    }
    Arrays.parallelPrefix(firstOfLength, Integer::sum);
  }

  int length(int id) {
    return start[id + 1] - start[id];
  }

  /** The first term that has at least this many code points. */
  int firstOfLength(int length) {
    return firstOfLength[Math.max(0, Math.min(length, maxLength + 1))];
  }

  char[] encode(String query) {
    char[] encoded = new char[length(query)];
    for (int i = 0, n = 0; i < query.length(); n++) {
      int c = query.codePointAt(i);
      encoded[n] = symbolOf[c];
      i += Character.charCount(c);
    }
    return encoded;
  }

  private static int length(String s) {
    return s.codePointCount(0, s.length());
  }
}
