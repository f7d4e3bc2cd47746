package io.nearmiss.sidecar;

import java.io.IOException;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.hnsw.HnswGraphProvider;
import org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat;
import org.apache.lucene.index.CodecReader;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.hnsw.HnswGraph;
import org.apache.lucene.util.hnsw.HnswGraphBuilder;

/**
 * A copy starts from the source's HNSW graph, and Lucene fails if that has more neighbours for a
 * node than the copy's format allows. A format created by name has the default limit, so the
 * source's is measured.
 */
final class VectorGraphs {
  private VectorGraphs() {}

  /** The least {@code maxConn} under which a field's graph could be built, or 0 without one. */
  static int connections(CodecReader segment, String field) throws IOException {
    if (!(segment.getVectorReader() instanceof PerFieldKnnVectorsFormat.FieldsReader fields
        && fields.getFieldReader(field) instanceof HnswGraphProvider provider)) {
      return 0;
    }
    HnswGraph graph = provider.getGraph(field);
    int most = 0;
    for (int level = 0; graph != null && level < graph.numLevels(); level++) {
      for (HnswGraph.NodesIterator nodes = graph.getNodesOnLevel(level); nodes.hasNext(); ) {
        graph.seek(level, nodes.nextInt());
        int neighbours = 0;
        while (graph.nextNeighbor() != DocIdSetIterator.NO_MORE_DOCS) {
          neighbours++;
        }
        // The lowest level may have twice as many.
        most = Math.max(most, level == 0 ? (neighbours + 1) / 2 : neighbours);
      }
    }
    return most;
  }

  /** A format of the same kind with room for that many connections. */
  static KnnVectorsFormat widened(KnnVectorsFormat format, int connections) {
    if (connections <= HnswGraphBuilder.DEFAULT_MAX_CONN) {
      return format;
    }
    try {
      // Each of Lucene's HNSW formats has this constructor, and they differ between versions.
      return format
          .getClass()
          .getConstructor(int.class, int.class)
          .newInstance(connections, HnswGraphBuilder.DEFAULT_BEAM_WIDTH);
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(
          "the settings of " + format.getName() + " cannot be copied; give the index's own codec",
          e);
    }
  }
}
