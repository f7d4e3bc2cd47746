package io.nearmiss.cli.clusters;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import io.nearmiss.cli.output.Escapes;
import io.nearmiss.closs.Border;
import io.nearmiss.closs.gram.ProximityGraph;
import java.io.IOException;
import java.io.StringWriter;
import java.util.List;
import org.apache.lucene.util.IOConsumer;

/** JSON on one line that is safe on a terminal, and inside a page's script element. */
final class Json {
  private static final JsonFactory FACTORY = new JsonFactory();

  private Json() {}

  static String of(IOConsumer<JsonGenerator> content) throws IOException {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = FACTORY.createGenerator(text)) {
      content.accept(json);
    }
    return Escapes.visible(text.toString()).replace("<", "\\u003c");
  }

  static void write(JsonGenerator json, List<String> values) throws IOException {
    json.writeArray(values.toArray(String[]::new), 0, values.size());
  }

  static void write(JsonGenerator json, ProximityGraph graph, Border border) throws IOException {
    json.writeArrayFieldStart("graph");
    for (int overlap = 1; overlap <= graph.size(); overlap++) {
      json.writeNumber(graph.neighbors(overlap));
    }
    json.writeEndArray();
    json.writeNumberField("border", border.overlap());
  }
}
