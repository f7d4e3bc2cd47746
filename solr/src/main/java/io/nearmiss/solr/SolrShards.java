package io.nearmiss.solr;

import io.nearmiss.closs.server.Shards;
import java.io.IOException;
import java.security.Principal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.solr.cloud.CloudDescriptor;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrException.ErrorCode;
import org.apache.solr.common.cloud.DocCollection;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.common.params.SolrParams;
import org.apache.solr.common.util.SimpleOrderedMap;
import org.apache.solr.handler.component.HttpShardHandler;
import org.apache.solr.handler.component.ResponseBuilder;
import org.apache.solr.handler.component.ShardHandler;
import org.apache.solr.handler.component.ShardRequest;
import org.apache.solr.handler.component.ShardResponse;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.request.SolrQueryRequestBase;
import org.apache.solr.request.SolrRequestHandler;
import org.apache.solr.request.SolrRequestInfo;
import org.apache.solr.response.SolrQueryResponse;
import org.apache.solr.search.QueryLimits;
import org.apache.solr.search.SolrIndexSearcher;
import org.apache.solr.search.SyntaxError;
import org.jspecify.annotations.Nullable;

/**
 * Puts a question about some fields to the shards that a request covers. Solr's own shard handler
 * picks replicas, fails over and authenticates, and {@link ShardReply} is the other end.
 *
 * <p>Every question passes through the {@link NearMissHandler}, even on a single core, so that the
 * filters which the operator gave that handler always apply.
 */
final class SolrShards implements Shards {
  private final ResponseBuilder search;
  private final SearchedFields fields;
  private final List<String> filters;
  private final RequestLimits limits;

  /**
   * The shards of a search.
   *
   * @param filters what a document must match to count, written as for {@code fq}
   */
  SolrShards(
      ResponseBuilder search, SearchedFields fields, List<String> filters, RequestLimits limits)
      throws SyntaxError {
    this.search = search;
    this.fields = fields;
    this.filters = filters;
    this.limits = limits;
    // A query among them picks its winners as it is parsed here, before any shard meets it.
    ShardReply.parse(filters, search.req);
  }

  /** The request's SolrCloud collection, which a coordinator node's core does not belong to. */
  @SuppressWarnings("deprecation") // Only the request knows it on a coordinator node.
  static @Nullable DocCollection collectionOf(SolrQueryRequest request) {
    CloudDescriptor cloud = request.getCloudDescriptor();
    return cloud == null
        ? null
        : request
            .getCoreContainer()
            .getZkController()
            .getClusterState()
            .getCollection(cloud.getCollectionName());
  }

  /** Solr lists no shards when the core that took the request is the only one. */
  private boolean areElsewhere() {
    return search.shards != null;
  }

  @Override
  public int count() {
    return areElsewhere() ? search.shards.length : 1;
  }

  @Override
  public List<byte[]> ask(byte[] question) throws IOException {
    return replies(question).stream().map(ShardReply::answer).toList();
  }

  /** These shards, but refusing a field that none has: a dynamic one passes the schema mistyped. */
  Shards requiringTheField() {
    return new Shards() {
      @Override
      public int count() {
        return SolrShards.this.count();
      }

      @Override
      public List<byte[]> ask(byte[] question) throws IOException {
        List<ShardReply> replies = replies(question);
        if (replies.size() == count() && replies.stream().noneMatch(ShardReply::hasField)) {
          throw inNoDocument(fields.names().get(0));
        }
        return replies.stream().map(ShardReply::answer).toList();
      }
    };
  }

  private List<ShardReply> replies(byte[] question) throws IOException {
    List<ShardReply> replies = List.of();
    if (!QueryLimits.getCurrentLimits().shouldExit()) {
      ModifiableSolrParams params = ShardReply.request(search.req, fields, filters, question);
      replies = areElsewhere() ? askOtherCores(params) : askThisCore(params);
    }
    if (replies.size() < count()) {
      search.rsp.setPartialResults(search.req);
    } else {
      requireWeights(replies);
    }
    return replies;
  }

