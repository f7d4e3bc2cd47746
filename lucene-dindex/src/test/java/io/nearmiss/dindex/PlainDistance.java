package io.nearmiss.dindex;

import io.nearmiss.dindex.internal.search.SearchTarget;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The oracle: the textbook table, filled whole, sharing no code with the product. */
public record PlainDistance(
    boolean swaps,
    boolean words,
    int insert,
    int delete,
    int substitute,
    int swap,
    Map<List<String>, Integer> pairs) {
  public static final PlainDistance LEVENSHTEIN = unit(false, false);
  static final PlainDistance TRANSPOSITIONS = unit(true, false);

  public static PlainDistance unit(boolean swaps, boolean words) {
    return new PlainDistance(swaps, words, 1, 1, 1, 1, Map.of());
  }

  /** The same distance in the product's terms. */
  public EditDistance product() {
    EditCosts.Builder costs =
        EditCosts.builder().insert(insert).delete(delete).substitute(substitute);
    if (swaps && swap != substitute) {
      costs.swap(swap);
    }
    pairs.forEach(
        (pair, cost) ->
            costs.replace(pair.get(0).codePointAt(0), pair.get(1).codePointAt(0), cost));
    EditDistance distance = EditDistance.LEVENSHTEIN.withCosts(costs.build());
    distance = swaps ? distance.withTranspositions() : distance;
    return words ? distance.overWords() : distance;
  }

  /** What the product looks for in a block, at any distance from a text. */
  public SearchTarget target(String text) {
    return new Target(text, Tolerance.ANY.measuredBy(product()));
  }

  String[] symbols(String text) {
    return words
        ? Arrays.stream(text.split("[\\t-\\r\\x1C-\\x1F\\p{Z}]", -1))
            .filter(w -> !w.isEmpty())
            .toArray(String[]::new)
        : text.codePoints().mapToObj(Character::toString).toArray(String[]::new);
  }

  public int between(String query, String term) {
    int[] row = toPrefixes(query, term);
    return row[row.length - 1];
  }

  int toNearestPrefix(String query, String term) {
    return Arrays.stream(toPrefixes(query, term)).min().orElseThrow();
  }

  private int[] toPrefixes(String query, String term) {
    String[] a = symbols(query);
    String[] b = symbols(term);
    int[][] d = new int[a.length + 1][b.length + 1];
    for (int i = 0; i <= a.length; i++) {
      for (int j = 0; j <= b.length; j++) {
        if (i == 0 || j == 0) {
          d[i][j] = i * delete + j * insert;
          continue;
        }
        int replace =
            pairs.isEmpty()
                ? substitute
                : pairs.getOrDefault(List.of(a[i - 1], b[j - 1]), substitute);
        d[i][j] = d[i - 1][j - 1] + (a[i - 1].equals(b[j - 1]) ? 0 : replace);
        d[i][j] = Math.min(d[i][j], Math.min(d[i - 1][j] + delete, d[i][j - 1] + insert));
        if (swaps && i > 1 && j > 1 && a[i - 1].equals(b[j - 2]) && a[i - 2].equals(b[j - 1])) {
          d[i][j] = Math.min(d[i][j], d[i - 2][j - 2] + swap);
        }
      }
    }
    return d[a.length];
  }
}
