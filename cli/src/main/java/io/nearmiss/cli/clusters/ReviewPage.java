package io.nearmiss.cli.clusters;

import com.fasterxml.jackson.core.JsonGenerator;
import io.nearmiss.cli.sources.Occurrences.Spelling;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Decision;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Suggestion;
import io.nearmiss.closs.Variant;
import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.gram.QGramBag;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One page on which to review clusters and suggestions. Users' text is in it only as JSON, which
 * the script puts into text nodes, and its security policy lets nothing else run or load.
 *
 * <p>The page holds the clusters as the method proposes them, and its decisions are {@link
 * io.nearmiss.closs.Outcomes}, which never change that proposal. So it needs nothing of the method
 * to show what {@code clean} will do.
 */
public final class ReviewPage {
  /** A graph compares its centre with all values, so a huge page has them for its top clusters. */
  private static final long GRAPHS_TIMES_VALUES = 20_000_000_000L;

  private static final int LEAST_GRAPHS = 10_000;

  /**
   * A value that is, or might be, a variant of the one that it is listed under.
   *
   * @param leader whom a merged value follows; null for a suggestion
   * @param confidence of a suggestion
   */
  private record Row(
      String value,
      long count,
      Kind kind,
      String why,
      @Nullable String leader,
      double confidence) {}

  private final EarlierDecisions earlier;
  private final TypedClusters found;
  private final int gramSize;
  private final String command;
  private final Map<String, List<Row>> rowsByCanonical = new LinkedHashMap<>();
  private final Map<String, ProximityGraph> graphs = new HashMap<>();

  /**
   * Lists each suggestion of some kinds with the cluster that it would join, and draws the graphs.
   *
   * @param command what applies the page's decisions
   */
  public ReviewPage(TypedClusters decided, Set<Kind> kinds, int gramSize, String command)
      throws IOException {
    earlier = new EarlierDecisions(decided);
    found = earlier.proposal();
    this.gramSize = gramSize;
    this.command = command;
    for (Cluster cluster : found.proposed().list()) {
      Map<String, String> leaders = found.leaders(cluster);
      for (Variant next : cluster.variants()) {
        String leader = leaders.get(next.term());
        add(
            cluster.canonical(),
            new Row(next.term(), next.count(), next.kind(), found.why(next), leader, 1));
      }
    }
    for (Suggestion next : found.proposedSuggestions(kinds)) {
      add(
          next.canonical(),
          new Row(next.variant(), next.count(), next.kind(), next.why(), null, next.confidence()));
    }
    drawGraphs();
  }

  private void drawGraphs() throws IOException {
    Map<String, Double> impacts = new HashMap<>();
    rowsByCanonical.forEach(
        (canonical, rows) -> impacts.put(canonical, rows.stream().mapToDouble(Row::count).sum()));
    List<String> terms =
        rowsByCanonical.keySet().stream()
            .sorted(Comparator.comparingDouble(canonical -> -impacts.getOrDefault(canonical, 0.0)))
            .limit(Math.max(LEAST_GRAPHS, GRAPHS_TIMES_VALUES / Math.max(1, found.size())))
            .map(found.tally()::term)
            .toList();
    List<ProximityGraph> drawn = found.ofTerms().proximityGraphs(terms);
    for (int i = 0; i < terms.size(); i++) {
      graphs.put(terms.get(i), drawn.get(i));
    }
  }

  private void add(String canonical, Row row) {
    rowsByCanonical.computeIfAbsent(canonical, absent -> new ArrayList<>()).add(row);
  }

  /**
   * Writes the page. Its data is JSON Lines: the settings, then an object for each cluster, then an
   * array of value and count for each value that is alone.
   */
  public void write(Writer out) throws IOException {
    PageTemplate.write(out, this::writeData);
  }

  private void writeData(Writer out) throws IOException {
    out.append(Json.of(this::writeSettings));
    for (Map.Entry<String, List<Row>> next : rowsByCanonical.entrySet()) {
      out.append('\n').append(Json.of(json -> writeCluster(json, next.getKey(), next.getValue())));
      Deadline.INTERRUPTS.check();
    }
    found
        .tally()
        .forEachValue(
            next -> {
              if (found.proposed().find(next.value()).isEmpty()) {
                out.append('\n').append(Json.of(json -> writeLoneValue(json, next)));
              }
            });
  }

  private void writeSettings(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", found.tally().name());
    json.writeStringField("command", command);
    json.writeNumberField("values", found.tally().terms().size());
    json.writeBooleanField("noEvidence", found.ofTerms().countsGiveNoEvidence());
    json.writeBooleanField("composes", found.tally().rules().composes());
    json.writeBooleanField("words", found.tally().rules().tokens());
    json.writeArrayFieldStart("rules");
    for (Decision rule : earlier.passedOn()) {
      Json.write(
          json, Stream.concat(Stream.of(rule.verb().label()), rule.values().stream()).toList());
    }
    json.writeEndArray();
    json.writeArrayFieldStart("earlier");
    for (Map.Entry<String, String> line : earlier.targets().entrySet()) {
      Json.write(json, List.of(line.getKey(), line.getValue()));
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private static void writeLoneValue(JsonGenerator json, Spelling spelling) throws IOException {
    json.writeStartArray();
    json.writeString(spelling.value());
    json.writeNumber(spelling.count());
    json.writeEndArray();
  }

  private void writeCluster(JsonGenerator json, String canonical, List<Row> rows)
      throws IOException {
    json.writeStartObject();
    json.writeStringField("value", canonical);
    String term = found.tally().term(canonical);
    long count = found.tally().terms().count(term);
    json.writeNumberField(
        "count", found.proposed().find(canonical).map(Cluster::count).orElse(count));
    ProximityGraph graph = graphs.get(term);
    if (graph != null) {
      Json.write(json, graph, found.ofTerms().border(graph));
    }
    QGramBag bag = new QGramBag(term, gramSize);
    json.writeArrayFieldStart("rows");
    for (Row row : rows) {
      json.writeStartObject();
      json.writeStringField("value", row.value);
      String variant = found.tally().term(row.value);
      json.writeNumberField("count", row.count);
      json.writeStringField("kind", row.kind.label());
      if (row.leader == null) {
        json.writeNumberField("confidence", row.confidence);
      } else {
        json.writeStringField("leader", row.leader);
      }
      json.writeNumberField("overlap", bag.overlap(new QGramBag(variant, gramSize)));
      json.writeStringField("why", row.why);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }
}
