package io.nearmiss.examples.servers;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A node that .ci/plugin has set up. In requests, single quotes stand for double ones. */
record TestServer(int node, String user, List<String> headers) {
  static final Path HOME = Path.of(System.getProperty("nearmiss.server", ""));
  static final boolean IS_OPENSEARCH = Files.exists(HOME.resolve("bin/opensearch"));

  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  /** A response, with each of its plain values under its JSON pointer. */
  record Reply(int status, String body, Map<String, String> values) {
    String at(String pointer) {
      return values.get(pointer);
    }

    List<String> all(String pattern) {
      return values.entrySet().stream()
          .filter(e -> e.getKey().matches(pattern))
          .map(Map.Entry::getValue)
          .toList();
    }

    /** The score of each hit, by its id. */
    Map<String, Float> scores() {
      assertEquals("0", at("/_shards/failed"), body);
      Map<String, Float> scores = new TreeMap<>();
      for (int i = 0; at("/hits/hits/" + i + "/_id") != null; i++) {
        scores.put(
            at("/hits/hits/" + i + "/_id"), Float.valueOf(at("/hits/hits/" + i + "/_score")));
      }
      return scores;
    }
  }

  static TestServer node(int node) {
    return new TestServer(node, "admin", List.of());
  }

  void control(String action) throws Exception {
    String script = Path.of(System.getProperty("nearmiss.root"), ".ci/node").toString();
    Process process =
        new ProcessBuilder(script, action, HOME.toString(), "" + node)
            .redirectErrorStream(true)
            .start();
    String printed = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertEquals(0, process.waitFor(), printed);
  }

  Reply send(String method, String path, String body) throws Exception {
    int port = Integer.parseInt(System.getenv("SERVER_PORT")) + node;
    String login = System.getenv("NEARMISS_INDEX_LOGIN").replaceFirst("^admin", user);
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/" + path))
            .timeout(Duration.ofMinutes(4))
            .header(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8)))
            .header("Content-Type", "application/json")
            .method(method, BodyPublishers.ofString(body.replace('\'', '"')));
    headers.forEach(name -> request.header(name, "true"));
    HttpResponse<String> response = CLIENT.send(request.build(), BodyHandlers.ofString());
    Map<String, String> values = new LinkedHashMap<>();
    try (JsonParser json = new JsonFactory().createParser(response.body())) {
      for (JsonToken token; (token = json.nextToken()) != null; ) {
        if (token.isScalarValue()) {
          values.put(json.getParsingContext().pathAsPointer().toString(), json.getText());
        }
      }
    }
    return new Reply(response.statusCode(), response.body(), values);
  }

  /** Sends a request that must succeed. */
  Reply ok(String method, String path, String body) throws Exception {
    Reply reply = send(method, path, body);
    assertEquals(2, reply.status() / 100, reply.body());
    assertEquals("false", reply.values().getOrDefault("/errors", "false"), reply.body());
    return reply;
  }

  Map<String, Float> hits(String index, String query) throws Exception {
    String path = index.contains("?") ? index.replace("?", "/_search?") : index + "/_search";
    return ok("POST", path, "{'size':5000,'_source':false,'query':" + query + "}").scores();
  }

  /** Makes an index with the keyword fields name, secret and hidden, and the text field words. */
  void create(String index, int shards, int replicas, String moreSettings) throws Exception {
    ok(
        "PUT",
        index,
        """
        {'settings': {'number_of_shards': %s, 'number_of_replicas': %s %s},
         'mappings': {'properties': {'name': {'type': 'keyword', 'copy_to': 'words'},
           'words': {'type': 'text'}, 'secret': {'type': 'keyword'}, 'hidden': {'type': 'keyword'}}}}
        """
            .formatted(shards, replicas, moreSettings));
  }

  /** Indexes documents by their ids, deletes those that are null, and refreshes. */
  void write(String index, Map<String, String> documents) throws Exception {
    StringBuilder bulk = new StringBuilder();
    documents.forEach(
        (id, json) ->
            bulk.append(
                json == null
                    ? "{'delete':{'_id':'" + id + "'}}\n"
                    : "{'index':{'_id':'" + id + "'}}\n" + json + "\n"));
    ok("POST", index + "/_bulk?refresh", bulk.toString());
  }

  void awaitGreen(String index) throws Exception {
    ok(
        "GET",
        "_cluster/health/"
            + index
            + "?wait_for_status=green&wait_for_no_relocating_shards=true&timeout=3m",
        "");
  }

  /** Sets a cluster setting, or with null removes it. */
  void set(String setting, String json) throws Exception {
    ok("PUT", "_cluster/settings", "{'persistent':{'" + setting + "':" + json + "}}");
  }
}
