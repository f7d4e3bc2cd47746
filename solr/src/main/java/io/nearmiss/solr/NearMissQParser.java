package io.nearmiss.solr;

import io.nearmiss.closs.server.NeighborSearch;
import io.nearmiss.closs.server.RecordSearch;
import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.closs.server.TwoPhaseSearch;
import io.nearmiss.dindex.text.TextQuery;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrException.ErrorCode;
import org.apache.solr.common.params.ShardParams;
import org.apache.solr.common.params.SolrParams;
import org.apache.solr.handler.component.ResponseBuilder;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.request.SolrRequestInfo;
import org.apache.solr.search.QParser;
import org.apache.solr.search.SyntaxError;
import org.jspecify.annotations.Nullable;

/** Makes one query. Only its parameters are read as syntax, never its text. */
final class NearMissQParser extends QParser {
  static final String PRE_FILTER = "preFilter";

  private static final List<String> SOLRS_OWN =
      List.of("type", "v", "tag", "cache", "cost", "key", "ex");
  private static final List<String> FOR_TERMS =
      Stream.of(SearchedFields.PARAMETERS, NeighborSearch.OPTIONS, List.of(PRE_FILTER))
          .flatMap(List::stream)
          .toList();

  /** The heap of a text's tokens, at worst one for every second character. */
  private static final int ANALYSED_BYTES_PER_CHAR = 64;

  /** The heap of a query's parsed costs, for each character of their text. */
  private static final int COSTS_BYTES_PER_CHAR = 8;

  private final ParserSettings settings;
  private final RequestOptions options;
  private final String text;
  private List<String> fields = List.of();

  NearMissQParser(
      @Nullable String text,
      @Nullable SolrParams localParams,
      SolrParams params,
      SolrQueryRequest request,
      ParserSettings settings) {
    super(text, localParams, params, request);
    this.settings = settings;
    this.text = Objects.requireNonNullElse(text, "");
    // Only under defType=nearmiss: beside another parser, the request's parameters are not ours.
    options = Parameters.asOptions(localParams == null ? params : localParams);
  }

  @Override
  public Query parse() {
    return unchecked(
        () -> {
          if (DeleteByQuery.isPossibleIn(req)) {
            return forDelete();
          }
          RequestLimits limits = RequestLimits.begin(settings.caps());
          if (options.has("match")) {
            return words(limits);
          }
          return options.has("best") ? records(limits) : terms(limits);
        });
  }

  private void allowOnly(List<String> applicable) {
    if (localParams != null) {
      options.allowOnly(applicable, SOLRS_OWN);
    }
  }

  /** A range query with no limits, since one that throws would close the index's writer. */
  private Query forDelete() throws IOException, SyntaxError {
    for (String option : List.of("match", "nearest", "best")) {
      if (options.has(option)) {
        throw DeleteByQuery.refusal(option);
      }
    }
    if (localParams != null) {
      DeleteByQuery.refuseLostReferences(stringIncludingLocalParams, req);
    }
    allowOnly(FOR_TERMS);
    SearchedFields field = SearchedFields.ofTerms(options, req);
    return range(field, neighborSearch(field));
  }

  private Query words(RequestLimits limits) throws IOException, SyntaxError {
    allowOnly(TextSearch.PARAMETERS);
    TextSearch search = new TextSearch(options, req, localParams == null);
    fields = search.fields();
    Query query = search.counted(text, limits.budget());
    long bytes = (long) ANALYSED_BYTES_PER_CHAR * text.length() * search.fieldsRead();
    if (text.isEmpty()) {
      return new MatchNoDocsQuery("there is no text");
    }
    ResponseBuilder request = searchOfThisCore();
    if (request != null
        && isOneOfSeveralShards(request)
        && query instanceof TextQuery own
        && own.dependsOnOtherDocuments()) {
      TwoPhaseSearch overShards = search.overShards(own);
      byte[] words =
          new Winners(overShards, SearchedFields.ofText(fields, req), List.of(), false)
              .find(request, limits);
      // Without them, as in a facet's query, each shard goes by its own words.
      if (words != null) {
        bytes += (long) TwoPhaseSearch.HEAP_PER_BYTE * words.length;
        query = overShards.queryFor(words, fields);
      }
    }
    return LimitedQuery.of(query, bytes, req, limits);
  }

