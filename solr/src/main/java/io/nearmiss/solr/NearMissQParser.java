package io.nearmiss.solr;

import io.nearmiss.dindex.DIndexQuery;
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
  private static final String PRE_FILTER = "preFilter";
  private static final List<String> SOLRS_OWN =
      List.of("type", "v", "tag", "cache", "cost", "key", "ex");
  private static final List<String> FOR_TERMS =
      Stream.of(TermField.PARAMETERS, NeighborSearch.PARAMETERS, List.of(PRE_FILTER))
          .flatMap(List::stream)
          .toList();

  private final Caps caps;
  private final Options options;
  private List<String> fields = List.of();

  NearMissQParser(
      @Nullable String text,
      @Nullable SolrParams localParams,
      SolrParams params,
      SolrQueryRequest request,
      Caps caps) {
    super(text, localParams, params, request);
    this.caps = caps;
    // Only under defType=nearmiss: beside another parser, the request's parameters are not ours.
    options = new Options(localParams == null ? params : localParams);
  }

  @Override
  public Query parse() throws SyntaxError {
    try {
      String text = caps.checkLength(Objects.requireNonNullElse(qstr, ""));
      boolean isText = options.has("match");
      if (localParams != null) {
        options.allowOnly(isText ? TextSearch.PARAMETERS : FOR_TERMS, SOLRS_OWN);
      }
      return isText ? words(text) : terms(text);
    } catch (IllegalArgumentException wrong) {
      throw new SolrException(ErrorCode.BAD_REQUEST, wrong.getMessage(), wrong);
    } catch (IOException e) {
      throw new SolrException(ErrorCode.SERVER_ERROR, e);
    }
  }

  private Query words(String text) throws IOException {
    TextSearch search = new TextSearch(options, req, caps);
    fields = search.fields();
    Query query = search.query(text);
    return text.isEmpty() ? noText() : new LimitedQuery(query);
  }

  private static Query noText() {
    return new MatchNoDocsQuery("there is no text");
  }

  private Query terms(String text) throws IOException, SyntaxError {
    TermField field = TermField.of(options, req.getSchema(), caps);
    fields = List.of(field.field().getName());
    NeighborSearch search = new NeighborSearch(field, field.asTerm(text), options, caps);
    if (!search.isNearest() && (options.has(PRE_FILTER) || options.has("weights"))) {
      throw new IllegalArgumentException("preFilter and weights apply only to nearest");
    }
    if (search.text.isEmpty()) {
      return noText();
    }
    if (!search.isNearest()) {
      return field.runnable(DIndexQuery.within(field.name(), search.text, search.tolerance));
    }
    ResponseBuilder request = searchUnderWay();
    boolean isMainQuery =
        !isFilter()
            && recurseCount == 0
            && Objects.equals(stringIncludingLocalParams, request.getQueryString());
    boolean alsoFq = isMainQuery && !options.has(PRE_FILTER);
    return field.runnable(
        DIndexQuery.of(
            field.name(), NearestTerms.of(search, options.all(PRE_FILTER), alsoFq, request)));
  }

  /** In a delete by query, each replica would find other nearest terms and delete those too. */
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
  public Query getHighlightQuery() throws SyntaxError {
    try {
      return req.getSearcher().rewrite(getQuery());
    } catch (IOException e) {
      throw new SolrException(ErrorCode.SERVER_ERROR, e);
    }
  }

  @Override
  public String[] getDefaultHighlightFields() {
    return fields.toArray(String[]::new);
  }
}
