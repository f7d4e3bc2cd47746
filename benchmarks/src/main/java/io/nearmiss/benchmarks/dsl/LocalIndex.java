package io.nearmiss.benchmarks.dsl;

import io.nearmiss.benchmarks.http.LoopbackServer;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** An index of one shard, on a node on loopback that has the plugin and asks for no login. */
record LocalIndex(LoopbackServer server, String name) {
  static final String JSON = "application/json";
  private static final int BATCH = 10_000;

  /**
   * Makes the index unless it is there. Each value is a document, which has it whole in {@code
   * name}, and its words in {@code text}, both with every side-car. {@code name.plain} has none.
   */
  static LocalIndex of(int port, String name, List<String> values) throws IOException {
    LoopbackServer server = new LoopbackServer(port, "/");
    if (server.statusOf(name + "/_count", JSON, "{}") != 200) {
      server.post(
          "_index_template/" + name,
          JSON,
          """
          {"index_patterns": ["%s"], "template": {
            "settings": {"number_of_replicas": 0, "index.nearmiss.sidecars": ["name", "name:match", "text"]},
            "mappings": {"properties": {"text": {"type": "text"},
              "name": {"type": "keyword", "copy_to": "text", "fields": {"plain": {"type": "keyword"}}}}}}}
          """
              .formatted(name));
      for (int start = 0; start < values.size(); start += BATCH) {
        StringBuilder bulk = new StringBuilder();
        for (String value : values.subList(start, Math.min(values.size(), start + BATCH))) {
          bulk.append("{\"index\":{}}\n{\"name\":").append(quoted(value)).append("}\n");
        }
        server.post(name + "/_bulk", JSON, bulk.toString());
      }
      server.post(name + "/_refresh", JSON, "");
      server.post(name + "/_forcemerge?max_num_segments=1", JSON, "");
      server.post(name + "/_refresh", JSON, "");
    }
    return new LocalIndex(server, name);
  }

  static String quoted(String text) {
    return '"'
        + text.replace("\\", "\\\\").replace("\"", "\\\"").replaceAll("\\p{Cntrl}", " ")
        + '"';
  }

  /**
   * JSON from a template in which single quotes stand for double ones, and {@code %s} for texts.
   */
  static String json(String template, String... texts) {
    return template
        .replace('\'', '"')
        .formatted(Stream.of(texts).map(LocalIndex::quoted).toArray());
  }
}
