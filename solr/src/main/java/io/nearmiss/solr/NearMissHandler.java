package io.nearmiss.solr;

import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Suggester;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrException.ErrorCode;
import org.apache.solr.common.params.CommonParams;
import org.apache.solr.common.params.ShardParams;
import org.apache.solr.common.params.SolrParams;
import org.apache.solr.common.util.NamedList;
import org.apache.solr.core.SolrCore;
import org.apache.solr.handler.RequestHandlerBase;
import org.apache.solr.handler.component.ResponseBuilder;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.request.SolrRequestInfo;
import org.apache.solr.response.SolrQueryResponse;
import org.apache.solr.search.SyntaxError;
import org.apache.solr.security.AuthorizationContext;
import org.apache.solr.util.plugin.SolrCoreAware;

/**
 * Answers with terms, not documents, and as one index of the whole collection would.
 *
 * <pre>
 * /nearmiss?f=name&amp;q=text&amp;nearest=6
 * /nearmiss?f=name&amp;q=word&amp;action=suggest
 * /nearmiss?f=name&amp;q=some words&amp;action=didYouMean
 * /nearmiss?f=name&amp;action=terms&amp;after=term
 * </pre>
 *
 * <p>Its setting {@code warm} lists the fields to prepare before a new searcher takes queries.
 */
public final class NearMissHandler extends RequestHandlerBase implements SolrCoreAware {
  /** The path to register it under, at which other nodes ask it. */
  static final String PATH = "/nearmiss";

  private static final Analyzer WHOLE_TEXT = new KeywordAnalyzer();
  private static final int SUGGESTIONS = 5;
  private static final int TERMS_PER_PAGE = 50_000;
  private static final List<String> SHARED = List.of("action", "f", "stored", "weights", "fq");
  private static final Map<String, List<String>> OF_ACTION =
      Map.of(
          "neighbors", NeighborSearch.PARAMETERS,
          "suggest", List.of("rows"),
          "didYouMean", List.of(),
          "terms", List.of("rows", "after"));
  private static final List<String> KNOWN =
      Stream.of(
              SHARED,
              NeighborSearch.PARAMETERS,
              TextSearch.PARAMETERS,
              List.of("rows", "after", "preFilter"))
          .flatMap(List::stream)
          .toList();

  private List<String> warmed = List.of();

  /** For Solr, which then calls {@link #init}. */
  public NearMissHandler() {}

  @Override
  public void init(NamedList<?> settings) {
    super.init(settings);
    // Else Solr would replace ${name} in a user's text.
    defaults = SolrParams.wrapDefaults(defaults, SolrParams.of("expandMacros", "false"));
    warmed = new Options(settings.toSolrParams()).names("warm");
  }

  @Override
  public void inform(SolrCore core) {
    if (!warmed.isEmpty()) {
      Warmer warmer = new Warmer(core, warmed);
      core.registerFirstSearcherListener(warmer);
      core.registerNewSearcherListener(warmer);
    }
  }

  @Override
  public void handleRequestBody(SolrQueryRequest request, SolrQueryResponse response)
      throws IOException {
    ResponseBuilder search = new ResponseBuilder(request, response, List.of());
    SolrRequestInfo.getRequestInfo().setResponseBuilder(search);
    Options options = new Options(request.getParams());
    try {
      if (options.flag(ShardParams.IS_SHARD, false)) {
        Shards.reply(request, response);
        return;
      }
      pickShards(search, options);
      Map<String, Object> result = answer(search, options);
      if (SolrQueryResponse.haveCompleteResults(response.getResponseHeader())
          || SolrQueryRequest.allowPartialResults(request.getParams())) {
        result.forEach(response::add);
      }
    } catch (IllegalArgumentException | SyntaxError wrong) {
      throw new SolrException(ErrorCode.BAD_REQUEST, wrong.getMessage(), wrong);
    }
  }

  private static void pickShards(ResponseBuilder search, Options options) {
    var node = search.req.getCoreContainer();
    boolean hasShards = node.isZooKeeperAware() || options.has(ShardParams.SHARDS);
    if (options.flag(CommonParams.DISTRIB, hasShards)) {
      node.getShardHandlerFactory().getShardHandler().prepDistributed(search);
    }
  }

  private static Map<String, Object> answer(ResponseBuilder search, Options options)
      throws IOException, SyntaxError {
    Caps caps = Caps.of(search.req.getCore());
    String action = Objects.requireNonNullElse(options.get("action"), "neighbors");
    List<String> own = OF_ACTION.get(action);
    if (own == null) {
      throw options.wrong("action", "neighbors, suggest, didYouMean or terms");
    }
    // Not the handler's defaults, which serve every action.
    new Options(search.req.getOriginalParams())
        .refuseMistakes(KNOWN, Stream.of(SHARED, own).flatMap(List::stream).toList());
    TermField field = TermField.of(options, search.req.getSchema(), caps);
    CollectionTerms terms =
        new CollectionTerms(new Shards(search, options.all(CommonParams.FQ)), field);
    Suggester suggester = new Suggester(terms, field.field().getName());
    return switch (action) {
      case "neighbors" -> {
        String text = field.asTerm(text(options, caps));
        List<Neighbor> found = terms.neighbors(new NeighborSearch(field, text, options, caps));
        yield Map.of("neighbors", table(found));
      }
      case "suggest" -> {
        int rows = rows(options, SUGGESTIONS, caps.nearest());
        String word = field.asTerm(text(options, caps));
        yield Map.of("suggestions", table(suggester.suggest(word, rows)));
      }
      case "didYouMean" -> {
        Analyzer words =
            field.isAnalysed() ? search.req.getSchema().getQueryAnalyzer() : WHOLE_TEXT;
        yield suggester
            .didYouMean(text(options, caps), words)
            .map(mended -> Map.<String, Object>of("didYouMean", mended))
            .orElse(Map.of());
      }
      case "terms" -> {
        int rows = rows(options, TERMS_PER_PAGE, caps.terms());
        yield page(terms.page(options.get("after"), rows));
      }
      default -> throw new AssertionError(action);
    };
  }

  private static String text(Options options, Caps caps) {
    return caps.checkLength(options.required(CommonParams.Q, "the text to look for"));
  }

  private static int rows(Options options, int byDefault, Caps.Cap cap) {
    return cap.check("rows", options.number("rows", 1, Math.min(byDefault, cap.most())));
  }

  private static List<Map<String, Object>> table(List<Neighbor> neighbors) {
    List<Map<String, Object>> rows = new ArrayList<>();
    for (Neighbor neighbor : neighbors) {
      Map<String, Object> row = new LinkedHashMap<>();
      row.put("term", neighbor.term());
      row.put("distance", neighbor.distance());
      row.put("count", neighbor.count());
      rows.add(row);
    }
    return rows;
  }

  private static Map<String, Object> page(CollectionTerms.Page page) {
    List<Object> termsAndCounts = new ArrayList<>();
    for (Neighbor term : page.terms()) {
      termsAndCounts.add(term.term());
      termsAndCounts.add(term.count());
    }
    Map<String, Object> result = new LinkedHashMap<>();
    // Not "terms", which SolrJ takes for the answer of Solr's own terms component.
    result.put("termCounts", termsAndCounts);
    if (page.last() != null) {
      result.put("nextAfter", page.last());
    }
    return result;
  }

  @Override
  public Name getPermissionName(AuthorizationContext request) {
    return Name.READ_PERM;
  }

  @Override
  public String getDescription() {
    return "Neighbours, suggestions and terms of a whole collection";
  }
}
