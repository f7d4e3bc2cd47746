package io.nearmiss.opensearch;

import io.nearmiss.closs.server.dsl.NodeLimits;
import io.nearmiss.closs.server.dsl.QueryClause;
import io.nearmiss.closs.server.dsl.SuggestClause;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.opensearch.action.support.ActionFilter;
import org.opensearch.cluster.metadata.IndexNameExpressionResolver;
import org.opensearch.cluster.service.ClusterService;
import org.opensearch.common.settings.Setting;
import org.opensearch.common.settings.Settings;
import org.opensearch.core.common.breaker.CircuitBreaker;
import org.opensearch.core.common.io.stream.NamedWriteableRegistry;
import org.opensearch.core.xcontent.ContextParser;
import org.opensearch.core.xcontent.NamedXContentRegistry;
import org.opensearch.env.Environment;
import org.opensearch.env.NodeEnvironment;
import org.opensearch.index.IndexModule;
import org.opensearch.index.IndexSettings;
import org.opensearch.index.analysis.TokenFilterFactory;
import org.opensearch.index.engine.EngineFactory;
import org.opensearch.indices.analysis.AnalysisModule.AnalysisProvider;
import org.opensearch.indices.breaker.BreakerSettings;
import org.opensearch.plugins.ActionPlugin;
import org.opensearch.plugins.AnalysisPlugin;
import org.opensearch.plugins.CircuitBreakerPlugin;
import org.opensearch.plugins.EnginePlugin;
import org.opensearch.plugins.Plugin;
import org.opensearch.plugins.SearchPlugin;
import org.opensearch.repositories.RepositoriesService;
import org.opensearch.script.ScriptService;
import org.opensearch.search.query.QueryPhase;
import org.opensearch.search.suggest.phrase.PhraseSuggestion;
import org.opensearch.threadpool.ExecutorBuilder;
import org.opensearch.threadpool.ThreadPool;
import org.opensearch.transport.client.Client;
import org.opensearch.watcher.ResourceWatcherService;

/** Registers nearmiss's queries, suggester, token filters, side-cars and settings. */
public final class NearMissPlugin extends Plugin
    implements ActionPlugin, AnalysisPlugin, CircuitBreakerPlugin, EnginePlugin, SearchPlugin {
  private final NodeLimits limits = new NodeLimits(QueryPhase.TimeExceededException.class);
  private final SearchInterceptor searches = new SearchInterceptor(limits);

  /** For the server. */
  public NearMissPlugin() {}

  @Override
  public Collection<Object> createComponents(
      Client client,
      ClusterService cluster,
      ThreadPool threads,
      ResourceWatcherService watcher,
      ScriptService scripts,
      NamedXContentRegistry parsers,
      Environment environment,
      NodeEnvironment nodeEnvironment,
      NamedWriteableRegistry readers,
      IndexNameExpressionResolver resolver,
      Supplier<RepositoriesService> repositories) {
    LimitSettings.follow(cluster, limits);
    searches.start(new NodeServices(client, cluster, threads, resolver));
    return List.of();
  }

  @Override
  public List<Setting<?>> getSettings() {
    return Stream.concat(LimitSettings.ALL.stream(), Stream.of(SidecarEngines.FIELDS)).toList();
  }

  @Override
  public List<ExecutorBuilder<?>> getExecutorBuilders(Settings settings) {
    return List.of(NodeServices.threadPool(settings));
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
    return List.of(searches);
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
          throw new IllegalArgumentException(QuestionAggregation.NAME + " is internal to nearmiss");
        };
    return List.of(
        new AggregationSpec(
                QuestionAggregation.NAME, in -> new QuestionAggregation(in, limits), refusing)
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
