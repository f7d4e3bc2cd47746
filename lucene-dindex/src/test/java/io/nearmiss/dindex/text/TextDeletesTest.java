package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.QUERIES;
import static io.nearmiss.dindex.text.Corpus.STANDARD;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.miscellaneous.PerFieldAnalyzerWrapper;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A delete by a text query closes no writer, and takes no document that a search would leave. */
class TextDeletesTest {
  private static final Analyzer ANALYZER =
      new PerFieldAnalyzerWrapper(STANDARD, Map.of("stems", new EnglishAnalyzer()));
  private static final TextQueryBuilder STEMMED =
      new TextQueryBuilder(ANALYZER).withField("stems").withCompanion("stems", FIELD);
  private static final List<String> TEXTS =
      List.of("bed", "copper kettle", "he runs", "red", "running shoes");

  private IndexWriter writer;

  /** A segment for each text, none of them committed. */
  @BeforeEach
  void index() throws IOException {
    var config = new IndexWriterConfig(ANALYZER).setMergePolicy(NoMergePolicy.INSTANCE);
    writer = new IndexWriter(new ByteBuffersDirectory(), config);
    for (String text : TEXTS) {
      writer.addDocument(
          List.of(
              Corpus.text(FIELD, text),
              Corpus.text("stems", text),
              new StringField("whole", text, Field.Store.NO),
              new StoredField("number", 42)));
      writer.flush();
    }
  }

  @AfterEach
  void close() throws IOException {
    writer.close();
  }

  @Test
  void aQueryThatEachSegmentCanAnswerDeletesItsHits() throws IOException {
    assertEquals(
        List.of("bed", "he runs", "red"),
        leftAfterDeleting(
            QUERIES.allWords("coper ketle"), QUERIES.withEverySpelling().anyWords("shoez hats")));
  }

  @Test
  void aQueryThatNeedsOtherSegmentsDeletesNothingWronglyUnderMustNot() throws IOException {
    assertEquals(TEXTS, leftAfterDeleting(allBut(STEMMED.allWords("runnign"))));
    assertEquals(TEXTS, leftAfterDeleting(QUERIES.withLikelySpellingsOnly().allWords("runs")));
    assertEquals(TEXTS, leftAfterDeleting(QUERIES.mostWords("copper shoes kettle", 1)));
  }

  @Test
  void aShortWordThatOnlyAnotherSegmentHasIsNotTakenForATypo() throws IOException {
    assertEquals(
        List.of("bed", "copper kettle", "he runs", "running shoes"),
        leftAfterDeleting(QUERIES.allWords("red")));
  }

  @Test
  void aQueryThatASearchRefusesDeletesNothing() throws IOException {
    TextQueryBuilder queries = new TextQueryBuilder(ANALYZER);
    for (Query query :
        List.of(
            queries.withField("stems").withCompanion("stems", "missing").allWords("ketle"),
            queries.withField("whole").phrase("copper kettle"),
            queries.withField("number").allWords("42"))) {
      assertEquals(TEXTS, leftAfterDeleting(query, allBut(query)), query.toString());
    }
  }

  @Test
  void aQueryOverTheBudgetDeletesNothing() throws IOException {
    String words = IntStream.range(0, 2000).mapToObj(i -> "w" + i).collect(joining(" "));
    writer.addDocument(List.of(Corpus.text(FIELD, words)));
    List<String> all = leftAfterDeleting();
    assertEquals(all, leftAfterDeleting(QUERIES.withTypos(Typos.radius(4)).allWords(words)));
  }

  @Test
  void aRewrittenQueryDeletesWhatItFound() throws IOException {
    try (DirectoryReader reader = DirectoryReader.open(writer)) {
      Query found = new IndexSearcher(reader).rewrite(STEMMED.anyWords("runnign"));
      assertEquals(List.of("he runs", "running shoes"), leftAfterDeleting(allBut(found)));
    }
  }

  private static Query allBut(Query query) {
    return new BooleanQuery.Builder()
        .add(new MatchAllDocsQuery(), Occur.MUST)
        .add(query, Occur.MUST_NOT)
        .build();
  }

  private List<String> leftAfterDeleting(Query... queries) throws IOException {
    writer.deleteDocuments(queries);
    try (DirectoryReader reader = DirectoryReader.open(writer)) {
      List<String> left = new ArrayList<>();
      for (ScoreDoc hit : new IndexSearcher(reader).search(new MatchAllDocsQuery(), 99).scoreDocs) {
        left.add(reader.storedFields().document(hit.doc).get(FIELD));
      }
      return left.stream().sorted().toList();
    }
  }
}
