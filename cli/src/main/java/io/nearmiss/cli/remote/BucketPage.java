package io.nearmiss.cli.remote;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of a response to {@link SearchIndex} that matter. */
final class BucketPage {
  private static final JsonFactory JSON = new JsonFactory();
  private static final String BUCKETS = "/aggregations/page/buckets/";

  final Map<String, Long> counts = new LinkedHashMap<>();
  @Nullable String after;
  @Nullable String error;
  boolean hasWeights;
  boolean isWhole;

  private String term = "";

  private BucketPage() {}

  /** Reads a response. One that is not whole JSON, such as a proxy's page, has no parts at all. */
  static BucketPage parse(byte[] body) throws IOException {
    BucketPage page = new BucketPage();
    try (JsonParser json = JSON.createParser(body)) {
      for (JsonToken token; (token = json.nextToken()) != null; ) {
        if (token.isScalarValue()) {
          page.read(json.getParsingContext().pathAsPointer().toString(), json);
        }
      }
      return page;
    } catch (JsonProcessingException notJson) {
      return new BucketPage();
    }
  }

  private void read(String path, JsonParser json) throws IOException {
    switch (path.startsWith(BUCKETS)
        ? path.substring(path.indexOf('/', BUCKETS.length()) + 1)
        : path) {
      case "/timed_out" -> isWhole = !json.getValueAsBoolean();
      case "/_shards/failed" -> isWhole &= json.getValueAsInt() == 0;
      case "/error/root_cause/0/reason" -> error = json.getText();
      case "/aggregations/page/after_key/term" -> after = json.getText();
      case "/aggregations/weights/value" -> hasWeights = json.getValueAsLong() > 0;
      case "key/term" -> term = json.getText();
      case "doc_count" -> counts.putIfAbsent(term, json.getValueAsLong());
      case "weight/value" -> counts.put(term, Math.round(json.getValueAsDouble()));
      default -> {}
    }
  }
}
