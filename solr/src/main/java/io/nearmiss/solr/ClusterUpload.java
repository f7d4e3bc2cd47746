package io.nearmiss.solr;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nearmiss.closs.ClusterFile;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.server.RequestBudget;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.CharacterCodingException;
import org.apache.lucene.util.IOUtils;
import org.apache.solr.common.params.CommonParams;
import org.apache.solr.request.SolrQueryRequest;

/** A cluster file in the body of a request, which is refused as soon as it proves too large. */
final class ClusterUpload extends FilterInputStream {
  /**
   * The heap of a parsed row without its characters, for each tab in it. A cluster's row has two
   * tabs and a variant's four, and each takes about 200 bytes with the maps that find it.
   */
  private static final int BYTES_PER_TAB = 80;

  private final int maxBytes;
  private final RequestBudget budget;
  private long bytesRead;

  private ClusterUpload(InputStream body, int maxBytes, RequestBudget budget) {
    super(body);
    this.maxBytes = maxBytes;
    this.budget = budget;
  }

  @SuppressWarnings("deprecation") // A handler has no other way to the body.
  static Clusters read(SolrQueryRequest request, int maxBytes, RequestBudget budget)
      throws IOException {
    var bodies = request.getContentStreams();
    if (bodies == null
        || !bodies.iterator().hasNext()
        || request.getParams().get(CommonParams.STREAM_FILE) != null
        || request.getParams().get(CommonParams.STREAM_URL) != null) {
      throw new IllegalArgumentException(
          "send the cluster file as the body of the request, with Content-Type: text/plain");
    }
    try (InputStream body =
        new ClusterUpload(bodies.iterator().next().getStream(), maxBytes, budget)) {
      return ClusterFile.read(IOUtils.getDecodingReader(body, UTF_8));
    } catch (CharacterCodingException e) {
      throw new IllegalArgumentException("the cluster file is not UTF-8 text; save it as that", e);
    }
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int read = super.read(buffer, offset, length);
    long heap = 0;
    for (int i = offset; i < offset + read; i++) {
      heap += buffer[i] == '\t' ? BYTES_PER_TAB : Character.BYTES;
    }
    bytesRead += Math.max(0, read);
    if (bytesRead > maxBytes) {
      throw new IllegalArgumentException(
          "the cluster file is above this server's maxBytes of " + maxBytes);
    }
    budget.hold(heap);
    return read;
  }

  /** Solr would read the rest of a refused file one byte at a time, which takes many seconds. */
  @Override
  public void close() throws IOException {
    in.transferTo(OutputStream.nullOutputStream());
    super.close();
  }
}
