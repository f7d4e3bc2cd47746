package io.nearmiss.sidecar.internal.copy;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.ExecutorService;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.KnnVectorsReader;
import org.apache.lucene.codecs.hnsw.HnswGraphProvider;
import org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.util.hnsw.HnswGraph;
import org.apache.lucene.util.hnsw.HnswGraphBuilder;
import org.apache.lucene.util.quantization.QuantizedVectorsReader;
import org.jspecify.annotations.Nullable;

/**
 * Gives a vector format the settings with which a segment was written. An index records only a
 * format's name, and a format made by name has default settings. Those would change the answers:
 * Lucene copies 4-bit vectors into a 7-bit format as they are, and fails on a graph with more
 * neighbours than the format allows. The formats differ between Lucene's versions, so they are
 * constructed by reflection.
 */
final class VectorFormats {
  private static final int BEAM_WIDTH = HnswGraphBuilder.DEFAULT_BEAM_WIDTH;

  /** A graph's sizes, and the threads that merge it. */
  private static final List<Class<?>> GRAPH_SETTINGS = List.of(int.class, ExecutorService.class);

  private VectorFormats() {}

  /**
   * A format like {@code byName}, with a field's settings in a segment.
   *
   * @throws IllegalArgumentException if the format has settings that the segment does not show
   */
  static KnnVectorsFormat like(KnnVectorsFormat byName, SegmentReader segment, FieldInfo field)
      throws IOException {
    if (settingsOf(byName).isEmpty()) {
      return byName;
    }
    KnnVectorsReader reader =
        segment.getVectorReader() instanceof PerFieldKnnVectorsFormat.FieldsReader fields
            ? fields.getFieldReader(field.name)
            : null;
    boolean hasGraph = byName.getName().contains("Hnsw");
    int connections = Math.max(HnswGraphBuilder.DEFAULT_MAX_CONN, connections(reader, field));
    try {
      if (ScalarQuantization.isFormat(byName.getName())) {
        ScalarQuantization settings = ScalarQuantization.read(segment, field);
        return hasGraph
            ? construct(
                byName,
                connections,
                BEAM_WIDTH,
                1,
                settings.bits(),
                settings.compress(),
                settings.confidenceInterval(),
                null)
            : construct(
                byName, settings.confidenceInterval(), settings.bits(), settings.compress());
      }
      List<Object> arguments =
          new ArrayList<>(hasGraph ? List.of(connections, BEAM_WIDTH) : List.of());
      Object encoding =
          byName.getName().matches("Lucene104.*Quantized.*") ? scalarEncoding(reader, field) : null;
      if (encoding != null) {
        arguments.add(0, encoding);
      } else if (!hasGraph || !GRAPH_SETTINGS.containsAll(settingsOf(byName))) {
        throw unknownSettings(byName, field, null);
      }
      return construct(byName, arguments.toArray());
    } catch (ReflectiveOperationException e) {
      throw unknownSettings(byName, field, e);
    }
  }

  /** The least {@code maxConn} under which a field's graph could be built, or 0 without one. */
  private static int connections(@Nullable KnnVectorsReader reader, FieldInfo field)
      throws IOException {
    HnswGraph graph =
        reader instanceof HnswGraphProvider provider ? provider.getGraph(field.name) : null;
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

  /** The one setting of Lucene 10.4's quantized formats. */
  private static Object scalarEncoding(@Nullable KnnVectorsReader reader, FieldInfo field)
      throws ReflectiveOperationException {

    Object values =
        QuantizedVectorsReader.class
            .getMethod("getQuantizedVectorValues", String.class)
            .invoke(reader, field.name);
    return Class.forName("org.apache.lucene.util.quantization.QuantizedByteVectorValues")
        .getMethod("getScalarEncoding")
        .invoke(values);
  }

  /** The types that a format's constructors take. */
  private static List<Class<?>> settingsOf(KnnVectorsFormat format) {
    return Arrays.stream(format.getClass().getConstructors())
        .flatMap(constructor -> Arrays.stream(constructor.getParameterTypes()))
        .toList();
  }

  private static KnnVectorsFormat construct(KnnVectorsFormat kind, @Nullable Object... arguments)
      throws ReflectiveOperationException {
    for (Constructor<?> constructor : kind.getClass().getConstructors()) {
      if (constructor.getParameterCount() == arguments.length
          && (arguments.length == 0
              || constructor.getParameterTypes()[0].isEnum() == arguments[0] instanceof Enum)) {
        return (KnnVectorsFormat) constructor.newInstance(arguments);
      }
    }
    throw new NoSuchMethodException(kind.getName() + Arrays.toString(arguments));
  }

  private static IllegalArgumentException unknownSettings(
      KnnVectorsFormat format, FieldInfo field, @Nullable Exception cause) {
    return new IllegalArgumentException(
        "field \"%s\" has vectors in %s, whose settings the index does not show; copy it from Java, with the index's own codec in IndexCopy.withCodec"
            .formatted(field.name, format.getName()),
        cause);
  }
}
