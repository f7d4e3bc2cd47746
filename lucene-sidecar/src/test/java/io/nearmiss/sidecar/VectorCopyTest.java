package io.nearmiss.sidecar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.function.UnaryOperator;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.Version;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A copy's vectors are judged by searching them: CheckIndex passes on wrecked ones. */
class VectorCopyTest {
  private static final int DOCS = 300;
  private static final int QUERIES = 20;

  @TempDir Path temp;
  private final Random random = new Random(4);
  private int copies;

  /** Every setting of the running Lucene's quantized formats, with fewer bits first. */
  static List<KnnVectorsFormat> formats() throws ReflectiveOperationException {
    List<KnnVectorsFormat> formats = new ArrayList<>();
    if (Version.LATEST.major == 9) {
      var graph =
          classOf("lucene99.Lucene99HnswScalarQuantizedVectorsFormat")
              .getConstructor(
                  int.class,
                  int.class,
                  int.class,
                  int.class,
                  boolean.class,
                  Float.class,
                  ExecutorService.class);
      formats.add(graph.newInstance(16, 100, 1, 4, true, null, null));
      formats.add(graph.newInstance(32, 100, 1, 4, false, 0f, null));
      formats.add(graph.newInstance(16, 100, 1, 4, true, 0.9f, null));
      formats.add(graph.newInstance(16, 100, 1, 7, false, null, null));
    } else {
      Class<?> encodings =
          Class.forName(
              "org.apache.lucene.util.quantization.QuantizedByteVectorValues$ScalarEncoding");
      var graph =
          classOf("lucene104.Lucene104HnswScalarQuantizedVectorsFormat")
              .getConstructor(encodings, int.class, int.class);
      var flat =
          classOf("lucene104.Lucene104ScalarQuantizedVectorsFormat").getConstructor(encodings);
      for (Object encoding : encodings.getEnumConstants()) {
        formats.add(graph.newInstance(encoding, 16, 100));
        formats.add(flat.newInstance(encoding));
      }
    }
    formats.add(new Lucene99HnswVectorsFormat(8, 50));
    return formats;
  }

  private static Class<? extends KnnVectorsFormat> classOf(String name)
      throws ClassNotFoundException {
    return Class.forName("org.apache.lucene.codecs." + name).asSubclass(KnnVectorsFormat.class);
  }

  private static Codec codecWith(KnnVectorsFormat format) {
    return new FilterCodec(Codec.getDefault().getName(), Codec.getDefault()) {
      @Override
      public KnnVectorsFormat knnVectorsFormat() {
        return new PerFieldKnnVectorsFormat() {
          @Override
          public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
            return format;
          }
        };
      }
    };
  }

  private static float[] vector(Random random) {
    float[] vector = new float[16];
    for (int d = 0; d < vector.length; d++) {
      vector[d] = (float) random.nextGaussian();
    }
    return vector;
  }

  /** A segment for each format, every other one compound. Two fields share each format's files. */
  private Path index(List<KnnVectorsFormat> formats, boolean deletes) throws IOException {
    Path path = temp.resolve("source");
    for (int segment = 0; segment < formats.size(); segment++) {
      IndexWriterConfig config =
          new IndexWriterConfig()
              .setCodec(codecWith(formats.get(segment)))
              .setMergePolicy(NoMergePolicy.INSTANCE)
              .setUseCompoundFile(segment % 2 == 0);
      try (Directory directory = FSDirectory.open(path);
          IndexWriter writer = new IndexWriter(directory, config)) {
        for (int doc = 0; doc < DOCS; doc++) {
          Field name = Indexes.named(segment + "-" + doc).get(0);
          writer.addDocument(
              List.of(
                  name,
                  new KnnFloatVectorField("u", vector(random)),
                  new KnnFloatVectorField("v", vector(random))));
        }
        if (deletes) {
          writer.deleteDocuments(new Term("name", segment + "-7"));
        }
      }
    }
    return path;
  }

  private Path copy(Path source, UnaryOperator<IndexCopy> options) throws IOException {
    Path target = temp.resolve("copy" + copies++);
    try (ExistingIndex index = ExistingIndex.open(source)) {
      options.apply(IndexCopy.of(index)).writeTo(target);
    }
    return target;
  }

  /** The ten best documents of each query, by name. */
  private static List<String> hits(Path path) throws IOException {
    Random queries = new Random(5);
    List<String> hits = new ArrayList<>();
    try (ExistingIndex index = ExistingIndex.open(path)) {
      for (int query = 0; query < QUERIES; query++) {
        var nearest = new KnnFloatVectorQuery("v", vector(queries), 100);
        for (ScoreDoc hit : new IndexSearcher(index.reader()).search(nearest, 10).scoreDocs) {
          hits.add(query + " " + index.reader().storedFields().document(hit.doc).get("name"));
        }
      }
    }
    assertEquals(10 * QUERIES, hits.size());
    return hits;
  }

  private static void assertShare(double least, List<String> expected, List<String> actual) {
    double share = (double) actual.stream().filter(expected::contains).count() / expected.size();
    assertTrue(share >= least, "only " + share + " of the hits are the source's");
  }

  @ParameterizedTest
  @MethodSource("formats")
  void anEnrichedAndStrippedCopyFindsWhatItsSourceFinds(KnnVectorsFormat format)
      throws IOException {
    Path source = index(List.of(format), false);
    Path enriched = copy(source, copy -> copy.withSection("name", TermList.SECTION));
    assertEquals(hits(source), hits(enriched));
    assertEquals(hits(source), hits(copy(enriched, IndexCopy::withoutSidecars)));
  }

  @Test
  void eachSegmentKeepsItsOwnSettings() throws Exception {
    Path source = index(formats(), false);
    assertEquals(hits(source), hits(copy(source, copy -> copy)));
  }

  /** Without the deleted vectors Lucene quantizes afresh, which moves a few near ties. */
  @Test
  void aCopyThatDropsDeletedDocumentsFindsNearlyTheSame() throws Exception {
    Path source = index(formats().subList(0, 2), true);
    assertShare(0.8, hits(source), hits(copy(source, copy -> copy)));
  }

  @Test
  void aCodecWithOtherSettingsQuantizesAfresh() throws Exception {
    List<KnnVectorsFormat> fewAndMany = Arrays.asList(formats().get(0), formats().get(3));
    Path source = index(fewAndMany, false);
    for (KnnVectorsFormat format : fewAndMany) {
      assertShare(0.6, hits(source), hits(copy(source, copy -> copy.withCodec(codecWith(format)))));
    }
  }
}
