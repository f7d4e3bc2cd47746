package io.nearmiss.cli.options;

import io.nearmiss.cli.clusters.Tally;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.remote.SearchIndex;
import io.nearmiss.cli.solr.SolrCollection;
import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;

/**
 * A field of a Solr collection or of another server's index, as a SOURCE and its options name it.
 */
public final class ServerSource {
  public static final String DESCRIPTION =
      SourceOptions.DESCRIPTION
          + " Or the URL of a Solr collection, or of an index of OpenSearch or Elasticsearch.";

  private final SolrCollection collection;
  private final String field;

  private ServerSource(String url, SourceOptions options) {
    collection = new SolrCollection(url, System.getenv(SolrCollection.LOGIN_VARIABLE));
    field = fieldIn(options);
  }

  private static String fieldIn(SourceOptions options) {
    String named = options.field == null ? options.files.column : options.field;
    if (named == null) {
      throw new IllegalArgumentException("name the collection's field with --field");
    }
    List<String> rules = options.files.rules().options();
    if (!rules.isEmpty()) {
      throw new IllegalArgumentException(
          "a collection's schema decides its terms; leave out " + String.join(" ", rules));
    }
    return named;
  }

  static Tally tally(String url, SourceOptions options, ProgressLine progress) throws IOException {
    String field = fieldIn(options);
    LongConsumer report = read -> progress.update(read, 0);
    Vocabulary terms;
    if (!SearchIndex.isUrl(url)) {
      terms =
          new ServerSource(url, options)
              .collection.vocabulary(field, options.stored, options.files.counts, report);
    } else if (options.stored) {
      throw new IllegalArgumentException(
          "an index's keyword fields have whole values: name one, and leave out --stored");
    } else {
      terms = new SearchIndex(url, System::getenv).vocabulary(field, options.files.counts, report);
    }
    return new Tally(field, terms, ValueRules.VERBATIM, Map.of());
  }

  /** Where {@code --publish} will put the clusters. It refuses before any are computed. */
  public static ServerSource toPublishTo(String path, SourceOptions options) {
    if (!SolrCollection.isUrl(path) || SearchIndex.isUrl(path)) {
      throw new IllegalArgumentException("--publish needs a Solr collection's URL as the SOURCE");
    }
    if (options.stored) {
      throw new IllegalArgumentException(
          "queries are expanded by a field's indexed terms; leave out --stored or --publish");
    }
    return new ServerSource(path, options);
  }

  public void publish(Clusters clusters, Shell shell) throws IOException {
    collection.publish(field, clusters);
    shell.say("nearmiss: published " + clusters.list().size() + " clusters for field " + field);
  }
}
