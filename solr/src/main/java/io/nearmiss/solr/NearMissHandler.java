package io.nearmiss.solr;

import io.nearmiss.closs.match.ScoredMatch;
import io.nearmiss.closs.server.NeighborSearch;
import io.nearmiss.closs.server.NodeCache;
import io.nearmiss.closs.server.RecordSearch;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.RequestCaps.Cap;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.closs.server.ShardedLexicon;
import io.nearmiss.closs.server.TermPageQuestion;
import io.nearmiss.closs.server.TermPageQuestion.TermPage;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.suggest.Correction;
import io.nearmiss.dindex.suggest.Suggester;
import java.io.IOException;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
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
import org.apache.solr.schema.IndexSchema;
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
 * /nearmiss?f=name&amp;q=a name&amp;action=match
 * /nearmiss?f=name&amp;action=terms&amp;after=term
 * /nearmiss?action=cache
 * </pre>
 *
 * <p>Its setting {@code warm} lists the fields to prepare before a new searcher takes queries.
 */
public final class NearMissHandler extends RequestHandlerBase implements SolrCoreAware {
  /** The path to register it under, at which other nodes ask it. */
  static final String PATH = "/nearmiss";

  private static final Analyzer WHOLE_TEXT = new KeywordAnalyzer();
  private static final int SUGGESTIONS = 5;

  private static final String EXPLAIN = "explain";

