package io.nearmiss.cli.solr;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.nearmiss.cli.remote.Connection;
import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.net.URL;
import java.net.URLEncoder;
import java.net.http.HttpResponse;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A collection that has the handlers of the Solr plugin. */
public final class SolrCollection {
  /** The environment variable for Basic authentication, as {@code user:password}. */
  public static final String LOGIN_VARIABLE = "NEARMISS_SOLR_LOGIN";

  private static final Pattern URL = Pattern.compile("(?i)https?://.*");

  private final String url;
  private final @Nullable String login;

  private final Connection connection;

  /**
   * A collection, alias or core.
   *
   * @param url such as {@code http://localhost:8983/solr/products}
   * @param login {@code user:password}, if Solr asks for one
   */
  public SolrCollection(String url, @Nullable String login) {
    Connection.refuseLoginIn(url, LOGIN_VARIABLE);
    this.url = url.replaceFirst("(/select)?/*$", "");
    this.login = login;
    URI parsed = URI.create(this.url);
    if (parsed.getHost() == null || parsed.getQuery() != null || parsed.getFragment() != null) {
      throw new IllegalArgumentException(
          url + " is not the URL of a collection, which looks like http://host:8983/solr/products");
    }
    connection =
        new Connection(this.url, Connection.basic(login), System.getenv(Connection.CA_VARIABLE));
  }

  /** Whether a SOURCE is a URL rather than a path. */
  public static boolean isUrl(String source) {
    return URL.matcher(source).matches();
  }

  /**
   * Pages through a field's live terms in all shards.
   *
   * @param stored whether whole stored values stand in for indexed terms
   * @param weights a field whose sums stand in for counts of documents
   * @param progress is told the number of terms so far
   */
  public Vocabulary vocabulary(
      String field, boolean stored, @Nullable String weights, LongConsumer progress)
      throws IOException {
    Map<String, String> form = new LinkedHashMap<>();
    form.put("action", "terms");
    form.put("f", field);
    form.put("stored", Boolean.toString(stored));
    if (weights != null) {
      form.put("weights", weights);
    }
    Vocabulary.Builder vocabulary = Vocabulary.builder();
    for (long read = 0; ; ) {
      SolrReply page = post("/nearmiss", "", "application/x-www-form-urlencoded", encode(form));
      if (page.terms == null) {
        throw notSolr();
      }
      page.terms.forEach(vocabulary::add);
      read += page.terms.size();
      progress.accept(read);
      if (page.nextAfter == null) {
        return vocabulary.build();
      }
      form.put("after", page.nextAfter);
    }
  }

  /**
   * Puts clusters in force for a field on every replica, in place of any earlier ones. For an alias
   * it does so in each of its collections.
   */
  public void publish(String field, Clusters clusters) throws IOException {
    StringWriter file = new StringWriter();
    ClusterFile.write(clusters, file);
    String parent = url.substring(0, url.lastIndexOf('/') + 1);
    for (String collection : publish(field, file.toString())) {
      SolrCollection member =
          new SolrCollection(parent + URLEncoder.encode(collection, UTF_8), login);
      if (!member.publish(field, file.toString()).isEmpty()) {
        throw new IllegalArgumentException(
            member.url + " is both a collection and an alias of others; nothing can publish to it");
      }
    }
  }

  /** Returns the collections to publish to instead, or none if Solr has published the file. */
  private List<String> publish(String field, String file) throws IOException {
    SolrReply reply =
        post("/nearmiss-clusters", "&" + encode(Map.of("f", field)), "text/plain", file);
    if (reply.version == null && reply.collections.isEmpty()) {
      throw notSolr();
    }
    return reply.collections;
  }

  private SolrReply post(String handler, String query, String type, String body)
      throws IOException {
    HttpResponse<byte[]> response =
        connection.post(handler + "?wt=json&indent=false" + query, type, body);
    SolrReply reply = SolrReply.parse(response.body());
    String cause = reply.error == null ? "status " + response.statusCode() : reply.error;
    switch (response.statusCode()) {
      case 200 -> {}
      case 400 -> {
        if (reply.collections.isEmpty()) {
          throw new IllegalArgumentException("Solr refused: " + cause);
        }
      }
      case 401, 403 ->
          throw new IllegalArgumentException(
              "%s needs a login that may use %s; set %s=user:password"
                  .formatted(url, handler, LOGIN_VARIABLE));
      case 404, 405 ->
          throw new IllegalArgumentException(
              "%s is no collection, or has no handler %s; docs/solr.md says how to add it"
                  .formatted(url, handler));
      default -> throw new IOException(url + " failed: " + cause);
    }
    if (reply.isPartial) {
      throw new IOException(
          url + " answered for only part of the collection; a shard is down or ran out of time");
    }
    return reply;
  }

  private IllegalArgumentException notSolr() {
    return new IllegalArgumentException(url + " does not answer as a collection with nearmiss");
  }

  private static String encode(Map<String, String> form) {
    return form.entrySet().stream()
        .map(entry -> entry.getKey() + "=" + URLEncoder.encode(entry.getValue(), UTF_8))
        .collect(joining("&"));
  }
}
