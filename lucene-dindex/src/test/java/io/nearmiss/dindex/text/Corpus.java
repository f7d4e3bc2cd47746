package io.nearmiss.dindex.text;

import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.WholeValues;
import java.io.Closeable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.NumericDocValuesField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.IOUtils;

/** A small index in memory whose hits are told by the texts that they were made from. */
public final class Corpus implements Closeable {
  public static final String FIELD = "text";
  public static final Analyzer STANDARD = new StandardAnalyzer();
  public static final TextQueryBuilder QUERIES = new TextQueryBuilder(STANDARD).withField(FIELD);

  /** The ways to hold the same documents, all of which must give the same results. */
  public enum Layout {
    STOCK(false, 1),
    STOCK_IN_20_SEGMENTS(false, 20),
    SIDECAR(true, 1),
    SIDECAR_IN_20_SEGMENTS(true, 20);

    private final boolean hasSidecar;
    private final int segments;

    Layout(boolean hasSidecar, int segments) {
      this.hasSidecar = hasSidecar;
      this.segments = segments;
    }
  }

  private final Directory directory = new ByteBuffersDirectory();
  private final IndexWriter writer;
  private final List<String> texts = new ArrayList<>();
  private DirectoryReader reader;

  public Corpus(
      Layout layout, Analyzer analyzer, List<String> texts, Function<String, List<Field>> fields)
      throws IOException {
    IndexWriterConfig config =
        new IndexWriterConfig(analyzer)
            .setMergePolicy(NoMergePolicy.INSTANCE)
            .setSoftDeletesField("deleted");
    if (layout.hasSidecar) {
      config.setCodec(new SidecarCodec().with(FIELD, DIndexSection.FASTEST));
    }
    writer = new IndexWriter(directory, config);
    int perSegment = Math.max(1, (texts.size() + layout.segments - 1) / layout.segments);
    for (int i = 0; i < texts.size(); i++) {
      Document document = new Document();
      document.add(new StringField("id", texts.get(i), Field.Store.YES));
      fields.apply(texts.get(i)).forEach(document::add);
      writer.addDocument(document);
      if ((i + 1) % perSegment == 0) {
        writer.flush();
      }
    }
    reader = DirectoryReader.open(writer);
  }

  public static Corpus of(String... texts) throws IOException {
    return of(Layout.SIDECAR, STANDARD, List.of(texts));
  }

  public static Corpus of(Layout layout, String... texts) throws IOException {
    return of(layout, STANDARD, List.of(texts));
  }

  public static Corpus of(Layout layout, Analyzer analyzer, List<String> texts) throws IOException {
    return new Corpus(layout, analyzer, texts, text -> List.of(text(FIELD, text)));
  }

  /** Each text as one term. */
  public static Corpus ofValues(Layout layout, List<String> values) throws IOException {
    return new Corpus(
        layout, STANDARD, values, value -> List.of(new StringField(FIELD, value, Field.Store.YES)));
  }

  public static Field text(String field, String text) {
    return new TextField(field, text, Field.Store.YES);
  }

  public void delete(String text, boolean softly) throws IOException {
    Term id = new Term("id", text);
    if (softly) {
      writer.updateDocValues(id, new NumericDocValuesField("deleted", 1));
    } else {
      writer.deleteDocuments(id);
    }
    texts.clear();
    reader.close();
    reader = DirectoryReader.open(writer);
  }

  public void show(WholeValues values) throws IOException {
    reader = values.wrap(reader);
  }

  public IndexSearcher searcher() {
    return new IndexSearcher(reader);
  }

  public TermSearcher terms() throws IOException {
    return new TermSearcher(reader, FIELD);
  }

  public List<ScoreDoc> scored(Query query) throws IOException {
    return Arrays.asList(searcher().search(query, Math.max(1, reader.maxDoc())).scoreDocs);
  }

  public String textOf(int doc) throws IOException {
    if (texts.isEmpty()) {
      StoredFields stored = reader.storedFields();
      while (texts.size() < reader.maxDoc()) {
        texts.add(stored.document(texts.size()).get("id"));
      }
    }
    return texts.get(doc);
  }

  /** All hits, best first. */
  public List<String> hits(Query query) throws IOException {
    List<String> hits = new ArrayList<>();
    for (ScoreDoc hit : scored(query)) {
      hits.add(textOf(hit.doc));
    }
    return hits;
  }

  @Override
  public void close() throws IOException {
    IOUtils.close(reader, writer, directory);
  }
}
