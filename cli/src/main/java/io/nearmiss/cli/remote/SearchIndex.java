package io.nearmiss.cli.remote;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.util.function.Function;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** An index, alias or data stream of OpenSearch or Elasticsearch. It needs no plugin. */
public final class SearchIndex {
  /** The environment variable for Basic authentication, as {@code user:password}. */
  public static final String LOGIN_VARIABLE = "NEARMISS_INDEX_LOGIN";

  /** The environment variable for an encoded API key. */
  public static final String KEY_VARIABLE = "NEARMISS_INDEX_API_KEY";

  /** A Solr collection has a path before its name. So has an index behind some proxies. */
  private static final Pattern URL = Pattern.compile("(?i)https?://[^/]+/([^/]+|.+/_search)/*");

  /** Under the servers' default {@code search.max_buckets}. */
  private static final int TERMS_PER_PAGE = 10_000;

  private final String url;
  private final Connection connection;

  /**
   * An index.
   *
   * @param url such as {@code https://localhost:9200/products}
   * @param environment gives the value of an environment variable, or null
   */
  public SearchIndex(String url, Function<String, @Nullable String> environment) {
    Connection.refuseLoginIn(url, LOGIN_VARIABLE);
    this.url = url.replaceFirst("(/_search)?/*$", "");
    URI parsed = URI.create(this.url);
    if (parsed.getHost() == null || parsed.getQuery() != null || parsed.getFragment() != null) {
      throw new IllegalArgumentException(
          url + " is not the URL of an index, which looks like https://host:9200/products");
    }
    String key = environment.apply(KEY_VARIABLE);
    String authorization =
        key == null ? Connection.basic(environment.apply(LOGIN_VARIABLE)) : "ApiKey " + key.strip();
    connection = new Connection(this.url, authorization, environment.apply(Connection.CA_VARIABLE));
  }

  /** Whether a SOURCE is the URL of an index. */
  public static boolean isUrl(String source) {
    return URL.matcher(source).matches();
  }

  /**
   * Pages through a keyword field's values in all shards, by a composite aggregation.
   *
   * @param weights a field whose sums stand in for counts of documents
   * @param progress is told the number of values so far
   */
  public Vocabulary vocabulary(String field, @Nullable String weights, LongConsumer progress)
      throws IOException {
    Vocabulary.Builder vocabulary = Vocabulary.builder();
    long read = 0;
    BucketPage page = search(request(field, weights, null));
    if (page.counts.isEmpty()) {
      throw new IllegalArgumentException(url + " has no values in a field \"" + field + "\"");
    }
    if (weights != null && !page.hasWeights) {
      throw new IllegalArgumentException(url + " has no numbers in a field \"" + weights + "\"");
    }
    while (!page.counts.isEmpty()) {
      page.counts.forEach(vocabulary::add);
      read += page.counts.size();
      progress.accept(read);
      if (page.after == null) {
        break;
      }
      page = search(request(field, weights, page.after));
    }
    return vocabulary.build();
  }

  private static String request(String field, @Nullable String weights, @Nullable String after) {
    String start = after == null ? "" : ",\"after\":{\"term\":%s}".formatted(quoted(after));
    String sum =
        weights == null
            ? ""
            : ",\"aggs\":{\"weight\":{\"sum\":{\"field\":%s,\"missing\":1}}}"
                .formatted(quoted(weights));
    String check =
        weights == null || after != null
            ? ""
            : ",\"weights\":{\"value_count\":{\"field\":%s}}".formatted(quoted(weights));
    return """
        {"size":0,"track_total_hits":false,"aggs":{"page":{"composite":{"size":%s,
        "sources":[{"term":{"terms":{"field":%s}}}]%s}%s}%s}}"""
        .formatted(TERMS_PER_PAGE, quoted(field), start, sum, check);
  }

  private static String quoted(String text) {
    return '"' + new String(JsonStringEncoder.getInstance().quoteAsString(text)) + '"';
  }

  private BucketPage search(String request) throws IOException {
    HttpResponse<byte[]> response =
        connection.post(
            "/_search?allow_partial_search_results=false&request_cache=false",
            "application/json",
            request);
    BucketPage page = BucketPage.parse(response.body());
    String cause = page.error == null ? "status " + response.statusCode() : page.error;
    switch (response.statusCode()) {
      case 200 -> {}
      case 400 -> throw new IllegalArgumentException(url + " refused: " + cause);
      case 401, 403 ->
          throw new IllegalArgumentException(
              "%s needs a login that may read it; set %s=user:password, or %s"
                  .formatted(url, LOGIN_VARIABLE, KEY_VARIABLE));
      case 404, 405 ->
          throw new IllegalArgumentException(
              url + " is no index (" + cause + "); for a Solr collection, end the URL in /select");
      default -> throw new IOException(url + " failed: " + cause);
    }
    if (!page.isWhole) {
      throw new IOException(
          url + " answered for only part of the index, or is not a search server");
    }
    return page;
  }
}
