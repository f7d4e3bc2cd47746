package io.nearmiss.sidecar;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertIterableEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.codecs.FilterCodec;
import org.apache.lucene.codecs.KnnVectorsFormat;
import org.apache.lucene.codecs.PostingsFormat;
import org.apache.lucene.codecs.StoredFieldsFormat;
import org.apache.lucene.codecs.lucene90.Lucene90StoredFieldsFormat;
import org.apache.lucene.codecs.lucene99.Lucene99HnswVectorsFormat;
import org.apache.lucene.codecs.perfield.PerFieldKnnVectorsFormat;
import org.apache.lucene.codecs.perfield.PerFieldPostingsFormat;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.CheckIndex;
import org.apache.lucene.index.CorruptIndexException;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.SegmentInfo;
import org.apache.lucene.index.SegmentReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.KnnFloatVectorQuery;
import org.apache.lucene.search.PhraseQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.IOConsumer;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexCopyTest {
  @TempDir Path temp;
  private Path source;
  private Path copy;

  @BeforeEach
  void name() {
    source = temp.resolve("source");
    copy = temp.resolve("copy");
  }

  private static IndexCopy.Result copy(Path from, Path to, UnaryOperator<IndexCopy> options)
      throws IOException {
    try (ExistingIndex index = ExistingIndex.open(from)) {
      return options.apply(IndexCopy.of(index)).writeTo(to);
    }
  }

  private void writeSource(IOConsumer<IndexWriter> fill) throws IOException {
    NewIndex.write(source, new IndexWriterConfig().setMergePolicy(NoMergePolicy.INSTANCE), fill);
  }

  private String refusal(UnaryOperator<IndexCopy> options) {
    String message =
        assertThrows(IllegalArgumentException.class, () -> copy(source, copy, options))
            .getMessage();
    assertFalse(Files.exists(copy));
    return message;
  }

  private static IndexCopy enrich(IndexCopy copy) {
    return copy.withSection("text", TermList.SECTION)
        .withStoredValues("city", "cityWhole")
        .withSection("cityWhole", TermList.SECTION)
        .withCanonicalTerms("text", "canonical", t -> EveryFeature.CANONICAL.getOrDefault(t, t));
  }

  /** Everything about an index but the fields that {@link #enrich} adds. */
  private static List<Object> everything(Path path) throws IOException {
    List<Object> all = new ArrayList<>();
    try (ExistingIndex index = ExistingIndex.open(path);
        Directory directory = FSDirectory.open(path);
        CheckIndex checker = new CheckIndex(directory)) {
      assertTrue(checker.checkIndex().clean);
      all.add(index.segmentInfos().getUserData());
      all.add(index.segmentInfos().getIndexCreatedVersionMajor());
      all.add(index.reader().numDocs());
      for (SegmentReader segment : index.segments()) {
        SegmentInfo info = segment.getSegmentInfo().info;
        all.add(List.of(info.getIndexSort(), info.getHasBlocks(), info.getUseCompoundFile()));
        all.add(segment.getSegmentInfo().getSoftDelCount());
        all.add(segment.getFieldInfos().getParentField());
        all.add(segment.getFieldInfos().getSoftDeletesField());
        Bits live = segment.getLiveDocs();
        for (int doc = 0; doc < segment.maxDoc(); doc++) {
          Map<String, List<String>> fields = new TreeMap<>();
          for (FieldInfo field : segment.getFieldInfos()) {
            if (!List.of("cityWhole", "canonical").contains(field.name)) {
              fields.put(field.name, EveryFeature.describe(segment, doc, field.name));
            }
          }
          if (live == null || live.get(doc)) {
            all.add(fields);
          }
        }
      }
    }
    return all;
  }

  private static void assertAddedFieldsAreAsLuceneWouldIndexThem(Path path) throws IOException {
    try (ExistingIndex index = ExistingIndex.open(path)) {
      for (SegmentReader segment : index.segments()) {
        for (int doc = 0; doc < segment.maxDoc(); doc++) {
          assertEquals(
              EveryFeature.indexed(segment, doc, "mended"),
              EveryFeature.indexed(segment, doc, "canonical"));
          assertEquals(
              EveryFeature.indexed(segment, doc, "cityKeyword"),
              EveryFeature.indexed(segment, doc, "cityWhole"));
        }
      }
      IndexSearcher searcher = new IndexSearcher(index.reader());
      assertTrue(
          searcher.count(new PhraseQuery("canonical", "copper", "kettle"))
              > searcher.count(new PhraseQuery("text", "copper", "kettle")));
    }
  }

  private static List<String> sidecars(Path path) throws IOException {
    try (ExistingIndex index = ExistingIndex.open(path)) {
      index.verify();
      return index.describe().fields().stream()
          .flatMap(f -> f.sidecars().stream().map(s -> f.name() + " " + s.section()))
          .toList();
    }
  }

  @Test
  void enrichingAndStrippingKeepEveryDocumentAndField() throws IOException {
    EveryFeature.write(source);
    List<Object> original = everything(source);
    Map<String, String> sourceFiles = Indexes.contents(source);

    copy(source, copy, IndexCopyTest::enrich);
    assertIterableEquals(original, everything(copy));
    assertAddedFieldsAreAsLuceneWouldIndexThem(copy);
    assertEquals(List.of("cityWhole list", "text list"), sidecars(copy));

    Path stripped = temp.resolve("stripped");
    copy(copy, stripped, IndexCopy::withoutSidecars);
    assertIterableEquals(original, everything(stripped));
    assertAddedFieldsAreAsLuceneWouldIndexThem(stripped);
    assertEquals(List.of(), sidecars(stripped));
    assertEquals(sourceFiles, Indexes.contents(source));
  }

  @Test
  void enrichingAgainKeepsEarlierSidecarsOrSaysWhichItCannot() throws IOException {
    EveryFeature.write(source);
    copy(source, copy, IndexCopyTest::enrich);
    Path again = temp.resolve("again");
    copy(copy, again, options -> options.withSection("id", new TermList("other", 1)));
    assertEquals(List.of("cityWhole list", "id other", "text list"), sidecars(again));
    source = again;
    copy = temp.resolve("third");
    assertTrue(refusal(options -> options).contains("\"id\" has a side-car section other"));
  }

  @Test
  void aSegmentWithNothingIndexedGetsWholeAndCanonicalValues() throws IOException {
    writeSource(writer -> writer.addDocument(List.of(new StoredField("city", "New York"))));
    UnaryOperator<String> upper = city -> city.toUpperCase(Locale.ROOT);
    copy(
        source,
        copy,
        options ->
            options
                .withStoredValues("city", "whole")
                .withCanonicalTerms("whole", "viaWhole", upper)
                .withCanonicalTerms("city", "direct", upper));
    try (ExistingIndex index = ExistingIndex.open(copy)) {
      assertEquals(1, index.reader().docFreq(new Term("whole", "New York")));
      assertEquals(1, index.reader().docFreq(new Term("viaWhole", "NEW YORK")));
      assertEquals(1, index.reader().docFreq(new Term("direct", "NEW YORK")));
    }
  }

  @Test
  void aValueTooLongForATermStopsTheCopyOrIsCounted() throws IOException {
    writeSource(
        writer -> {
          for (String value : List.of("Brno", "gone " + "x".repeat(40_000), "é".repeat(20_000))) {
            writer.addDocument(
                List.of(
                    new StoredField("city", value),
                    new StringField("id", value.substring(0, 4), Field.Store.NO)));
          }
          writer.deleteDocuments(new Term("id", "gone"));
        });
    String message = refusal(options -> options.withStoredValues("city", "whole"));
    assertTrue(message.contains("document 2 has a value of 40000 bytes in \"city\""), message);
    assertEquals(
        new IndexCopy.Result(2, 1),
        copy(source, copy, o -> o.withStoredValues("city", "whole").skippingLongValues()));
  }

  @Test
  void wrongFieldsAndTargetsAreRefusedWithTheCause() throws IOException {
    EveryFeature.write(source);
    assertTrue(refusal(o -> o.withSection("nme", TermList.SECTION)).contains("its fields are b"));
    assertTrue(refusal(o -> o.withSection("city", TermList.SECTION)).contains("not indexed"));
    assertTrue(refusal(o -> o.withStoredValues("city", "text")).contains("a new name"));
    assertTrue(refusal(o -> o.withStoredValues("price", "new")).contains("no stored text"));
    copy = source.resolve("within/it");
    assertTrue(refusal(o -> o).contains("within the source"));
  }

  @Test
  void anEmptyIndexIsCopied() throws IOException {
    writeSource(writer -> writer.setLiveCommitData(Map.of("a", "b").entrySet()));
    copy(source, copy, IndexCopy::withoutSidecars);
    assertEquals(everything(source), everything(copy));
  }

  @Test
  void theCopyIsOfOneCommitWhileAWriterGoesOn() throws IOException {
    try (Directory directory = FSDirectory.open(source)) {
      Indexes.fill(Indexes.fill(directory, Codec.getDefault(), 10), Codec.getDefault(), 10);
      try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig());
          ExistingIndex index = ExistingIndex.open(source)) {
        writer.deleteDocuments(new Term("name", "word1"));
        writer.forceMerge(1);
        writer.commit();
        IndexCopy.of(index).withStoredValues("name", "whole").writeTo(copy);
      }
    }
    try (ExistingIndex index = ExistingIndex.open(copy)) {
      assertEquals(2, index.reader().docFreq(new Term("whole", "word1")));
    }
  }

  @Test
  void aDamagedSidecarFailsVerificationButCanStillBeStripped() throws IOException {
    Indexes.fill(FSDirectory.open(source), Indexes.CODEC, 100).close();
    Path data = source.resolve("_0_NearMiss_0.nmd");
    byte[] bytes = Files.readAllBytes(data);
    bytes[bytes.length / 2] ^= 1;
    Files.write(data, bytes);
    assertThrows(CorruptIndexException.class, () -> sidecars(source));
    assertEquals(100, copy(source, copy, IndexCopy::withoutSidecars).documents());
    assertEquals(List.of(), sidecars(copy));
  }

  @Test
  void formatsThatTheApplicationChoseSurviveTheRoundTrip() throws IOException {
    Random random = new Random(2);
    NewIndex.write(
        source,
        new IndexWriterConfig().setCodec(new Tuned()),
        writer -> {
          for (int i = 0; i < 600; i++) {
            float[] vector = new float[96];
            for (int d = 0; d < vector.length; d++) {
              // One vector in the middle of all the others has more than the default's neighbours.
              vector[d] = i == 0 ? 0 : (float) random.nextGaussian();
            }
            writer.addDocument(
                List.of(Indexes.named("word" + i).get(0), new KnnFloatVectorField("v", vector)));
          }
        });
    copy(source, copy, options -> options.withSection("name", TermList.SECTION));
    Path stripped = temp.resolve("stripped");
    copy(copy, stripped, IndexCopy::withoutSidecars);
    try (ExistingIndex index = ExistingIndex.open(stripped)) {
      SegmentReader segment = index.segments().get(0);
      FieldInfo name = segment.getFieldInfos().fieldInfo("name");
      assertEquals("Direct", name.getAttribute(PerFieldPostingsFormat.PER_FIELD_FORMAT_KEY));
      assertEquals(
          "BEST_COMPRESSION",
          segment.getSegmentInfo().info.getAttribute(Lucene90StoredFieldsFormat.MODE_KEY));
      Query middle = new KnnFloatVectorQuery("v", new float[96], 5);
      assertEquals(0, new IndexSearcher(index.reader()).search(middle, 1).scoreDocs[0].doc);
    }
  }

  private static final class Tuned extends FilterCodec {
    Tuned() {
      super(Codec.getDefault().getName(), Codec.getDefault());
    }

    @Override
    public StoredFieldsFormat storedFieldsFormat() {
      return new Lucene90StoredFieldsFormat(Lucene90StoredFieldsFormat.Mode.BEST_COMPRESSION);
    }

    @Override
    public PostingsFormat postingsFormat() {
      return new PerFieldPostingsFormat() {
        @Override
        public PostingsFormat getPostingsFormatForField(String field) {
          return PostingsFormat.forName("Direct");
        }
      };
    }

    @Override
    public KnnVectorsFormat knnVectorsFormat() {
      return new PerFieldKnnVectorsFormat() {
        @Override
        public KnnVectorsFormat getKnnVectorsFormatForField(String field) {
          return new Lucene99HnswVectorsFormat(64, 100);
        }
      };
    }
  }
}
