package io.nearmiss.benchmarks.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.List;

/** A SolrCloud node on this machine. The JDK's oldest client is used as it costs the least CPU. */
record LocalSolr(int port) {
  private static final int TIME_OUT_MILLIS = 120_000;

  /** Makes a collection of names, with side-cars and one segment in each shard. */
  void load(String collection, int shards, List<String> names) throws IOException {
    get("admin/collections?action=CREATE&name=" + collection + "&numShards=" + shards);
    post(
        collection + "/schema",
        "application/json",
        """
        {"add-field-type": {"name": "spelled", "class": "solr.StrField", "postingsFormat": "NearMiss"},
         "add-field": {"name": "name", "type": "spelled"}}""");
    post(
        collection + "/config",
        "application/json",
        """
        {"add-queryparser": {"name": "nearmiss", "class": "io.nearmiss.solr.NearMissQParserPlugin"},
         "add-requesthandler": {"name": "/nearmiss", "class": "io.nearmiss.solr.NearMissHandler"}}""");
    post(
        collection + "/update?rowid=id&optimize=true&maxSegments=1",
        "text/csv",
        "name\n" + String.join("\n", names));
  }

  String get(String path) throws IOException {
    return reply(open(path));
  }

  private void post(String path, String type, String body) throws IOException {
    HttpURLConnection connection = open(path);
    connection.setDoOutput(true);
    connection.setRequestProperty("Content-Type", type);
    try (OutputStream out = connection.getOutputStream()) {
      out.write(body.getBytes(UTF_8));
    }
    reply(connection);
  }

  private HttpURLConnection open(String path) throws IOException {
    URI uri = URI.create("http://127.0.0.1:" + port + "/solr/" + path);
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setReadTimeout(TIME_OUT_MILLIS);
    return connection;
  }

  private static String reply(HttpURLConnection connection) throws IOException {
    try (InputStream in = connection.getInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
