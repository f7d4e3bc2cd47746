package io.nearmiss.benchmarks.solr;

import io.nearmiss.benchmarks.http.LoopbackServer;
import java.io.IOException;
import java.util.List;

/** A SolrCloud node on this machine. */
record LocalSolr(LoopbackServer http) {
  LocalSolr(int port) {
    this(new LoopbackServer(port, "/solr/"));
  }

  boolean has(String collection) throws IOException {
    return http.get("admin/collections?action=LIST").contains('"' + collection + '"');
  }

  /**
   * Makes a collection with the plugin and its default settings. Each value is a document, which
   * has it whole in {@code name}, with side-cars.
   *
   * @param withWords whether the documents also have the values' words, in {@code text}
   * @param format the postings format of {@code name}
   */
  void load(String collection, int shards, List<String> values, boolean withWords, String format)
      throws IOException {
    http.get("admin/collections?action=CREATE&name=" + collection + "&numShards=" + shards);
    http.post(
        collection + "/schema",
        "application/json",
        """
        {"add-field-type": {"name": "spelled", "class": "solr.StrField", "postingsFormat": "%s"},
         "add-field": [{"name": "name", "type": "spelled"},
                       {"name": "text", "type": "text_general", "multiValued": false}]}"""
            .formatted(format));
    http.post(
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
    http.post(
        collection + "/update?rowid=id&optimize=true&maxSegments=1", "text/csv", table.toString());
  }
}