  private static boolean isOneOfSeveralShards(ResponseBuilder request) {
    return request.req.getParams().getBool(ShardParams.IS_SHARD, false)
        || (request.shards != null
            && request.shards.length > 1
            && SolrShards.handlerOf(request.req) != null);
  }

  private Query records(RequestLimits limits) throws IOException, SyntaxError {
    RecordSearch search = RecordParameters.read(text, options, limits.budget());
    allowOnly(Stream.concat(RecordParameters.of(search).stream(), Stream.of(PRE_FILTER)).toList());
    fields = search.fields();
    return ofWinners(search, SearchedFields.ofRecord(fields, req), limits);
  }

  private Query terms(RequestLimits limits) throws IOException, SyntaxError {
    allowOnly(FOR_TERMS);
    limits.budget().addClause(text, 1);
    SearchedFields field = SearchedFields.ofTerms(options, req);
    fields = field.names();
    NeighborSearch search = neighborSearch(field);
    if (search.isNearest() && !search.text().isEmpty()) {
      return ofWinners(search, field, limits);
    }
    long costs = options.all("costs").stream().mapToLong(String::length).sum();
    long bytes = 2L * text.length() + COSTS_BYTES_PER_CHAR * costs;
    return LimitedQuery.of(range(field, search), bytes, req, limits);
  }

  private Query ofWinners(TwoPhaseSearch search, SearchedFields searched, RequestLimits limits)
      throws IOException, SyntaxError {
    ResponseBuilder request = searchOfThisCore();
    if (request == null) {
      throw new IllegalArgumentException(
          "nearest and best work only in a search of their own collection: give a radius instead");
    }
    boolean isMainQuery =
        !isFilter()
            && recurseCount == 0
            && Objects.equals(stringIncludingLocalParams, request.getQueryString());
    boolean alsoFq = isMainQuery && !options.has(PRE_FILTER);
    byte[] winners =
        new Winners(search, searched, options.all(PRE_FILTER), alsoFq).find(request, limits);
    if (winners == null) {
      throw new IllegalArgumentException(
          "the collection's nearest or best values cannot be chosen here: use nearest and best in"
              + " q, fq or hl.q, and not among its own filters, with one release of nearmiss on all"
              + " nodes");
    }
    Query query = searched.runnable(search.queryFor(winners, searched.namesInReader()));
    return LimitedQuery.of(
        query, (long) TwoPhaseSearch.HEAP_PER_BYTE * winners.length, req, limits);
  }

  private NeighborSearch neighborSearch(SearchedFields field) throws IOException {
    RequestCaps caps = settings.caps();
    String term = field.first().asTerm(caps.checkLength(text));
    NeighborSearch search = new NeighborSearch(term, options, caps);
    if (!search.isNearest() && (options.has(PRE_FILTER) || options.has("weights"))) {
      throw new IllegalArgumentException("preFilter and weights apply only to nearest");
    }
    return search;
  }

  private static Query range(SearchedFields field, NeighborSearch search) {
    return field.runnable(search.rangeQuery(field.first().nameInReader()));
  }

  /** Null in a join from another core, and in a handler that runs no search components. */
  private @Nullable ResponseBuilder searchOfThisCore() {
    return SolrRequestInfo.getReqInfo()
        .map(SolrRequestInfo::getResponseBuilder)
        .filter(request -> request.req.getCore().equals(req.getCore()))
        .orElse(null);
  }

  /** Rewritten, so that the highlighter sees the terms that the search found. */
  @Override
  public Query getHighlightQuery() {
    return unchecked(() -> req.getSearcher().rewrite(getQuery()));
  }

  private static Query unchecked(Refusals.Refusable<Query> work) {
    try {
      return Refusals.withStatus(work);
    } catch (IOException e) {
      throw new SolrException(ErrorCode.SERVER_ERROR, e);
    }
  }

  @Override
  public String[] getDefaultHighlightFields() {
    return fields.toArray(String[]::new);
  }
}
