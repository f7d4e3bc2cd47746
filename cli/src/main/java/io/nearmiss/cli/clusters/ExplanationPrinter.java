package io.nearmiss.cli.clusters;

import com.fasterxml.jackson.core.JsonGenerator;
import io.nearmiss.cli.output.Escapes;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.output.Table;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Explanation;
import io.nearmiss.closs.Explanation.Verdict;
import io.nearmiss.closs.gram.ProximityGraph;
import java.io.IOException;
import java.util.List;
import java.util.Locale;

/** Prints why a value is where it is. */
public final class ExplanationPrinter {
  private static final int LONGEST_BAR = 40;

  private final Explanation explanation;
  private final Shell shell;

  /** Prints to a shell's standard output. */
  public ExplanationPrinter(Explanation explanation, Shell shell) {
    this.explanation = explanation;
    this.shell = shell;
  }

  /**
   * Prints the cluster, a drawing of the graph, and a table of the neighbours.
   *
   * @param borderDecides false if the method goes by evidence, and the border only suggests
   */
  public void printText(boolean borderDecides) throws IOException {
    long count = explanation.count();
    line(
        "%s %s, and %s.",
        quoted(explanation.value()),
        count == 0
            ? "does not occur"
            : count == 1 ? "occurs once" : String.format(Locale.ROOT, "occurs %,d times", count),
        explanation.cluster().map(this::place).orElse("is in no cluster"));
    line("\nProximity graph: the values that share at least so many grams with it (log scale)");
    drawGraph();
    line(
        "The border is at overlap %d.%s\n",
        explanation.border().overlap(),
        borderDecides ? "" : " The guarded method merges by evidence; a border only suggests.");
    Table table =
        new Table(
            shell,
            Table.Format.TSV,
            List.of("neighbour", "count", "distance", "overlap", "cluster", "why"));
    for (Verdict next : explanation.neighbors()) {
      String side = next.together() ? "in" : "out";
      table.row(next.term(), next.count(), next.distance(), next.overlap(), side, next.why());
    }
  }

  private String place(Cluster cluster) {
    int variants = cluster.variants().size();
    return cluster.canonical().equals(explanation.value())
        ? "is the canonical value of " + variants + (variants == 1 ? " variant" : " variants")
        : "is in the cluster of " + quoted(cluster.canonical());
  }

  /** A row for each overlap, but one for a level stretch, so that a long value fits a screen. */
  private void drawGraph() throws IOException {
    ProximityGraph graph = explanation.graph();
    int border = explanation.border().overlap();
    line("%11s %9s", "overlap", "values");
    int first = 1;
    for (int last = 1; last <= graph.size(); last++) {
      int values = graph.neighbors(last);
      if (last < graph.size() && graph.neighbors(last + 1) == values && last + 1 != border) {
        continue;
      }
      if (first == border) {
        drawBorder();
      }
      double share = Math.log1p(values) / Math.log1p(Math.max(1, graph.neighbors(1)));
      String bar = (first < border ? "░" : "█").repeat((int) Math.ceil(share * LONGEST_BAR));
      line("%11s %,9d %s", first == last ? first : first + "-" + last, values, bar);
      first = last + 1;
    }
    if (border > graph.size()) {
      drawBorder();
    }
  }

  private void drawBorder() throws IOException {
    line("%21s %s", "border", "─".repeat(LONGEST_BAR));
  }

  /** Prints it all as one line of JSON. */
  public void printJson() throws IOException {
    shell.out().append(Json.of(this::write)).append('\n');
  }

  private void write(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("value", explanation.value());
    json.writeNumberField("count", explanation.count());
    json.writeStringField("canonical", explanation.cluster().map(Cluster::canonical).orElse(null));
    json.writeFieldName("cluster");
    Json.write(json, explanation.cluster().map(Cluster::terms).orElse(List.of()));
    Json.write(json, explanation.graph(), explanation.border());
    json.writeArrayFieldStart("neighbours");
    for (Verdict next : explanation.neighbors()) {
      json.writeStartObject();
      json.writeStringField("neighbour", next.term());
      json.writeNumberField("count", next.count());
      json.writeNumberField("distance", next.distance());
      json.writeNumberField("overlap", next.overlap());
      json.writeBooleanField("together", next.together());
      json.writeStringField("why", next.why());
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static String quoted(String value) {
    return '"' + Escapes.visible(Escapes.cell(value)) + '"';
  }

  private void line(String format, Object... arguments) throws IOException {
    shell.out().append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }
}
