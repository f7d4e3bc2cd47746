package io.nearmiss.elasticsearch;

import io.nearmiss.closs.server.dsl.NamedFilters;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.TokenStream;
import org.elasticsearch.common.settings.Settings;
import org.elasticsearch.env.Environment;
import org.elasticsearch.index.analysis.AnalysisMode;
import org.elasticsearch.index.analysis.NormalizingTokenFilterFactory;
import org.elasticsearch.index.analysis.TokenFilterFactory;
import org.elasticsearch.indices.analysis.AnalysisModule.AnalysisProvider;
import org.elasticsearch.plugins.AnalysisPlugin;

/** One of the {@link NamedFilters}, as an index's settings define it. */
record NamedFilterFactory(String name, UnaryOperator<TokenStream> filter, AnalysisMode mode)
    implements TokenFilterFactory {
  static Map<String, AnalysisProvider<TokenFilterFactory>> providers() {
    return Map.of(
        NamedFilters.Q_GRAM,
        provider(NamedFilters.Q_GRAM, AnalysisMode.ALL),
        NamedFilters.FOLDING,
        (index, environment, name, settings) ->
            new Normalizing(name, filter(NamedFilters.FOLDING, settings, environment)),
        NamedFilters.MISSPELLINGS,
        AnalysisPlugin.requiresAnalysisSettings(
            provider(NamedFilters.MISSPELLINGS, AnalysisMode.SEARCH_TIME)));
  }

  private static AnalysisProvider<TokenFilterFactory> provider(String type, AnalysisMode mode) {
    return (index, environment, name, settings) ->
        new NamedFilterFactory(name, filter(type, settings, environment), mode);
  }

  private static UnaryOperator<TokenStream> filter(
      String type, Settings settings, Environment environment) throws IOException {
    Map<String, Object> given = new HashMap<>();
    // The server adds some of the index's own settings.
    settings
        .filter(key -> !key.startsWith("index."))
        .keySet()
        .forEach(key -> given.put(key, settings.get(key)));
    return NamedFilters.create(type, given, environment.configDir());
  }

  @Override
  public TokenStream create(TokenStream tokens) {
    return filter.apply(tokens);
  }

  @Override
  public AnalysisMode getAnalysisMode() {
    return mode;
  }

  /** A filter that keyword fields may have in their normaliser. */
  private record Normalizing(String name, UnaryOperator<TokenStream> filter)
      implements NormalizingTokenFilterFactory {
    @Override
    public TokenStream create(TokenStream tokens) {
      return filter.apply(tokens);
    }
  }
}
