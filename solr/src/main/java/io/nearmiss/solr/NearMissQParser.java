package io.nearmiss.solr;

import io.nearmiss.closs.server.NeighborSearch;
import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.Neighbor;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.search.MatchNoDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrException.ErrorCode;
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
      Stream.of(TermField.PARAMETERS, NeighborSearch.OPTIONS, List.of(PRE_FILTER))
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
          boolean isText = options.has("match");
          if (localParams != null) {
            options.allowOnly(isText ? TextSearch.PARAMETERS : FOR_TERMS, SOLRS_OWN);
          }
          if (DeleteByQuery.isPossibleIn(req)) {
            return forDelete();
          }
          RequestLimits limits = RequestLimits.begin(settings.caps());
          return isText ? words(limits) : terms(limits);
        });
  }

  /** A range query with no limits, since one that throws would close the index's writer. */
  private Query forDelete() throws IOException, SyntaxError {
    for (String option : List.of("match", "nearest")) {
      if (options.has(option)) {
        throw DeleteByQuery.refusal(option);
      }
    }
    if (localParams != null) {
      DeleteByQuery.refuseLostReferences(stringIncludingLocalParams, req);
    }
    TermField field = TermField.of(options, req.getSchema(), settings);
    return range(field, search(field));
  }

  private Query words(RequestLimits limits) throws IOException {
    TextSearch search = new TextSearch(options, req, localParams == null);
    fields = search.fields();
    limits.budget().addClause(text, search.fieldsRead());
    Query query = search.query(text, settings.caps());
    long bytes = (long) ANALYSED_BYTES_PER_CHAR * text.length() * search.fieldsRead();
    return text.isEmpty() ? noText() : LimitedQuery.of(query, bytes, limits);
  }

  private Query terms(RequestLimits limits) throws IOException, SyntaxError {
    limits.budget().addClause(text, 1);
    TermField field = TermField.of(options, req.getSchema(), settings);
    fields = List.of(field.field().getName());
    NeighborSearch search = search(field);
    if (!search.isNearest() || search.text().isEmpty()) {
      long costs = options.all("costs").stream().mapToLong(String::length).sum();
      long bytes = 2L * text.length() + COSTS_BYTES_PER_CHAR * costs;
      return LimitedQuery.of(range(field, search), bytes, limits);
    }
    ResponseBuilder request = searchUnderWay();
    boolean isMainQuery =
        !isFilter()
            && recurseCount == 0
            && Objects.equals(stringIncludingLocalParams, request.getQueryString());
    boolean alsoFq = isMainQuery && !options.has(PRE_FILTER);
    List<Neighbor> nearest =
        new NearestTerms(field, search, options.all(PRE_FILTER), alsoFq).settle(request, limits);
    Query query = field.queryFor(name -> DIndexQuery.of(name, nearest));
    return LimitedQuery.of(query, NearestTerms.bytesOf(nearest), limits);
  }

  private NeighborSearch search(TermField field) throws IOException {
    RequestCaps caps = settings.caps();
    NeighborSearch search = new NeighborSearch(field.asTerm(caps.checkLength(text)), options, caps);
    if (!search.isNearest() && (options.has(PRE_FILTER) || options.has("weights"))) {
      throw new IllegalArgumentException("preFilter and weights apply only to nearest");
    }
    return search;
  }

  private static Query range(TermField field, NeighborSearch search) {
    return search.text().isEmpty()
        ? noText()
        : field.queryFor(name -> DIndexQuery.within(name, search.text(), search.tolerance()));
  }

  private static Query noText() {
    return new MatchNoDocsQuery("there is no text");
  }

  private ResponseBuilder searchUnderWay() {
    SolrRequestInfo info = SolrRequestInfo.getRequestInfo();
    ResponseBuilder request = info == null ? null : info.getResponseBuilder();
    if (request == null || !request.req.getCore().equals(req.getCore())) {
      throw new IllegalArgumentException(
          "nearest works only in a search of its own collection: give a radius instead");
    }
    return request;
  }

  /** Rewritten here, since the highlighter would rewrite it against one document alone. */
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
