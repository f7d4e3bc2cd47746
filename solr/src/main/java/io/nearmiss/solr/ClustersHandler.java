package io.nearmiss.solr;

import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.server.RequestOptions;
import io.nearmiss.solr.PublishedClusters.Publication;
import java.io.IOException;
import java.util.List;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrException.ErrorCode;
import org.apache.solr.common.cloud.ClusterState;
import org.apache.solr.common.cloud.DocCollection;
import org.apache.solr.common.util.NamedList;
import org.apache.solr.core.SolrCore;
import org.apache.solr.handler.RequestHandlerBase;
import org.apache.solr.request.SolrQueryRequest;
import org.apache.solr.response.SolrQueryResponse;
import org.apache.solr.security.AuthorizationContext;
import org.apache.solr.util.plugin.SolrCoreAware;
import org.jspecify.annotations.Nullable;

/**
 * Publishes a field's clusters to every replica. A POST to {@code /nearmiss-clusters?f=name} has a
 * {@link ClusterFile} as its body; a GET says which version is in force on the replica that
 * answers. Its setting {@code maxBytes} caps the size of the file.
 */
public final class ClustersHandler extends RequestHandlerBase implements SolrCoreAware {
  /** The path to register it under, by which queries find the clusters. */
  static final String PATH = "/nearmiss-clusters";

  private static final int DEFAULT_MAX_BYTES = 32 << 20;

  private int maxBytes = DEFAULT_MAX_BYTES;
  private volatile @Nullable PublishedClusters published;

  /** For Solr, which then calls {@link #init}. */
  public ClustersHandler() {}

  static PublishedClusters of(SolrCore core) {
    PublishedClusters clusters =
        core.getRequestHandler(PATH) instanceof ClustersHandler handler ? handler.published : null;
    if (clusters == null) {
      throw new SolrException(
          ErrorCode.BAD_REQUEST,
          "published clusters need a request handler %s of class %s: add it to the config"
              .formatted(PATH, ClustersHandler.class.getName()));
    }
    return clusters;
  }

  @Override
  public void init(NamedList<?> settings) {
    super.init(settings);
    maxBytes =
        Parameters.asOptions(settings.toSolrParams()).number("maxBytes", 0, DEFAULT_MAX_BYTES);
    httpCaching = false;
  }

  @Override
  public void inform(SolrCore core) {
    PublishedClusters clusters = new PublishedClusters(core);
    core.addConfListener(clusters::refresh);
    published = clusters;
  }

  @Override
  public void handleRequestBody(SolrQueryRequest request, SolrQueryResponse response)
      throws IOException {
    Publication inForce = Refusals.withStatus(() -> publishOrFind(request, response));
    response.add("version", inForce.version());
    response.add("clusters", inForce.clusters().list().size());
  }

  private Publication publishOrFind(SolrQueryRequest request, SolrQueryResponse response)
      throws IOException {
    RequestOptions options = Parameters.asOptions(request.getParams());
    String field = options.required("f", "the field that the clusters are for");
    TermField.textField(request.getSchema(), field);
    PublishedClusters clusters = of(request.getCore());
    if (!request.getHttpMethod().equals("POST")) {
      return clusters.peek(field);
    }
    requireOneConfigSet(options.names("collection"), request, response);
    RequestLimits limits = RequestLimits.begin(ParserSettings.of(request.getCore()).caps());
    return clusters.publish(field, ClusterUpload.read(request, maxBytes, limits.budget()));
  }

  /**
   * Solr hands a request for an alias to its first collection, and checks the sender's permission
   * for only one of them. So the others' config sets are not written from here: the response names
   * the collections, and the client publishes to each.
   */
  private static void requireOneConfigSet(
      List<String> collections, SolrQueryRequest request, SolrQueryResponse response) {
    DocCollection own = SolrShards.collectionOf(request);
    if (own == null) {
      return;
    }
    ClusterState state = request.getCoreContainer().getZkController().getClusterState();
    for (String name : collections) {
      if (!state.getCollection(name).getConfigName().equals(own.getConfigName())) {
        response.add("collections", collections);
        throw new IllegalArgumentException(
            "the collections %s have different config sets: publish to each by its own name"
                .formatted(String.join(", ", collections)));
      }
    }
  }

  @Override
  public Name getPermissionName(AuthorizationContext request) {
    return "GET".equals(request.getHttpMethod()) ? Name.CONFIG_READ_PERM : Name.CONFIG_EDIT_PERM;
  }

  @Override
  public String getDescription() {
    return "Publishes clusters of misspellings";
  }
}
