package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.QueryClause;
import io.nearmiss.closs.server.dsl.SuggestClause;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.elasticsearch.action.support.ActionFilter;
import org.elasticsearch.common.breaker.CircuitBreaker;
import org.elasticsearch.common.settings.Setting;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.env.NodeEnvironment;
import org.elasticsearch.index.IndexModule;
import org.elasticsearch.index.IndexSettings;
import org.elasticsearch.index.analysis.TokenFilterFactory;
import org.elasticsearch.index.engine.EngineFactory;
import org.elasticsearch.indices.analysis.AnalysisModule.AnalysisProvider;
import org.elasticsearch.indices.breaker.BreakerSettings;
import org.elasticsearch.plugins.ActionPlugin;
import org.elasticsearch.plugins.AnalysisPlugin;
import org.elasticsearch.plugins.CircuitBreakerPlugin;
import org.elasticsearch.plugins.EnginePlugin;
import org.elasticsearch.plugins.Plugin;
import org.elasticsearch.plugins.SearchPlugin;
import org.elasticsearch.search.suggest.phrase.PhraseSuggestion;
import org.elasticsearch.threadpool.ExecutorBuilder;
import org.elasticsearch.xcontent.ContextParser;

/** Registers nearmiss's queries, suggester, token filters, side-cars and settings. */
abstract class AbstractNearMissPlugin extends Plugin
    implements ActionPlugin, AnalysisPlugin, CircuitBreakerPlugin, EnginePlugin, SearchPlugin {
  private final NodeLimits limits = new NodeLimits(ServerApi.TIME_OUT);
  private final SearchInterceptor searches = new SearchInterceptor(limits);

  final void start(NodeServices node, NodeEnvironment environment) {
    CacheSettings.follow(node, environment);
    LimitSettings.follow(node.cluster(), limits);
    searches.start(node);
  }

  @Override
  public List<Setting<?>> getSettings() {
    return Stream.of(LimitSettings.ALL, CacheSettings.ALL, List.of(SidecarEngines.FIELDS))
        .<Setting<?>>flatMap(List::stream)
        .toList();
  }

  @Override
  public List<ExecutorBuilder<?>> getExecutorBuilders(Settings settings) {
    return List.of(NodeServices.threadPool(settings), CacheSettings.threadPool(settings));
  }

  @Override
  public BreakerSettings getCircuitBreaker(Settings settings) {
    return BreakerPool.settings(settings);
  }

  @Override
  public void setCircuitBreaker(CircuitBreaker breaker) {
    limits.chargeTo(new BreakerPool(breaker));
  }

  @Override
  public List<ActionFilter> getActionFilters() {
    return List.of(new SearchFilter(searches));
  }

  @Override
  public void onIndexModule(IndexModule index) {
    index.addSearchOperationListener(new PhaseListener(limits));
  }

  @Override
  public List<QuerySpec<?>> getQueries() {
    return QueryClause.NAMES.stream()
        .<QuerySpec<?>>map(
            name ->
                new QuerySpec<>(
                    name,
                    in -> new NearMissQueryBuilder(in, searches),
                    json -> new ClauseParser(json).query(name, searches)))
        .toList();
  }

  @Override
  public List<SuggesterSpec<?>> getSuggesters() {
    return List.of(
        new SuggesterSpec<>(
            SuggestClause.NAME,
            in -> new NearMissSuggestionBuilder(in, limits),
            json ->
                new NearMissSuggestionBuilder(new SuggestClause(json.mapOrdered()), null, limits),
            PhraseSuggestion::new));
  }

  @Override
  public List<AggregationSpec> getAggregations() {
    ContextParser<String, QuestionAggregation> refusing =
        (json, name) -> {
          throw new IllegalArgumentException(
              AbstractQuestionAggregation.NAME + " is internal to nearmiss");
        };
    return List.of(
        new AggregationSpec(
                AbstractQuestionAggregation.NAME,
                in -> new QuestionAggregation(in, limits),
                refusing)
            .addResultReader(ShardAnswers::new));
  }

  @Override
  public Map<String, AnalysisProvider<TokenFilterFactory>> getTokenFilters() {
    return NamedFilterFactory.providers();
  }

  @Override
  public Optional<EngineFactory> getEngineFactory(IndexSettings index) {
    return SidecarEngines.of(index);
  }
}
