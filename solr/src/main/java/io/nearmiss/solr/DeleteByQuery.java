package io.nearmiss.solr;

import java.util.List;
import org.apache.solr.common.cloud.DocCollection;
import org.apache.solr.common.params.ModifiableSolrParams;
import org.apache.solr.handler.ContentStreamHandlerBase;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.request.SolrRequestHandler;
import org.apache.solr.request.SolrRequestInfo;
import org.apache.solr.search.QueryParsing;
import org.apache.solr.search.SyntaxError;

/**
 * Which queries may delete. Each replica parses a delete for itself, and again when it replays its
 * log; Lucene then runs it on one segment at a time, and closes the writer if it throws. So a query
 * may delete only if its own text and each document alone decide whether that document matches.
 *
 * <p>Queries are refused while they are parsed, which reaches them inside any other query.
 */
final class DeleteByQuery {
  private DeleteByQuery() {}

  /** Whether a query may be for a delete: all are but those of a handler that only reads. */
  static boolean isPossibleIn(SolrQueryRequest request) {
    SolrRequestInfo info = SolrRequestInfo.getRequestInfo();
    if (info != null && info.getResponseBuilder() != null) {
      return false;
    }
    // The log's replay and the expiry of documents come through no handler.
    String path = request.getPath();
    SolrRequestHandler handler = path == null ? null : request.getCore().getRequestHandler(path);
    return handler == null || handler instanceof ContentStreamHandlerBase;
  }

  /** The refusal of an option that makes the hits depend on the rest of the index. */
  static IllegalArgumentException refusal(String option) {
    return new IllegalArgumentException(
        option
            + " works only in a search, since its hits depend on the rest of the collection: to"
            + " delete, give a radius instead, or search first and delete the hits by id");
  }

  /**
   * Refuses a query that takes something from the request's parameters, which Solr neither sends to
   * other cores nor logs. There {@code radius=$r} would silently become the default radius.
   *
   * @param written the query with its local parameters
   */
  static void refuseLostReferences(String written, SolrQueryRequest request) throws SyntaxError {
    ModifiableSolrParams resolved = new ModifiableSolrParams();
    ModifiableSolrParams unresolved = new ModifiableSolrParams();
    QueryParsing.parseLocalParams(written, 0, resolved, request.getParams());
    QueryParsing.parseLocalParams(written, 0, unresolved, null);
    for (String name : unresolved.getParameterNames()) {
      List<String> values = Parameters.all(resolved, name);
      boolean isReference = !values.equals(Parameters.all(unresolved, name));
      if (isReference && (values.isEmpty() || hasOtherCores(request))) {
        throw new IllegalArgumentException(
            "a delete cannot take %s from a $parameter, which Solr does not pass to other replicas:"
                    .formatted(name)
                + " write the value in the query");
      }
    }
  }

  private static boolean hasOtherCores(SolrQueryRequest request) {
    DocCollection collection = SolrShards.collectionOf(request);
    return collection != null
        && collection.getSlices().stream().mapToInt(shard -> shard.getReplicas().size()).sum() > 1;
  }
}
