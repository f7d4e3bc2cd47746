package io.nearmiss.closs.expand;

import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.lucene.analysis.TokenFilterFactory;
import org.apache.lucene.analysis.TokenStream;
import org.apache.lucene.util.ResourceLoader;
import org.apache.lucene.util.ResourceLoaderAware;
import org.jspecify.annotations.Nullable;

/**
 * Makes an {@link ExpansionFilter}. The parameter {@code clusters} names a cluster file for the
 * resource loader. It is checked for changes at most once in {@code reloadSeconds}, which is 1
 * unless given; 0 checks for every text.
 *
 * <pre>{@code
 * CustomAnalyzer.builder(folder).withTokenizer("standard").addTokenFilter("lowercase")
 *     .addTokenFilter("misspellings", "clusters", "words.clusters").build();
 * }</pre>
 */
public class ExpansionFilterFactory extends TokenFilterFactory implements ResourceLoaderAware {
  /** The name under which Lucene and Solr find this factory. */
  public static final String NAME = "misspellings";

  private final String name;
  private final Duration interval;
  private @Nullable ClusterSource source;

  /** A factory with the given parameters. */
  @SuppressWarnings("this-escape") // Lucene's factories read their arguments by inherited methods.
  public ExpansionFilterFactory(Map<String, String> args) {
    super(args);
    name = require(args, "clusters");
    interval = Duration.ofSeconds(getInt(args, "reloadSeconds", 1));
    if (interval.isNegative()) {
      throw new IllegalArgumentException(
          "reloadSeconds must be 0 or more, not " + interval.toSeconds());
    }
    if (!args.isEmpty()) {
      throw new IllegalArgumentException(
          "Unknown parameters: " + args + "; the only ones are clusters and reloadSeconds");
    }
  }

  /** For the service loader alone. */
  public ExpansionFilterFactory() {
    throw defaultCtorException();
  }

  @Override
  public void inform(ResourceLoader loader) throws IOException {
    source = open(loader, name);
  }

  /** The clusters that the parameter names. A server that publishes its own overrides this. */
  protected ClusterSource open(ResourceLoader loader, String clusters) throws IOException {
    return ClusterSource.polling(clusters, () -> loader.openResource(clusters), interval);
  }

  @Override
  public TokenStream create(TokenStream input) {
    if (source == null) {
      throw new IllegalStateException("the factory has no clusters yet: call inform first");
    }
    return new ExpansionFilter(input, source);
  }
}
