package io.nearmiss.cli.clusters;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Decision;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Suggestion;
import io.nearmiss.closs.Variant;
import io.nearmiss.closs.gram.ProximityGraph;
import io.nearmiss.closs.gram.QGramBag;
import io.nearmiss.sidecar.Deadline;
import java.io.IOException;
import java.io.InputStream;
import java.io.Writer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * One page on which to review clusters and suggestions. Users' text is in it only as JSON, which
 * the script puts into text nodes, and its security policy lets nothing else run or load.
 */
public final class ReviewPage {
  private static final String DATA = "{{data}}";

  /** A graph compares its centre with all values, so a huge page has them for its top clusters. */
  private static final long GRAPHS_TIMES_VALUES = 20_000_000_000L;

  private static final int LEAST_GRAPHS = 10_000;

  /** A value that is, or might be, a variant of the one that it is listed under. */
  private record Row(String value, long count, Kind kind, boolean merged, String why) {}

  private final TypedClusters found;
  private final int gramSize;
  private final Map<String, List<Row>> rowsByCanonical = new LinkedHashMap<>();
  private final Map<String, ProximityGraph> graphs = new HashMap<>();

  /** Lists each suggestion with the cluster that it would join, and draws the graphs. */
  public ReviewPage(TypedClusters found, Set<Kind> kinds, int gramSize, String command)
      throws IOException {
    List<Suggestion> suggestions = found.suggestions(kinds);
    this.found = found;
    this.gramSize = gramSize;
    for (Cluster cluster : found.proposed().list()) {
      for (Variant next : cluster.variants()) {
        add(
            cluster.canonical(),
            new Row(next.term(), next.count(), next.kind(), true, found.why(next)));
      }
    }
    for (Suggestion next : suggestions) {
      add(next.canonical(), new Row(next.variant(), next.count(), next.kind(), false, next.why()));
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

  /** Writes the page. Its data is JSON Lines: the settings, and then a line for each cluster. */
  public void write(Writer out) throws IOException {
    String style = resource("review.css");
    String script =
        resource("decisions.js")
            + resource("spelling.js")
            + resource("graph.js")
            + resource("review.js");
    String page =
        resource("review.html")
            .replace("{{style hash}}", hash(style))
            .replace("{{script hash}}", hash(script))
            .replace("{{style}}", style)
            .replace("{{script}}", script);
    int data = page.indexOf(DATA);
    out.append(page, 0, data).append(Json.of(this::writeSettings));
    for (Map.Entry<String, List<Row>> next : rowsByCanonical.entrySet()) {
      out.append('\n').append(Json.of(json -> writeCluster(json, next.getKey(), next.getValue())));
      Deadline.INTERRUPTS.check();
    }
    out.append(page, data + DATA.length(), page.length());
  }

  private void writeSettings(JsonGenerator json) throws IOException {
    json.writeStartObject();
    json.writeStringField("name", found.tally().name());
    json.writeNumberField("values", found.tally().terms().size());
    json.writeBooleanField("noEvidence", found.ofTerms().countsGiveNoEvidence());
    json.writeArrayFieldStart("decisions");
    for (Decision decision : found.decisions().list()) {
      json.writeStartObject();
      json.writeStringField("verb", decision.verb().label());
      json.writeArrayFieldStart("about");
      for (String value : decision.values()) {
        json.writeStartObject();
        writeValue(json, value);
        json.writeEndObject();
      }
      json.writeEndArray();
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  private void writeCluster(JsonGenerator json, String canonical, List<Row> rows)
      throws IOException {
    json.writeStartObject();
    String term = writeValue(json, canonical);
    long count = found.tally().terms().count(term);
    json.writeNumberField(
        "count", found.clusters().find(canonical).map(Cluster::count).orElse(count));
    ProximityGraph graph = graphs.get(term);
    if (graph != null) {
      Json.write(json, graph, found.ofTerms().border(graph));
    }
    QGramBag bag = new QGramBag(term, gramSize);
    json.writeArrayFieldStart("rows");
    for (Row row : rows) {
      json.writeStartObject();
      String variant = writeValue(json, row.value);
      json.writeNumberField("count", row.count);
      json.writeStringField("kind", row.kind.label());
      json.writeBooleanField("merged", row.merged);
      json.writeNumberField("overlap", bag.overlap(new QGramBag(variant, gramSize)));
      json.writeStringField("why", row.why);
      json.writeEndObject();
    }
    json.writeEndArray();
    json.writeEndObject();
  }

  /** Writes a value, and its term if that differs. Returns the term. */
  private String writeValue(JsonGenerator json, String value) throws IOException {
    String term = found.tally().term(value);
    json.writeStringField("value", value);
    if (!term.equals(value)) {
      json.writeStringField("term", term);
    }
    return term;
  }

  private static String resource(String name) throws IOException {
    try (InputStream in = Objects.requireNonNull(ReviewPage.class.getResourceAsStream(name))) {
      // A browser drops a checkout's carriage returns before it compares hashes.
      return new String(in.readAllBytes(), UTF_8).replace("\r", "");
    }
  }

  private static String hash(String text) {
    try {
      byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
      return "sha256-" + Base64.getEncoder().encodeToString(digest);
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    }
  }
}
