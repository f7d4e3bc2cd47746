package io.nearmiss.dindex.existing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.DIndexSection;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.SidecarWarmer;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.SerialMergeScheduler;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** No query deletes what a search would not find, and nothing of ours closes a writer. */
class WriterSafetyTest {
  private static final List<String> NAMES = List.of("anna", "anne", "boris", "carla", "dmitri");
  private static final Query NEAREST = DIndexQuery.nearest("name", "anna", 1);

  private IndexWriter writer;

  /** A segment for each name, none of them committed. */
  @BeforeEach
  void index() throws IOException {
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(new SidecarCodec().with("name", DIndexSection.FASTEST))
            .setMergeScheduler(new SerialMergeScheduler())
            .setMergedSegmentWarmer(new SidecarWarmer().with("copy", DIndexSection.FASTEST));
    writer = new IndexWriter(new ByteBuffersDirectory(), config);
    for (String name : NAMES) {
      add(name);
      writer.flush();
    }
  }

  private void add(String name) throws IOException {
    writer.addDocument(
        List.of(
            new StringField("name", name, Field.Store.YES),
            new StringField("copy", name, Field.Store.NO),
            new StoredField("age", 42)));
  }

  @AfterEach
  void close() throws IOException {
    Thread.interrupted();
    writer.close();
  }

  private List<String> leftAfterDeleting(Query... queries) throws IOException {
    writer.deleteDocuments(queries);
    try (DirectoryReader reader = DirectoryReader.open(writer)) {
      List<String> left = new ArrayList<>();
      for (var hit : new IndexSearcher(reader).search(new MatchAllDocsQuery(), 99).scoreDocs) {
        left.add(reader.storedFields().document(hit.doc).get("name"));
      }
      return left.stream().sorted().toList();
    }
  }

  private static Query allBut(Query query) {
    return new BooleanQuery.Builder()
        .add(new MatchAllDocsQuery(), Occur.MUST)
        .add(query, Occur.MUST_NOT)
        .build();
  }

  @Test
  void aDeleteThatNeedsTheWholeIndexIsCalledOffHoweverItIsNested() throws IOException {
    assertEquals(NAMES, leftAfterDeleting(NEAREST));
    assertEquals(NAMES, leftAfterDeleting(allBut(NEAREST)));
    assertEquals(NAMES, leftAfterDeleting(allBut(allBut(NEAREST))));
  }

  @Test
  void otherDeletesOfTheSameCallGoAhead() throws IOException {
    Query boris = new TermQuery(new Term("name", "boris"));
    assertEquals(
        List.of("carla", "dmitri"),
        leftAfterDeleting(NEAREST, boris, DIndexQuery.within("name", "anna", 1)));
  }

  @Test
  void aRewrittenQueryDeletesWhatItFound() throws IOException {
    try (DirectoryReader reader = DirectoryReader.open(writer)) {
      assertEquals(
          NAMES.subList(1, 5), leftAfterDeleting(new IndexSearcher(reader).rewrite(NEAREST)));
    }
  }

  @Test
  void aRewriteThatTimedOutDeletesNothing() throws IOException {
    try (DirectoryReader reader = DirectoryReader.open(writer)) {
      IndexSearcher late = new IndexSearcher(reader);
      late.setTimeout(() -> true);
      assertEquals(NAMES, leftAfterDeleting(late.rewrite(allBut(NEAREST))));
    }
  }

  @Test
  void aQueryOfWholeValuesWhichAWriterCannotSeeDeletesNothing() throws IOException {
    String whole = WholeValues.nameOf("name");
    Query text = new TextQueryBuilder(new KeywordAnalyzer()).withField(whole).allWords("anna");
    try (DirectoryReader reader =
        new WholeValues().with("name").wrap(DirectoryReader.open(writer))) {
      for (Query query :
          List.of(
              DIndexQuery.within(whole, "anna", 0), DIndexQuery.nearest(whole, "anna", 1), text)) {
        assertEquals(
            NAMES,
            leftAfterDeleting(allBut(query), new IndexSearcher(reader).rewrite(allBut(query))));
      }
    }
  }

  @Test
  void aSearchOfOneSegmentIsNotTakenForADelete() throws IOException {
    try (DirectoryReader reader = DirectoryReader.open(writer)) {
      IndexSearcher searcher = new IndexSearcher(reader.leaves().get(2).reader());
      searcher.setQueryCache(null);
      assertEquals(1, searcher.count(NEAREST));
    }
  }

  @Test
  void aFieldThatASearchRefusesDeletesNothing() throws IOException {
    Query age = DIndexQuery.within("age", "42", 1);
    assertEquals(NAMES, leftAfterDeleting(age, allBut(age), DIndexQuery.nearest("age", "42", 1)));
  }

  @Test
  void anInterruptSurvivesAFlushADeleteAndAMergeAndSoDoesTheWriter() throws IOException {
    add("elena");
    Thread.currentThread().interrupt();
    writer.flush();
    writer.deleteDocuments(DIndexQuery.within("copy", "anna", 3));
    writer.flush();
    writer.forceMerge(1, false);
    assertTrue(Thread.interrupted());
    assertEquals(List.of("boris", "dmitri"), leftAfterDeleting());
  }
}
