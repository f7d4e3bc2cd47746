package io.nearmiss.solr;

import io.nearmiss.closs.server.LocalShard;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.closs.server.ShardQuestion;
import io.nearmiss.closs.server.ShardResponder;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.lucene.index.ExitableDirectoryReader.ExitingReaderException;
import org.apache.lucene.search.Query;
import org.apache.solr.common.params.CommonParams;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.common.params.SolrParams;
import org.apache.solr.common.util.NamedList;
import org.apache.solr.handler.component.ShardHandler;
import org.apache.solr.handler.component.ShardRequest;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.request.SolrRequestInfo;
import org.apache.solr.response.SolrQueryResponse;
import org.apache.solr.search.CollapsingQParserPlugin.CollapsingPostFilter;
import org.apache.solr.search.QParser;
import org.apache.solr.search.SyntaxError;
import org.jspecify.annotations.Nullable;

/**
 * What one core replies to a {@link ShardQuestion}, and how both travel in Solr. The question is
 * sent among the request's own parameters, because its filters may refer to them.
 */
final class ShardReply {
  private static final String PREFIX = "nearmiss.ask.";
  private static final String QUESTION = "question";

  /** Repeats {@code fq}, which an invariant of the shard's handler would replace. */
  private static final String FILTER = "filter";

  private static final String ANSWER = "answer";
  private static final String HAS_FIELD = "hasField";
  private static final String HAS_WEIGHTS = "hasWeights";

  private final NamedList<?> body;

  private ShardReply(NamedList<?> body) {
    this.body = body;
  }

  /** The reply in a response, unless the core ran out of time. */
  static Optional<ShardReply> in(@Nullable NamedList<?> body) {
    return body == null || body.get(ANSWER) == null
        ? Optional.empty()
        : Optional.of(new ShardReply(body));
  }

  byte[] answer() {
    return (byte[]) body.get(ANSWER);
  }

  boolean hasField() {
    return (Boolean) body.get(HAS_FIELD);
  }

  boolean hasWeights() {
    return (Boolean) body.get(HAS_WEIGHTS);
  }

  /** The parameters that put a question to a core's {@link NearMissHandler}. */
  @SuppressWarnings("deprecation") // The shard handler still takes its path from qt.
  static ModifiableSolrParams request(
      SolrQueryRequest original, SearchedFields fields, List<String> filters, byte[] question) {
    ModifiableSolrParams params = new ModifiableSolrParams(original.getParams());
    params.getMap().keySet().removeIf(name -> name.startsWith(PREFIX));
    fields.asParameters().forEach(entry -> params.set(PREFIX + entry.getKey(), entry.getValue()));
    params.set(PREFIX + QUESTION, Base64.getUrlEncoder().encodeToString(question));
    params.set(CommonParams.FQ, filters.toArray(String[]::new));
    params.set(PREFIX + FILTER, filters.toArray(String[]::new));
    params.set(CommonParams.QT, NearMissHandler.PATH);
    ShardHandler.setShardAttributesToParams(params, ShardRequest.PURPOSE_PRIVATE);
    params.set(
        CommonParams.NOW,
        Long.toString(SolrRequestInfo.getRequestInfo().getNOW().toInstant().toEpochMilli()));
    return params;
  }

  /** Answers such a request. Any client can send one, so the fields are checked again. */
  static void write(SolrQueryRequest request, SolrQueryResponse response, RequestBudget budget)
      throws IOException, SyntaxError {
    RequestOptions asked = askedIn(request.getParams());
    if (!asked.has(QUESTION)) {
      throw new IllegalArgumentException(
          "another node does not speak this one's shard protocol: install the same release of"
              + " nearmiss on every node");
    }
    byte[] question = Base64.getUrlDecoder().decode(asked.all(QUESTION).get(0));
    SearchedFields fields = SearchedFields.ofPeer(asked, request);
    Set<String> filters = new LinkedHashSet<>(Parameters.all(request.getParams(), CommonParams.FQ));
    filters.addAll(asked.all(FILTER));
    try {
      LocalShard shard = fields.in(request, passing(filters, request), budget);
      response.add(ANSWER, ShardResponder.answer(question, shard, budget));
      response.add(HAS_FIELD, shard.hasField());
      response.add(HAS_WEIGHTS, shard.weights() != null);
    } catch (ExitingReaderException outOfTime) {
      response.setPartialResults(request);
    }
  }

  private static RequestOptions askedIn(SolrParams params) {
    ModifiableSolrParams asked = new ModifiableSolrParams();
    for (var entry : params) {
      if (entry.getKey().startsWith(PREFIX)) {
        asked.set(entry.getKey().substring(PREFIX.length()), entry.getValue());
      }
    }
    return Parameters.asOptions(asked);
  }

  /** The documents that pass all filters, or null if there is none. */
  private static @Nullable Query passing(Collection<String> filters, SolrQueryRequest request)
      throws IOException, SyntaxError {
    List<Query> parsed = parse(filters, request);
    // Collapsing picks among a query's hits, so it can only come after them.
    parsed.removeIf(filter -> filter instanceof CollapsingPostFilter);
    return parsed.isEmpty() ? null : request.getSearcher().getDocSet(parsed).makeQuery();
  }

  static List<Query> parse(Collection<String> filters, SolrQueryRequest request)
      throws SyntaxError {
    List<Query> parsed = new ArrayList<>();
    for (String filter : filters) {
      if (!filter.isBlank()) {
        QParser parser = QParser.getParser(filter, request);
        parser.setIsFilter(true);
        Query query = parser.getQuery();
        if (query != null) {
          parsed.add(query);
        }
      }
    }
    return parsed;
  }
}
