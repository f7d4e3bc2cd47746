package io.nearmiss.cli.cleaning;

import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Gives each cell its clean text, and counts what that changes. */
public final class Replacements {
  private static final String FORMULA_SIGNS = "=+-@＝＋－＠";

  /** A variant, and how often it was replaced. */
  public record Change(String canonical, String variant, long times) {}

  private final Clusters clusters;
  private final ValueRules rules;
  private final Map<String, Long> timesByVariant = new HashMap<>();
  private long cells;
  private long changedCells;
  private long formulasAvoided;

  /** Replaces the variants of these clusters, which were found under these rules. */
  public Replacements(Clusters clusters, ValueRules rules) {
    this.clusters = clusters;
    this.rules = rules;
  }

  /** The cell with its variants replaced, or the cell itself. */
  String apply(String cell) {
    cells += cell.isBlank() ? 0 : 1;
    List<String> values = rules.values(cell);
    if (values.stream().noneMatch(this::isVariant)) {
      return cell;
    }
    String clean =
        rules.tokens()
            ? withWordsReplaced(rules.composed(cell), values)
            : clusters.canonical(values.get(0));
    if (isNewFormula(clean, cell)) {
      formulasAvoided++;
      return cell;
    }
    changedCells++;
    values.stream().filter(this::isVariant).forEach(v -> timesByVariant.merge(v, 1L, Long::sum));
    return clean;
  }

  private boolean isVariant(String value) {
    return !clusters.canonical(value).equals(value);
  }

  /** A space before the sign makes a cell text in some spreadsheets only. */
  private static boolean isNewFormula(String clean, String cell) {
    String start = clean.stripLeading();
    return !start.isEmpty()
        && FORMULA_SIGNS.indexOf(start.charAt(0)) >= 0
        && cell.charAt(0) != start.charAt(0);
  }

  /** The words come in the text's order and in lower case, and no letter lies between two. */
  private String withWordsReplaced(String text, List<String> words) {
    StringBuilder clean = new StringBuilder();
    int end = 0;
    for (String word : words) {
      int start = end;
      while (start < text.length() && !text.regionMatches(true, start, word, 0, word.length())) {
        start++;
      }
      String typed = text.substring(start, start + word.length());
      clean.append(text, end, start);
      clean.append(isVariant(word) ? inCaseOf(typed, clusters.canonical(word)) : typed);
      end = start + word.length();
    }
    return clean.append(text, end, text.length()).toString();
  }

  private static String inCaseOf(String typed, String word) {
    if (!Character.isUpperCase(typed.codePointAt(0))) {
      return word;
    }
    boolean capitals = typed.length() > 1 && typed.equals(typed.toUpperCase(Locale.ROOT));
    int raised = capitals ? word.length() : word.offsetByCodePoints(0, 1);
    return word.substring(0, raised).toUpperCase(Locale.ROOT) + word.substring(raised);
  }

  /** What was replaced, in the clusters' order. */
  public List<Change> changes() {
    List<Change> changes = new ArrayList<>();
    for (Cluster cluster : clusters.list()) {
      for (Variant variant : cluster.variants()) {
        Long times = timesByVariant.get(variant.term());
        if (times != null) {
          changes.add(new Change(cluster.canonical(), variant.term(), times));
        }
      }
    }
    return changes;
  }

  /** The number of cells that hold a value. */
  public long cells() {
    return cells;
  }

  /** The number of those that changed. */
  public long changedCells() {
    return changedCells;
  }

  /** The number that stayed, because they would have become formulas. */
  public long formulasAvoided() {
    return formulasAvoided;
  }
}
