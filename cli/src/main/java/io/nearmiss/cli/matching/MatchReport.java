package io.nearmiss.cli.matching;

import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.closs.match.MatchBatch;
import io.nearmiss.closs.match.MatchFields;
import io.nearmiss.closs.match.MatchOutcome;
import io.nearmiss.closs.match.MatchOutcome.MatchedDocument;
import io.nearmiss.closs.match.ScoredMatch;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.apache.lucene.search.Explanation;
import org.jspecify.annotations.Nullable;

/** Runs a batch, turns its outcomes into lines of cells, and counts them. */
public final class MatchReport {
  private static final int DECIMALS = 3;

  private final MatchSide left;
  private final MatchSide right;
  private final boolean explains;
  private final boolean showsLeft;
  private final float countedFrom;
  private int compared;
  private long matched;
  private long doubtful;
  private long unmatched;
  private long repeated;

  /**
   * A report with or without a last column of explanations.
   *
   * @param showsLeft false for cells that are added to the left rows themselves
   * @param countedFrom the confidence from which the summary counts an accepted match as one
   */
  public MatchReport(
      MatchSide left, MatchSide right, boolean explains, boolean showsLeft, float countedFrom) {
    this.countedFrom = countedFrom;
    this.left = left;
    this.right = right;
    this.explains = explains;
    this.showsLeft = showsLeft;
  }

  /** The names of a table's columns. */
  public List<String> columns() {
    List<String> columns = new ArrayList<>(List.of("left", "right", "score", "confidence"));
    left.carriedNames().forEach(name -> columns.add("left." + name));
    right.carriedNames().forEach(name -> columns.add("right." + name));
    columns.addAll(explains ? List.of("why") : List.of());
    return columns;
  }

  /** The names of the columns that are added to the left rows, all of which start with a prefix. */
  public List<String> addedColumns(String prefix) {
    List<String> columns =
        new ArrayList<>(List.of(prefix, prefix + "_score", prefix + "_confidence"));
    right.carriedNames().forEach(name -> columns.add(prefix + "." + name));
    columns.addAll(explains ? List.of(prefix + "_why") : List.of());
    return columns;
  }

  /** Passes on a line for each accepted match, and one for each left row that has none. */
  public void run(
      MatchBatch batch,
      MatchFields fields,
      Consumer<List<@Nullable Object>> lines,
      ProgressLine progress)
      throws IOException {
    compared = fields.compared().size();
    (explains ? batch.withExplanations() : batch)
        .forEach(
            left.rows(),
            (SideRow row) -> row.values(left.width(), fields.compared().size()),
            (row, outcome) -> report(row, outcome, lines),
            done -> progress.update(done, 0));
  }

  private void report(SideRow row, MatchOutcome outcome, Consumer<List<@Nullable Object>> lines) {
    if (outcome.accepted().isEmpty()) {
      doubtful += outcome.doubtful() ? 1 : 0;
      unmatched += outcome.doubtful() ? 0 : 1;
      lines.accept(line(row, null));
    } else {
      count(outcome.accepted().get(0));
      outcome.accepted().forEach(match -> lines.accept(line(row, match)));
    }
  }

  private void count(MatchedDocument best) {
    float confidence = best.match().confidence();
    if (confidence >= countedFrom) {
      matched++;
      repeated += best.repeated() ? 1 : 0;
    } else if (confidence >= MatchOutcome.DOUBTFUL) {
      doubtful++;
    } else {
      unmatched++;
    }
  }

  private List<@Nullable Object> line(SideRow row, @Nullable MatchedDocument found) {
    List<@Nullable Object> cells = new ArrayList<>();
    ScoredMatch match = found == null ? null : found.match();
    if (showsLeft) {
      cells.add(cell(row.values()));
    }
    cells.add(match == null ? null : cell(shown(match)));
    cells.add(match == null ? null : rounded(match.score()));
    cells.add(match == null ? null : rounded(match.confidence()));
    cells.addAll(showsLeft ? row.carried() : List.of());
    try {
      cells.addAll(
          found == null
              ? Collections.nCopies(right.carriedNames().size(), null)
              : right.carried(found.document()));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    if (explains) {
      cells.add(match == null ? null : words(match.explanation()));
    }
    return cells;
  }

  /** A copy of the left file has the cells that must be equal already. */
  private List<String> shown(ScoredMatch match) {
    return showsLeft ? match.values() : match.values().subList(0, compared);
  }

  private static Object cell(List<String> values) {
    return values.size() == 1 ? values.get(0) : values;
  }

  /** Down, so that a printed confidence passes the threshold that it shows. */
  private static BigDecimal rounded(float share) {
    return BigDecimal.valueOf((long) (share * 1000.0), DECIMALS);
  }

  /** What became of each word, which the first part of an explanation lists. */
  private static String words(Explanation explanation) {
    StringJoiner words = new StringJoiner("; ");
    for (Explanation word : explanation.getDetails()[0].getDetails()) {
      words.add(word.getDescription());
    }
    return words.toString();
  }

  /**
   * A line on how many rows were matched.
   *
   * @param hidesDoubtful whether a lower threshold would show the doubtful rows' matches
   */
  public String summary(boolean hidesDoubtful) {
    String summary =
        String.format(
            Locale.ROOT,
            "Of %,d rows, %,d matched, %,d doubtful and %,d unmatched.",
            matched + doubtful + unmatched,
            matched,
            doubtful,
            unmatched);
    if (doubtful > 0 && hidesDoubtful) {
      summary += " --min-confidence " + MatchOutcome.DOUBTFUL + " shows the doubtful ones.";
    }
    // Only carried cells can tell equal rows apart.
    if (repeated > 0 && !right.carriedNames().isEmpty()) {
      summary +=
          String.format(
              Locale.ROOT,
              " For %,d of them, several right rows are equal and one was taken; another --column may tell those apart.",
              repeated);
    }
    return summary;
  }
}