  /**
   * With a mistyped dynamic field for weights, every document would weigh 1. Some shards may
   * rightly lack the field, so only all of them together can tell.
   */
  private void requireWeights(List<ShardReply> replies) {
    String weights = fields.weights();
    if (weights != null
        && search.req.getSchema().isDynamicField(weights)
        && replies.stream().anyMatch(ShardReply::hasField)
        && replies.stream().noneMatch(ShardReply::hasWeights)) {
      DocCollection collection = collectionOf(search.req);
      if (collection == null || count() >= collection.getActiveSlices().size()) {
        throw inNoDocument(weights);
      }
    }
  }

  private static IllegalArgumentException inNoDocument(String name) {
    return new IllegalArgumentException("no document has a field \"" + name + "\": check its name");
  }

  static @Nullable SolrRequestHandler handlerOf(SolrQueryRequest request) {
    SolrRequestHandler handler = request.getCore().getRequestHandler(NearMissHandler.PATH);
    return handler instanceof NearMissHandler ? handler : null;
  }

  private List<ShardReply> askThisCore(SolrParams params) throws IOException {
    SolrQueryResponse response = new SolrQueryResponse();
    response.addResponseHeader(new SimpleOrderedMap<>());
    SolrQueryRequest request = new SameSearcherRequest(search.req, params);
    limits.applyTo(request);
    SolrRequestInfo.setRequestInfo(new SolrRequestInfo(request, response));
    try {
      // A single core needs no handler in its config.
      SolrRequestHandler handler = handlerOf(search.req);
      if (handler == null) {
        NearMissHandler.respond(request, response);
      } else {
        handler.handleRequest(request, response);
      }
    } finally {
      SolrRequestInfo.clearRequestInfo();
    }
    if (response.getException() != null) {
      throw asSolrException(response.getException());
    }
    return ShardReply.in(response.getValues()).stream().toList();
  }

  /** A request of the same user that sees the same documents as another, and needs no closing. */
  private static final class SameSearcherRequest extends SolrQueryRequestBase {
    private final SolrQueryRequest original;

    SameSearcherRequest(SolrQueryRequest original, SolrParams params) {
      super(original.getCore(), params);
      this.original = original;
    }

    @Override
    public SolrIndexSearcher getSearcher() {
      return original.getSearcher();
    }

    @Override
    public @Nullable Principal getUserPrincipal() {
      return original.getUserPrincipal();
    }
  }

  private List<ShardReply> askOtherCores(ModifiableSolrParams params) {
    // Solr takes a replica that answers 404 for dead.
    if (handlerOf(search.req) == null) {
      throw new IllegalArgumentException(
          "asking several shards needs a request handler %s of class %s: add it to the config"
              .formatted(NearMissHandler.PATH, NearMissHandler.class.getName()));
    }
    ShardHandler client = search.req.getCoreContainer().getShardHandlerFactory().getShardHandler();
    // One request for each shard, so that each answer is counted against the heap as it arrives.
    for (String shard : search.shards) {
      ShardRequest request = new ShardRequest();
      request.purpose = ShardRequest.PURPOSE_PRIVATE;
      request.shards = new String[] {shard};
      request.actualShards = request.shards;
      request.params = params;
      client.submit(request, shard, new ModifiableSolrParams(params));
    }
    try {
      return collect(client);
    } finally {
      client.cancelAll();
    }
  }

  private List<ShardReply> collect(ShardHandler client) {
    boolean isTolerant = HttpShardHandler.getShardsTolerantAsBool(search.req);
    List<ShardReply> replies = new ArrayList<>();
    for (ShardResponse response; (response = client.takeCompletedIncludingErrors()) != null; ) {
      Throwable failure = response.getException();
      if (failure == null) {
        Optional<ShardReply> reply = ShardReply.in(response.getSolrResponse().getResponse());
        reply.ifPresent(given -> limits.budget().hold(given.answer().length));
        reply.ifPresent(replies::add);
      } else if (!isTolerant || Refusals.isBadRequest(failure)) {
        throw asSolrException(failure);
      }
    }
    return replies;
  }

  private static SolrException asSolrException(Throwable failure) {
    return failure instanceof SolrException known
        ? known
        : new SolrException(ErrorCode.SERVER_ERROR, failure);
  }
}
