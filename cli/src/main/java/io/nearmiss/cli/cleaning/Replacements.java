package io.nearmiss.cli.cleaning;

import io.nearmiss.cli.clusters.CellParts;
import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Variant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives each cell its clean text, and counts what that changes. */
public final class Replacements {
  private static final String FORMULA_SIGNS = "=+-@＝＋－＠";

  /** A variant, and how often it was replaced. */
  public record Change(String canonical, String variant, long times) {}

  private final Clusters clusters;
  private final ValueRules rules;
  private final CellParts parts;
  private final Capitals capitals;
  private final Map<String, Long> timesByVariant = new HashMap<>();
  private long cells;
  private long changedCells;
  private long formulasAvoided;

  /**
   * Replaces the variants of these clusters, which were found under these rules.
   *
   * @param capitals what was learnt from all cells, if the rules split them into words
   */
  public Replacements(Clusters clusters, ValueRules rules, CellParts parts, Capitals capitals) {
    this.parts = parts;
    this.clusters = clusters;
    this.rules = rules;
    this.capitals = capitals;
  }

  /** The cell with its variants replaced, or the cell itself. */
  String apply(String cell) {
    cells += cell.isBlank() ? 0 : 1;
    String clean = parts.edit(cell, this::applyToPart);
    changedCells += clean.equals(cell) ? 0 : 1;
    return clean;
  }

  private String applyToPart(String part) {
    List<String> values = rules.values(part);
    if (values.stream().noneMatch(this::isVariant)) {
      return part;
    }
    List<String> replaced = rules.tokens() ? new ArrayList<>() : values;
    String clean =
        rules.tokens()
            ? Prose.edit(part, prose -> withWordsReplaced(prose, replaced))
            : clusters.canonical(values.get(0));
    if (replaced.isEmpty()) {
      return part;
    } else if (isNewFormula(clean, part)) {
      formulasAvoided++;
      return part;
    }
    replaced.forEach(variant -> timesByVariant.merge(variant, 1L, Long::sum));
    return clean;
  }

  private boolean isVariant(String value) {
    return !clusters.canonical(value).equals(value);
  }

  /**
   * A space before the sign makes a cell text in some spreadsheets only. The review page has this
   * rule too, in outcomes.js.
   */
  private static boolean isNewFormula(String clean, String cell) {
    String start = clean.stripLeading();
    return !start.isEmpty()
        && FORMULA_SIGNS.indexOf(start.charAt(0)) >= 0
        && cell.charAt(0) != start.charAt(0);
  }

  /** Corrects the words of some prose, and adds those that it changes to a list. */
  private String withWordsReplaced(String prose, List<String> replaced) {
    String text = rules.composed(prose);
    StringBuilder clean = new StringBuilder();
    int end = 0;
    for (WordInText word : WordInText.locate(text, rules.values(text))) {
      String correction =
          isVariant(word.lower())
              ? capitals.restore(word.typed(), clusters.canonical(word.lower()))
              : word.typed();
      if (!correction.equals(word.typed())) {
        clean.append(text, end, word.start()).append(correction);
        end = word.end();
        replaced.add(word.lower());
      }
    }
    return end == 0 ? prose : clean.append(text, end, text.length()).toString();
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
