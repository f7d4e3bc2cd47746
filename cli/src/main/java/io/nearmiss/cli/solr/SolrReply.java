package io.nearmiss.cli.solr;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The parts of Solr's JSON that matter here. Each is null if the reply lacks it. */
final class SolrReply {
  private static final JsonFactory JSON = new JsonFactory();

  @Nullable Map<String, Long> terms;
  @Nullable String nextAfter;
  @Nullable String version;
  @Nullable String error;
  boolean isPartial;

  /** The collections behind an alias, if each has to be published to by its own name. */
  final List<String> collections = new ArrayList<>();

  private SolrReply() {}

  /** Reads a reply. One that is not whole JSON, such as a proxy's page, has no parts at all. */
  static SolrReply parse(byte[] body) throws IOException {
    SolrReply reply = new SolrReply();
    try (JsonParser json = JSON.createParser(body)) {
      for (JsonToken token; (token = json.nextToken()) != null; ) {
        if (token == JsonToken.FIELD_NAME) {
          reply.read(json.getParsingContext().pathAsPointer().toString(), json);
        }
      }
      return reply;
    } catch (JsonProcessingException notJson) {
      return new SolrReply();
    }
  }

  private void read(String path, JsonParser json) throws IOException {
    switch (path) {
      case "/responseHeader/partialResults" -> isPartial = true;
      case "/error/msg" -> error = json.nextTextValue();
      case "/nextAfter" -> nextAfter = json.nextTextValue();
      case "/version" -> version = json.nextTextValue();
      case "/termCounts" -> terms = json.nextToken() == JsonToken.START_ARRAY ? counts(json) : null;
      case "/collections" -> readCollections(json);
      default -> {}
    }
  }

  private void readCollections(JsonParser json) throws IOException {
    json.nextToken();
    for (String name; (name = json.nextTextValue()) != null; ) {
      collections.add(name);
    }
  }

  private static Map<String, Long> counts(JsonParser json) throws IOException {
    Map<String, Long> counts = new LinkedHashMap<>();
    for (String term; (term = json.nextTextValue()) != null; ) {
      json.nextToken();
      counts.put(term, json.getLongValue());
    }
    return counts;
  }
}
