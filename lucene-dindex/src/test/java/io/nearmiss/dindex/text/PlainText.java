package io.nearmiss.dindex.text;

import java.util.Arrays;
import java.util.List;

/** The oracle: tries every way to match a query's words in a document's, with no index. */
record PlainText(List<String> query, boolean asYouType) {
  static final int NO_MATCH = 1 << 20;

  /** The typos with which a document has all words, or any. */
  int words(List<String> doc, boolean all) {
    // The least typos for the words from each on: if none has to be found, and if one has.
    int[] free = new int[query.size() + 2];
    int[] finding = new int[query.size() + 1];
    finding[query.size()] = NO_MATCH;
    for (int word = query.size() - 1; word >= 0; word--) {
      int found = NO_MATCH;
      for (int at = 0; at < doc.size(); at++) {
        int one = Math.min(whole(word, doc, at), split(word, doc, at));
        found = Math.min(found, one + free[word + 1]);
        found = Math.min(found, joined(word, doc, at) + free[word + 2]);
      }
      int missing = all ? NO_MATCH : 1 + allowed(query.get(word));
      free[word] = Math.min(found, missing + free[word + 1]);
      finding[word] = Math.min(found, missing + finding[word + 1]);
    }
    return finding[0];
  }

  int phrase(List<String> doc) {
    int best = NO_MATCH;
    for (int at = 0; at < doc.size(); at++) {
      best = Math.min(best, row(0, doc, at));
    }
    return best;
  }

  private int row(int word, List<String> doc, int at) {
    if (word >= query.size() || at >= doc.size()) {
      return word == query.size() ? 0 : NO_MATCH;
    }
    int best = whole(word, doc, at) + row(word + 1, doc, at + 1);
    best = Math.min(best, split(word, doc, at) + row(word + 1, doc, at + 2));
    return Math.min(NO_MATCH, Math.min(best, joined(word, doc, at) + row(word + 2, doc, at + 1)));
  }

  private int whole(int word, List<String> doc, int at) {
    int[] toPrefixes = distances(query.get(word), doc.get(at));
    int typos =
        isUnfinished(word)
            ? Arrays.stream(toPrefixes).min().orElseThrow()
            : toPrefixes[toPrefixes.length - 1];
    return typos <= allowed(query.get(word)) ? typos : NO_MATCH;
  }

  private int split(int word, List<String> doc, int at) {
    String typed = query.get(word);
    String both = at + 1 < doc.size() ? doc.get(at) + doc.get(at + 1) : "";
    boolean fits =
        isUnfinished(word)
            ? both.startsWith(typed) && typed.length() > doc.get(at).length()
            : both.equals(typed);
    return fits && allowed(typed) > 0 ? 1 : NO_MATCH;
  }

  private int joined(int word, List<String> doc, int at) {
    if (word + 1 >= query.size()) {
      return NO_MATCH;
    }
    String both = query.get(word) + query.get(word + 1);
    boolean fits = isUnfinished(word + 1) ? doc.get(at).startsWith(both) : doc.get(at).equals(both);
    return fits && allowed(both) > 0 ? 1 : NO_MATCH;
  }

  private boolean isUnfinished(int word) {
    return asYouType && word == query.size() - 1;
  }

  private static int allowed(String word) {
    return word.length() < 4 ? 0 : word.length() < 7 ? 1 : 2;
  }

  static int distance(String a, String b) {
    int[] row = distances(a, b);
    return row[row.length - 1];
  }

  /** The distances, with swaps, from a word to each prefix of a term. */
  private static int[] distances(String word, String term) {
    int[] a = word.codePoints().toArray();
    int[] b = term.codePoints().toArray();
    int[][] d = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          d[i][j] = i + j;
          continue;
        }
        d[i][j] = d[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
        d[i][j] = Math.min(d[i][j], 1 + Math.min(d[i - 1][j], d[i][j - 1]));
        if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
          d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + 1);
        }
      }
    }
    return d[a.length];
  }
}
