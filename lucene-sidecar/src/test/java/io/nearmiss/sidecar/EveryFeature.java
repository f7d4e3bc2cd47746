package io.nearmiss.sidecar;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.TokenFilter;
import org.apache.lucene.analysis.Tokenizer;
import org.apache.lucene.analysis.standard.StandardTokenizer;
import org.apache.lucene.analysis.tokenattributes.CharTermAttribute;
import org.apache.lucene.analysis.tokenattributes.OffsetAttribute;
import org.apache.lucene.analysis.tokenattributes.PayloadAttribute;
import org.apache.lucene.document.BinaryDocValuesField;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.FieldType;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.KnnByteVectorField;
import org.apache.lucene.document.KnnFloatVectorField;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.SortedDocValuesField;
import org.apache.lucene.document.SortedNumericDocValuesField;
import org.apache.lucene.document.SortedSetDocValuesField;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.BinaryDocValues;
import org.apache.lucene.index.DocValues;
import org.apache.lucene.index.FieldInfo;
import org.apache.lucene.index.IndexOptions;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.IndexableField;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.NumericDocValues;
import org.apache.lucene.index.PointValues;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.SoftDeletesRetentionMergePolicy;
import org.apache.lucene.index.SortedNumericDocValues;
import org.apache.lucene.index.SortedSetDocValues;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.index.VectorEncoding;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Sort;
import org.apache.lucene.search.SortField;
import org.apache.lucene.search.VectorScorer;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.FSDirectory;
import org.apache.lucene.util.BytesRef;

/** An index that stock Lucene writes, with everything that a copy has to keep. */
final class EveryFeature {
  static final Map<String, String> CANONICAL =
      Map.of("coper", "copper", "kettel", "kettle", "ketle", "kettle", "of", "a", "a", "zed");

  private static final List<String> WORDS =
      List.of("copper", "coper", "kettle", "kettel", "ketle", "of", "a", "žluť");

  private EveryFeature() {}

  /** The field {@code mended} holds what {@code text} is with {@link #CANONICAL} terms. */
  static void write(Path path) throws IOException {
    Random random = new Random(3);
    IndexWriterConfig config =
        new IndexWriterConfig(new WithPayloads())
            .setIndexSort(new Sort(new SortField("rank", SortField.Type.LONG)))
            .setParentField("parent")
            .setSoftDeletesField("gone")
            .setMergePolicy(
                new SoftDeletesRetentionMergePolicy(
                    "gone", MatchAllDocsQuery::new, NoMergePolicy.INSTANCE));
    try (Directory directory = FSDirectory.open(path);
        IndexWriter writer = new IndexWriter(directory, config)) {
      for (int id = 0; id < 46; id++) {
        List<Document> block = new ArrayList<>();
        for (int left = 1 + random.nextInt(3); left > 0; left--) {
          block.add(document(id, random));
        }
        writer.addDocuments(block);
        if (id % 15 == 14) {
          writer.flush();
          writer.getConfig().setUseCompoundFile(id != 14);
        }
      }
      for (int id : new int[] {3, 20, 21}) {
        writer.deleteDocuments(new Term("id", "" + id));
      }
      // The last segment holds only 45.
      for (int id : new int[] {7, 35, 45}) {
        writer.updateDocValues(new Term("id", "" + id), new NumericDocValuesField("gone", 1));
      }
      writer.updateNumericDocValue(new Term("id", "9"), "stock", -5);
      writer.setLiveCommitData(Map.of("checkpoint", "42").entrySet());
    }
  }

  private static Document document(int id, Random random) {
    FieldType text = new FieldType(TextField.TYPE_STORED);
    text.setIndexOptions(IndexOptions.DOCS_AND_FREQS_AND_POSITIONS_AND_OFFSETS);
    FieldType mended = new FieldType(text);
    text.setStoreTermVectors(true);
    text.setStoreTermVectorPositions(true);
    List<String> words = random.ints(6, 0, WORDS.size()).mapToObj(WORDS::get).toList();
    Document document = new Document();
    document.add(new StringField("id", "" + id, Field.Store.YES));
    document.add(new Field("text", String.join(" ", words), text));
    document.add(new Field("mended", String.join(" ", words), mended));
    for (int left = id < 15 ? 0 : random.nextInt(3); left > 0; left--) {
      String city = "Old " + words.get(left);
      document.add(new StoredField("city", city));
      document.add(new StringField("cityKeyword", city, Field.Store.NO));
    }
    document.add(new StoredField("price", random.nextDouble()));
    document.add(new StoredField("blob", new byte[] {-1, (byte) id}));
    document.add(new NumericDocValuesField("rank", random.nextInt(1000)));
    document.add(new NumericDocValuesField("stock", id));
    document.add(new BinaryDocValuesField("binary", new BytesRef(words.get(0))));
    document.add(new SortedDocValuesField("sorted", new BytesRef(words.get(1))));
    for (String word : words.subList(0, random.nextInt(3))) {
      document.add(new SortedSetDocValuesField("set", new BytesRef(word)));
      document.add(new SortedNumericDocValuesField("numbers", word.length()));
    }
    document.add(new IntPoint("place", id, random.nextInt(100)));
    document.add(new KnnFloatVectorField("floats", new float[] {id, random.nextFloat()}));
    document.add(new KnnByteVectorField("bytes", new byte[] {(byte) id, 2}));
    return document;
  }