  private static final List<String> SHARED = List.of("action", "f", "stored", "weights", "fq");
  private static final Map<String, List<String>> OF_ACTION =
      Map.of(
          "neighbors",
          NeighborSearch.OPTIONS,
          "suggest",
          List.of("rows"),
          "didYouMean",
          List.of(),
          "terms",
          TermPageQuestion.OPTIONS);
  private static final List<String> KNOWN =
      Stream.of(
              SHARED,
              NeighborSearch.OPTIONS,
              TextSearch.PARAMETERS,
              RecordSearch.OPTIONS,
              TermPageQuestion.OPTIONS,
              List.of(NearMissQParser.PRE_FILTER, EXPLAIN))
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
    warmed = Parameters.asOptions(settings.toSolrParams()).names("warm");
  }

  @Override
  public void inform(SolrCore core) {
    CacheFolder.nameFor(core);
    if (!warmed.isEmpty()) {
      Warmer warmer = new Warmer(core, warmed);
      core.registerFirstSearcherListener(warmer);
      core.registerNewSearcherListener(warmer);
    }
  }

  @Override
  public void handleRequestBody(SolrQueryRequest request, SolrQueryResponse response)
      throws IOException {
    respond(request, response);
  }

  static void respond(SolrQueryRequest request, SolrQueryResponse response) throws IOException {
    ResponseBuilder search = new ResponseBuilder(request, response, List.of());
    SolrRequestInfo.getRequestInfo().setResponseBuilder(search);
    RequestLimits limits = RequestLimits.begin(ParserSettings.of(request.getCore()).caps());
    RequestOptions options = Parameters.asOptions(request.getParams());
    Map<String, Object> result =
        Refusals.withStatus(
            () -> {
              if (options.flag(ShardParams.IS_SHARD, false)) {
                ShardReply.write(request, response, limits.budget());
                return Map.of();
              }
              pickShards(search, options);
              return answer(search, options, limits);
            });
    if (SolrQueryResponse.haveCompleteResults(response.getResponseHeader())
        || SolrQueryRequest.allowPartialResults(request.getParams())) {
      result.forEach(response::add);
    }
  }

  private static void pickShards(ResponseBuilder search, RequestOptions options) {
    var node = search.req.getCoreContainer();
    boolean hasShards = node.isZooKeeperAware() || options.has(ShardParams.SHARDS);
    if (options.flag(CommonParams.DISTRIB, hasShards)) {
      node.getShardHandlerFactory().getShardHandler().prepDistributed(search);
    }
  }

  private static Map<String, Object> answer(
      ResponseBuilder search, RequestOptions options, RequestLimits limits)
      throws IOException, SyntaxError {
    String action = Objects.requireNonNullElse(options.get("action"), "neighbors");
    if (action.equals("match")) {
      return Map.of("matches", matches(search, options, limits));
    }
    if (action.equals("cache")) {
      refuseMistakes(search, List.of("action"), List.of());
      return Map.of("cache", NodeCache.figures());
    }
    List<String> own = OF_ACTION.get(action);
    if (own == null) {
      throw options.wrong("action", "neighbors, suggest, didYouMean, match, terms or cache");
    }
    refuseMistakes(search, SHARED, own);
    RequestBudget budget = limits.budget();
    RequestCaps caps = budget.caps();
    IndexSchema schema = search.req.getSchema();
    SearchedFields fields = SearchedFields.ofTerms(options, search.req);
    TermField field = fields.first();
    SolrShards shards = new SolrShards(search, fields, options.all(CommonParams.FQ), limits);
    Suggester suggester =
        new Suggester(new ShardedLexicon(shards, budget), field.field().getName());
    return switch (action) {
      case "neighbors" -> {
        NeighborSearch near = new NeighborSearch(field.asTerm(text(options, caps)), options, caps);
        yield Map.of(
            "neighbors", table(near.text().isEmpty() ? List.of() : near.askOf(shards, budget)));
      }
      case "suggest" -> {
        int rows = caps.count(options, "rows", SUGGESTIONS, Cap.NEAREST);
        String word = field.asTerm(text(options, caps));
        yield Map.of("suggestions", table(suggester.suggest(word, rows)));
      }
      case "didYouMean" -> {
        Analyzer words = field.isAnalysed() ? schema.getQueryAnalyzer() : WHOLE_TEXT;
        yield suggester
            .correct(text(options, caps), words)
            .map(NearMissHandler::correction)
            .orElse(Map.of());
      }
      case "terms" ->
          page(new TermPageQuestion(options, caps).askOf(shards.requiringTheField(), budget));
      default -> throw new AssertionError(action);
    };
  }

  private static List<Map<String, Object>> matches(
      ResponseBuilder search, RequestOptions options, RequestLimits limits)
      throws IOException, SyntaxError {
    RecordSearch like =
        RecordParameters.read(options.get(CommonParams.Q), options, limits.budget());
    refuseMistakes(search, List.of("action", "fq", EXPLAIN), RecordParameters.of(like));
    if (like.fields().stream().noneMatch(f -> options.has(RecordParameters.VALUE_PREFIX + f))) {
      options.required(CommonParams.Q, "the name to look for");
    }
    SearchedFields fields = SearchedFields.ofRecord(like.fields(), search.req);
    SolrShards shards = new SolrShards(search, fields, options.all(CommonParams.FQ), limits);
    List<Map<String, Object>> rows = new ArrayList<>();
    for (ScoredMatch match : like.askOf(shards, limits.budget())) {
      Map<String, Object> values = new LinkedHashMap<>();
      for (int i = 0; i < match.values().size(); i++) {
        values.put(like.fields().get(i), match.values().get(i));
      }
      Map<String, Object> row = new LinkedHashMap<>();
      row.put("values", values);
      row.put("score", match.score());
      row.put("confidence", match.confidence());
      if (options.flag(EXPLAIN, false)) {
        row.put("explanation", match.explanation().toString());
      }
      rows.add(row);
    }
    return rows;
  }

  /** Checks what the user sent, and not the handler's defaults, which serve every action. */
  private static void refuseMistakes(
      ResponseBuilder search, List<String> shared, List<String> own) {
    Parameters.refuseMistakes(
        search.req.getOriginalParams(),
        KNOWN,
        Stream.concat(shared.stream(), own.stream()).toList());
  }

  private static Map<String, Object> correction(Correction meant) {
    Map<String, Object> result = new LinkedHashMap<>();
    result.put("didYouMean", meant.text());
    result.put("confidence", meant.confidence());
    return result;
  }

  private static String text(RequestOptions options, RequestCaps caps) {
    return caps.checkLength(options.required(CommonParams.Q, "the text to look for"));
  }

  /** Each row is made as it is written, since together they would take thrice the terms' heap. */
  private static List<Map<String, Object>> table(List<Neighbor> neighbors) {
    return new AbstractList<>() {
      @Override
      public int size() {
        return neighbors.size();
      }

      @Override
      public Map<String, Object> get(int index) {
        Neighbor neighbor = neighbors.get(index);
        Map<String, Object> row = new LinkedHashMap<>();
        row.put("term", neighbor.term());
        row.put("distance", neighbor.distance());
        row.put("count", neighbor.count());
        return row;
      }
    };
  }

  private static Map<String, Object> page(TermPage page) {
    List<Object> termsAndCounts = new ArrayList<>();
    for (Neighbor term : page.terms()) {
      termsAndCounts.add(term.term());
      termsAndCounts.add(term.count());
    }
    Map<String, Object> result = new LinkedHashMap<>();
    // Not "terms", which SolrJ takes for the answer of Solr's own terms component.
    result.put("termCounts", termsAndCounts);
    if (page.nextAfter() != null) {
      result.put("nextAfter", page.nextAfter());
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
