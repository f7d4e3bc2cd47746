package io.nearmiss.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.Clusters;
import io.nearmiss.solr.PublishedClusters.Publication;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import org.apache.lucene.util.IOUtils;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrException.ErrorCode;
import org.apache.solr.common.params.CommonParams;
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
    maxBytes = new Options(settings.toSolrParams()).number("maxBytes", 0, DEFAULT_MAX_BYTES);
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
    try {
      Options options = new Options(request.getParams());
      String field = options.required("f", "the field that the clusters are for");
      TermField.textField(request.getSchema(), field);
      PublishedClusters clusters = of(request.getCore());
      Publication inForce =
          request.getHttpMethod().equals("POST")
              ? clusters.publish(field, readBody(request, options))
              : clusters.of(field);
      response.add("version", inForce.version());
      response.add("clusters", inForce.clusters().list().size());
    } catch (IllegalArgumentException wrong) {
      throw new SolrException(ErrorCode.BAD_REQUEST, wrong.getMessage(), wrong);
    }
  }

  @SuppressWarnings("deprecation") // A handler has no other way to the body.
  private Clusters readBody(SolrQueryRequest request, Options options) throws IOException {
    var bodies = request.getContentStreams();
    if (bodies == null
        || !bodies.iterator().hasNext()
        || options.has(CommonParams.STREAM_FILE)
        || options.has(CommonParams.STREAM_URL)) {
      throw new IllegalArgumentException(
          "send the cluster file as the body of the request, with Content-Type: text/plain");
    }
    byte[] bytes;
    try (InputStream body = bodies.iterator().next().getStream()) {
      bytes = body.readNBytes(maxBytes + 1);
    }
    if (bytes.length > maxBytes) {
      throw new IllegalArgumentException(
          "the cluster file is above this server's maxBytes of " + maxBytes);
    }
    try {
      return ClusterFile.read(IOUtils.getDecodingReader(new ByteArrayInputStream(bytes), UTF_8));
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("the cluster file is not UTF-8 text; save it as that", e);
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
