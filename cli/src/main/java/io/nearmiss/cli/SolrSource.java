package io.nearmiss.cli;

import io.nearmiss.cli.clusters.Tally;
import io.nearmiss.cli.output.ProgressLine;
import io.nearmiss.cli.output.Shell;
import io.nearmiss.cli.solr.SolrCollection;
import io.nearmiss.cli.sources.ValueRules;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Vocabulary;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** A field of a Solr collection, as a SOURCE and its options name it. */
final class SolrSource {
  static final String DESCRIPTION = SourceOptions.DESCRIPTION + " Or a Solr collection's URL.";

  private final SolrCollection collection;
  private final String field;

  private SolrSource(String url, SourceOptions options) {
    collection = new SolrCollection(url, System.getenv(SolrCollection.LOGIN_VARIABLE));
    String named = options.field == null ? options.files.column : options.field;
    if (named == null) {
      throw new IllegalArgumentException("name the collection's field with --field");
    }
    field = named;
    List<String> rules = options.files.rules().options();
    if (!rules.isEmpty()) {
      throw new IllegalArgumentException(
          "a collection's schema decides its terms; leave out " + String.join(" ", rules));
    }
  }

  static Tally tally(String url, SourceOptions options, ProgressLine progress) throws IOException {
    SolrSource source = new SolrSource(url, options);
    Vocabulary terms =
        source.collection.vocabulary(
            source.field, options.stored, options.files.counts, read -> progress.update(read, 0));
    return new Tally(source.field, terms, ValueRules.VERBATIM, Map.of());
  }

  /** Where {@code --publish} will put the clusters. It refuses before any are computed. */
  static SolrSource toPublishTo(String path, SourceOptions options) {
    if (!SolrCollection.isUrl(path)) {
      throw new IllegalArgumentException("--publish needs a Solr collection's URL as the SOURCE");
    }
    if (options.stored) {
      throw new IllegalArgumentException(
          "queries are expanded by a field's indexed terms; leave out --stored or --publish");
    }
    return new SolrSource(path, options);
  }

  void publish(Clusters clusters, Shell shell) throws IOException {
    collection.publish(field, clusters);
    shell.say("nearmiss: published " + clusters.list().size() + " clusters for field " + field);
  }
}