  /** What a document has in a field, as one string for each kind of structure. */
  static List<String> describe(LeafReader reader, int doc, String field) throws IOException {
    List<String> parts = new ArrayList<>();
    FieldInfo info = reader.getFieldInfos().fieldInfo(field);
    for (IndexableField stored : reader.storedFields().document(doc).getFields(field)) {
      parts.add(stored.stringValue() + "|" + stored.numericValue() + "|" + stored.binaryValue());
    }
    parts.addAll(indexed(reader, doc, field));
    parts.addAll(postings(reader.termVectors().get(doc, field), 0));
    parts.add(docValues(reader, doc, info));
    if (info.getPointDimensionCount() > 0) {
      parts.add(points(reader.getPointValues(field), doc));
    }
    if (info.getVectorDimension() > 0) {
      parts.add(vector(reader, doc, info));
    }
    return parts;
  }

  /** A vector's similarity to three others, since Lucene 9 and 10 share no way to read it. */
  private static String vector(LeafReader reader, int doc, FieldInfo info) throws IOException {
    StringBuilder all = new StringBuilder();
    for (byte[] probe : new byte[][] {{0, 0}, {9, 0}, {0, 9}}) {
      VectorScorer scorer =
          info.getVectorEncoding() == VectorEncoding.BYTE
              ? reader.getByteVectorValues(info.name).scorer(probe)
              : reader.getFloatVectorValues(info.name).scorer(new float[] {probe[0], probe[1]});
      all.append(scorer.iterator().advance(doc) == doc ? scorer.score() : -1).append(' ');
    }
    return all.toString();
  }

  static List<String> indexed(LeafReader reader, int doc, String field) throws IOException {
    List<String> parts = postings(reader.terms(field), doc);
    NumericDocValues norms = reader.getNormValues(field);
    if (norms != null && norms.advanceExact(doc)) {
      parts.add("norm " + norms.longValue());
    }
    return parts;
  }

  private static List<String> postings(Terms terms, int doc) throws IOException {
    List<String> parts = new ArrayList<>();
    TermsEnum each = terms == null ? TermsEnum.EMPTY : terms.iterator();
    while (each.next() != null) {
      PostingsEnum at = each.postings(null, PostingsEnum.ALL);
      if (at.advance(doc) == doc) {
        parts.add(each.term().utf8ToString() + " x" + at.freq());
        for (int left = terms.hasPositions() ? at.freq() : 0; left > 0; left--) {
          parts.add(
              at.nextPosition() + ":" + at.startOffset() + "-" + at.endOffset() + at.getPayload());
        }
      }
    }
    return parts;
  }

  private static String docValues(LeafReader reader, int doc, FieldInfo info) throws IOException {
    StringBuilder all = new StringBuilder(info.getDocValuesType().name());
    switch (info.getDocValuesType()) {
      case NUMERIC, SORTED_NUMERIC -> {
        SortedNumericDocValues values = DocValues.getSortedNumeric(reader, info.name);
        for (int left = values.advanceExact(doc) ? values.docValueCount() : 0; left > 0; left--) {
          all.append(' ').append(values.nextValue());
        }
      }
      case SORTED, SORTED_SET -> {
        SortedSetDocValues values = DocValues.getSortedSet(reader, info.name);
        for (int left = values.advanceExact(doc) ? values.docValueCount() : 0; left > 0; left--) {
          all.append(values.lookupOrd(values.nextOrd()));
        }
      }
      case BINARY -> {
        BinaryDocValues values = reader.getBinaryDocValues(info.name);
        all.append(values.advanceExact(doc) ? values.binaryValue() : "");
      }
      case NONE -> {}
    }
    return all.toString();
  }

  private static String points(PointValues points, int doc) throws IOException {
    StringBuilder all = new StringBuilder();
    points.intersect(
        new PointValues.IntersectVisitor() {
          @Override
          public void visit(int docID) {
            throw new AssertionError();
          }

          @Override
          public void visit(int docID, byte[] value) {
            all.append(docID == doc ? Arrays.toString(value) : "");
          }

          @Override
          public PointValues.Relation compare(byte[] min, byte[] max) {
            return PointValues.Relation.CELL_CROSSES_QUERY;
          }
        });
    return all.toString();
  }

  /** Gives every other token a payload, and mends the terms of {@code mended}. */
  private static final class WithPayloads extends Analyzer {
    WithPayloads() {
      super(PER_FIELD_REUSE_STRATEGY);
    }

    @Override
    protected TokenStreamComponents createComponents(String field) {
      Tokenizer words = new StandardTokenizer();
      return new TokenStreamComponents(
          words,
          new TokenFilter(words) {
            private final PayloadAttribute payload = addAttribute(PayloadAttribute.class);

            @Override
            public boolean incrementToken() throws IOException {
              if (!input.incrementToken()) {
                return false;
              }
              int start = getAttribute(OffsetAttribute.class).startOffset();
              payload.setPayload(start % 2 == 0 ? new BytesRef("at " + start) : null);
              var term = getAttribute(CharTermAttribute.class);
              String canonical = CANONICAL.get(term.toString());
              if (field.equals("mended") && canonical != null) {
                term.setEmpty().append(canonical);
              }
              return true;
            }
          });
    }
  }
}
