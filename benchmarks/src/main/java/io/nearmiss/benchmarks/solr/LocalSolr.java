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
  private static final int NO_TIME_OUT = 0;

  boolean has(String collection) throws IOException {
    return get("admin/collections?action=LIST").contains('"' + collection + '"');
  }

  /**
   * Makes a collection with the plugin and its default settings. Each value is a document, which
   * has it whole in {@code name}, with side-cars.
   *
   * @param withWords whether the documents also have the values' words, in {@code text}
   */
  void load(String collection, int shards, List<String> values, boolean withWords)
      throws IOException {
    get("admin/collections?action=CREATE&name=" + collection + "&numShards=" + shards);
    post(
        collection + "/schema",
        "application/json",
        """
        {"add-field-type": {"name": "spelled", "class": "solr.StrField", "postingsFormat": "NearMiss"},
         "add-field": [{"name": "name", "type": "spelled"},
                       {"name": "text", "type": "text_general", "multiValued": false}]}""");
    post(
        collection + "/config",
        "application/json",
        """
        {"add-queryparser": {"name": "nearmiss", "class": "io.nearmiss.solr.NearMissQParserPlugin"},
         "add-requesthandler": [
           {"name": "/nearmiss", "class": "io.nearmiss.solr.NearMissHandler"},
           {"name": "/nearmiss-clusters", "class": "io.nearmiss.solr.ClustersHandler"}]}""");
    StringBuilder table = new StringBuilder(withWords ? "name,text\n" : "name\n");
    for (String value : values) {
      String cell = '"' + value.replace("\"", "\"\"") + '"';
      table.append(cell).append(withWords ? "," + cell : "").append('\n');
    }
    post(collection + "/update?rowid=id&optimize=true&maxSegments=1", "text/csv", table.toString());
  }

  String get(String path) throws IOException {
    return reply(open(path, TIME_OUT_MILLIS));
  }

  private void post(String path, String type, String body) throws IOException {
    // Loading a million values takes minutes.
    reply(send(open(path, NO_TIME_OUT), type, body));
  }

  /** Posts a request, reads and drops the whole reply, and returns its HTTP status. */
  int statusOf(String path, String type, String body) throws IOException {
    HttpURLConnection connection = send(open(path, TIME_OUT_MILLIS), type, body);
    int status = connection.getResponseCode();
    try (InputStream in =
        status < 400 ? connection.getInputStream() : connection.getErrorStream()) {
      if (in != null) {
        in.transferTo(OutputStream.nullOutputStream());
      }
    }
    return status;
  }

  private static HttpURLConnection send(HttpURLConnection connection, String type, String body)
      throws IOException {
    connection.setDoOutput(true);
    connection.setRequestProperty("Content-Type", type + "; charset=UTF-8");
    try (OutputStream out = connection.getOutputStream()) {
      out.write(body.getBytes(UTF_8));
    }
    return connection;
  }

  private HttpURLConnection open(String path, int timeOutMillis) throws IOException {
    URI uri = URI.create("http://127.0.0.1:" + port + "/solr/" + path);
    HttpURLConnection connection = (HttpURLConnection) uri.toURL().openConnection();
    connection.setReadTimeout(timeOutMillis);
    return connection;
  }

  private static String reply(HttpURLConnection connection) throws IOException {
    try (InputStream in = connection.getInputStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
