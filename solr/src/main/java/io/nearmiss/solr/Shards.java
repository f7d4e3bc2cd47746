package io.nearmiss.solr;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.index.ExitableDirectoryReader.ExitingReaderException;
import org.apache.lucene.search.Query;
import org.apache.solr.cloud.CloudDescriptor;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrException.ErrorCode;
import org.apache.solr.common.cloud.ClusterState;
import org.apache.solr.common.params.CommonParams;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.common.params.SolrParams;
import org.apache.solr.common.util.NamedList;
import org.apache.solr.handler.component.HttpShardHandler;
import org.apache.solr.handler.component.ResponseBuilder;
import org.apache.solr.handler.component.ShardHandler;
import org.apache.solr.handler.component.ShardRequest;
import org.apache.solr.handler.component.ShardResponse;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.request.SolrRequestInfo;
import org.apache.solr.response.SolrQueryResponse;
import org.apache.solr.search.QParser;
import org.apache.solr.search.QueryLimits;
import org.apache.solr.search.SyntaxError;
import org.jspecify.annotations.Nullable;

/**
 * Puts a question to the shards that a request covers, through Solr's own shard handler, which
 * picks replicas, fails over and authenticates. A request for one core is answered in place.
 */
final class Shards {
  /** A question travels among the request's own parameters, to which its filters may refer. */
  private static final String PREFIX = "nearmiss.ask.";

  /** Repeats {@code fq}, which an invariant of the shard's handler would replace. */
  private static final String FILTER = "filter";

  private static final String ANSWER = "answer";

  private final ResponseBuilder search;
  private final List<String> filters;
  private final List<Query> parsedFilters;

  /**
   * The shards of a search.
   *
   * @param filters what a document must match to count, written as for {@code fq}
   */
  Shards(ResponseBuilder search, List<String> filters) throws SyntaxError {
    this.search = search;
    this.filters = filters;
    // Also when others will run them: a nearest query among them is settled by parsing it here.
    parsedFilters = parse(filters, search.req);
  }

  private static List<Query> parse(List<String> filters, SolrQueryRequest request)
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

  /** Solr lists no shards when the core that took the request is the only one. */
  private boolean areElsewhere() {
    return search.shards != null;
  }

  int count() {
    return areElsewhere() ? search.shards.length : 1;
  }

  /** False if the request is for only some shards of a SolrCloud collection. */
  boolean areAll() {
    CloudDescriptor cloud = search.req.getCore().getCoreDescriptor().getCloudDescriptor();
    if (cloud == null) {
      return true;
    }
    ClusterState state = search.req.getCoreContainer().getZkController().getClusterState();
    return count() >= state.getCollection(cloud.getCollectionName()).getActiveSlices().size();
  }

  SolrQueryRequest request() {
    return search.req;
  }

  /** Each shard's answer. If one is missing, the response is marked as partial. */
  List<List<List<?>>> ask(SolrParams question) throws IOException {
    List<@Nullable List<List<?>>> answers = new ArrayList<>();
    if (!QueryLimits.getCurrentLimits().shouldExit()) {
      if (areElsewhere()) {
        send(question).forEach(response -> answers.add(answerIn(response)));
      } else {
        answers.add(answerHere(question));
      }
    }
    List<List<List<?>>> given = new ArrayList<>();
    for (List<List<?>> answer : answers) {
      if (answer != null) {
        given.add(answer);
      }
    }
    if (given.size() < count()) {
      search.rsp.setPartialResults(search.req);
    }
    return given;
  }

  private @Nullable List<List<?>> answerHere(SolrParams question) throws IOException {
    try {
      return ShardAnswers.answer(search.req, new Options(question), parsedFilters);
    } catch (ExitingReaderException outOfTime) {
      return null;
    }
  }

  private List<ShardResponse> send(SolrParams question) {
    // Solr takes a replica that answers 404 for dead.
    if (!(search.req.getCore().getRequestHandler(NearMissHandler.PATH)
        instanceof NearMissHandler)) {
      throw new IllegalArgumentException(
          "asking several shards needs a request handler %s of class %s: add it to the config"
              .formatted(NearMissHandler.PATH, NearMissHandler.class.getName()));
    }
    ShardRequest request = new ShardRequest();
    request.purpose = ShardRequest.PURPOSE_PRIVATE;
    request.shards = search.shards;
    request.actualShards = search.shards;
    request.params = forShards(question);
    ShardHandler handler = search.req.getCoreContainer().getShardHandlerFactory().getShardHandler();
    for (String shard : search.shards) {
      handler.submit(request, shard, new ModifiableSolrParams(request.params));
    }
    boolean tolerant = HttpShardHandler.getShardsTolerantAsBool(search.req);
    if (tolerant) {
      handler.takeCompletedIncludingErrors();
    } else {
      handler.takeCompletedOrError();
    }
    for (ShardResponse response : request.responses) {
      Throwable failure = response.getException();
      if (failure != null && (!tolerant || isRefusal(failure))) {
        throw failure instanceof SolrException known
            ? known
            : new SolrException(ErrorCode.SERVER_ERROR, failure);
      }
    }
    return request.responses;
  }

  private static boolean isRefusal(Throwable failure) {
    return failure instanceof SolrException known && known.code() == ErrorCode.BAD_REQUEST.code;
  }

  @SuppressWarnings("deprecation") // The shard handler still takes its path from qt.
  private ModifiableSolrParams forShards(SolrParams question) {
    ModifiableSolrParams params = new ModifiableSolrParams(search.req.getParams());
    params.getMap().keySet().removeIf(name -> name.startsWith(PREFIX));
    question.forEach(entry -> params.set(PREFIX + entry.getKey(), entry.getValue()));
    params.set(CommonParams.FQ, filters.toArray(String[]::new));
    params.set(PREFIX + FILTER, filters.toArray(String[]::new));
    params.set(CommonParams.QT, NearMissHandler.PATH);
    ShardHandler.setShardAttributesToParams(params, ShardRequest.PURPOSE_PRIVATE);
    params.set(
        CommonParams.NOW,
        Long.toString(SolrRequestInfo.getRequestInfo().getNOW().toInstant().toEpochMilli()));
    return params;
  }

  @SuppressWarnings("unchecked")
  private static @Nullable List<List<?>> answerIn(ShardResponse response) {
    NamedList<Object> body = response.getSolrResponse().getResponse();
    return body == null ? null : (List<List<?>>) body.get(ANSWER);
  }

  /** The other end of {@link #ask}: answers the question that a request from a peer carries. */
  static void reply(SolrQueryRequest request, SolrQueryResponse response)
      throws IOException, SyntaxError {
    ModifiableSolrParams question = new ModifiableSolrParams();
    for (var entry : request.getParams()) {
      if (entry.getKey().startsWith(PREFIX)) {
        question.set(entry.getKey().substring(PREFIX.length()), entry.getValue());
      }
    }
    Options params = new Options(request.getParams());
    List<String> written =
        Stream.of(CommonParams.FQ, PREFIX + FILTER)
            .flatMap(name -> params.all(name).stream())
            .distinct()
            .toList();
    List<Query> filters = parse(written, request);
    try {
      response.add(ANSWER, ShardAnswers.answer(request, new Options(question), filters));
    } catch (ExitingReaderException outOfTime) {
      response.setPartialResults(request);
    }
  }
}
