package io.nearmiss.closs.server.dsl;

import io.nearmiss.closs.expand.ClusterSource;
import io.nearmiss.closs.expand.ExpansionFilter;
import io.nearmiss.closs.gram.QGramFilterFactory;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.dindex.Folding;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.apache.lucene.analysis.TokenStream;

/** The token filters under their names in an index's settings. */
public final class NamedFilters {
  /** Cuts each token into grams. */
  public static final String Q_GRAM = "nearmiss_qgram";

  /** Ignores case, accents and punctuation. */
  public static final String FOLDING = "nearmiss_folding";

  /** Adds the rest of each token's cluster, for a search analyzer. */
  public static final String MISSPELLINGS = "nearmiss_misspellings";

  private static final String PATH = "clustersPath";

  private NamedFilters() {}

  /**
   * Reads a filter's settings.
   *
   * @param config the server's folder of configuration files
   */
  public static UnaryOperator<TokenStream> create(
      String type, Map<String, Object> settings, Path config) throws IOException {
    JsonOptions json = new JsonOptions(settings);
    json.allowOnly(
        switch (type) {
          case Q_GRAM -> List.of("type", "q");
          case FOLDING -> List.of("type", "ignoreCase", "ignoreAccents", "ignorePunctuation");
          default -> List.of("type", PATH);
        });
    RequestOptions options = json.rest();
    return switch (type) {
      case Q_GRAM -> {
        Map<String, String> q = new HashMap<>();
        if (options.has("q")) {
          q.put("q", Integer.toString(options.number("q", 1, 0)));
        }
        yield new QGramFilterFactory(q)::create;
      }
      case FOLDING ->
          Folding.of(
                  options.flag("ignoreCase", true),
                  options.flag("ignoreAccents", true),
                  options.flag("ignorePunctuation", true))
              ::filter;
      default -> {
        ClusterSource clusters = clustersIn(config, options);
        yield tokens -> new ExpansionFilter(tokens, clusters);
      }
    };
  }

  private static ClusterSource clustersIn(Path config, RequestOptions options) throws IOException {
    Path folder = config.toAbsolutePath().normalize();
    Path file = folder.resolve(options.required(PATH, "a cluster file")).normalize();
    if (!file.startsWith(folder) || !Files.isRegularFile(file)) {
      throw options.wrong(PATH, "a file in the config folder of every node");
    }
    return ClusterSource.watching(file);
  }
}
