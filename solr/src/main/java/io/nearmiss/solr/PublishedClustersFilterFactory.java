package io.nearmiss.solr;

import io.nearmiss.closs.expand.ClusterSource;
import io.nearmiss.closs.expand.ExpansionFilterFactory;
import io.nearmiss.solr.PublishedClusters.Publication;
import java.util.Map;
import org.apache.lucene.util.ResourceLoader;
import org.apache.solr.request.SolrRequestInfo;

/**
 * Expands a query's words by the clusters that were published through the {@link ClustersHandler},
 * for any query parser. It belongs in a query analyzer.
 *
 * <pre>{@code
 * <filter name="publishedMisspellings" clusters="title"/>
 * }</pre>
 *
 * <p>The parameter {@code clusters} names the field that they were published for.
 */
public final class PublishedClustersFilterFactory extends ExpansionFilterFactory {
  /** The name under which Solr finds this factory. */
  public static final String NAME = "publishedMisspellings";

  /** A factory with the given parameters. */
  public PublishedClustersFilterFactory(Map<String, String> args) {
    super(args);
  }

  /** For the service loader alone. */
  public PublishedClustersFilterFactory() {}

  @Override
  protected ClusterSource open(ResourceLoader loader, String field) {
    // Cores may share a schema, so only the request can tell whose clusters apply.
    return () -> {
      SolrRequestInfo request = SolrRequestInfo.getRequestInfo();
      return request == null
          ? Publication.NONE.clusters()
          : ClustersHandler.of(request.getReq().getCore()).of(field).clusters();
    };
  }
}
