package io.nearmiss.dindex.text;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.IntUnaryOperator;
import java.util.stream.Stream;

/**
 * The oracle: tries every way to match a query's words in a document's, with no index.
 *
 * @param known the words of all documents
 */
record PlainText(List<String> query, boolean asYouType, Set<String> known) {
  static final int NO_MATCH = 1 << 20;

  /** The typos with which a document has all words. */
  int allWords(List<String> doc) {
    return cheapestCover(doc, typos -> typos, NO_MATCH);
  }

  /** How many of the words a document has. */
  int wordsFound(List<String> doc) {
    return query.size() - cheapestCover(doc, typos -> typos < NO_MATCH ? 0 : NO_MATCH, 1);
  }

  private int cheapestCover(List<String> doc, IntUnaryOperator costOfTypos, int missing) {
    int[] from = new int[query.size() + 2];
    for (int word = query.size() - 1; word >= 0; word--) {
      int best = missing + from[word + 1];
      for (int at = 0; at < doc.size(); at++) {
        int one = whole(word, doc, at);
        for (int parts = 2; parts <= Math.min(3, doc.size() - at); parts++) {
          one = Math.min(one, split(word, doc.subList(at, at + parts)));
        }
        best = Math.min(best, costOfTypos.applyAsInt(one) + from[word + 1]);
        best = Math.min(best, costOfTypos.applyAsInt(joined(word, doc, at)) + from[word + 2]);
      }
      from[word] = Math.min(NO_MATCH, best);
    }
    return from[0];
  }

  int phrase(List<String> doc, int slop) {
    int best = NO_MATCH;
    for (int at = 0; at < doc.size(); at++) {
      best = Math.min(best, row(0, doc, at, slop));
    }
    return best;
  }

  private int row(int word, List<String> doc, int at, int slop) {
    if (word >= query.size() || at >= doc.size()) {
      return word == query.size() ? 0 : NO_MATCH;
    }
    int best = whole(word, doc, at) + row(word + 1, doc, at + 1, slop);
    best = Math.min(best, joined(word, doc, at) + row(word + 2, doc, at + 1, slop));
    best = Math.min(best, splitRow(word, List.of(doc.get(at)), doc, at + 1, slop));
    return Math.min(best, slop > 0 ? row(word, doc, at + 1, slop - 1) : NO_MATCH);
  }

  /** A row that starts with a split word, of which some parts have been read. */
  private int splitRow(int word, List<String> parts, List<String> doc, int at, int slop) {
    if (at >= doc.size() || parts.size() == 3) {
      return NO_MATCH;
    }
    List<String> more = Stream.concat(parts.stream(), Stream.of(doc.get(at))).toList();
    int typos = split(word, more);
    int best = typos < NO_MATCH ? typos + row(word + 1, doc, at + 1, slop) : NO_MATCH;
    best = Math.min(best, splitRow(word, more, doc, at + 1, slop));
    return Math.min(best, slop > 0 ? splitRow(word, parts, doc, at + 1, slop - 1) : NO_MATCH);
  }

  private int whole(int word, List<String> doc, int at) {
    int[] toPrefixes = distances(query.get(word), doc.get(at));
    int typos =
        isUnfinished(word)
            ? Arrays.stream(toPrefixes).min().orElseThrow()
            : toPrefixes[toPrefixes.length - 1];
    String typed = query.get(word);
    boolean mendsShortWord =
        typos == 1
            && typed.length() == 3
            && known.stream()
                .noneMatch(isUnfinished(word) ? k -> k.startsWith(typed) : typed::equals);
    return typos <= allowed(typed) || mendsShortWord ? typos : NO_MATCH;
  }

  private int split(int word, List<String> parts) {
    String typed = query.get(word);
    String all = String.join("", parts);
    int typedOfLast = typed.length() - (all.length() - parts.get(parts.size() - 1).length());
    int shortest = parts.size() - 1;
    boolean fits =
        (isUnfinished(word) ? all.startsWith(typed) : all.equals(typed))
            && typedOfLast >= shortest
            && parts.stream().allMatch(part -> part.length() >= shortest);
    return fits && allowed(typed) >= parts.size() - 1 ? parts.size() - 1 : NO_MATCH;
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
