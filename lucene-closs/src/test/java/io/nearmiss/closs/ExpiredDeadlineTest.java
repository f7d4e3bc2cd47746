package io.nearmiss.closs;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;
import static org.junit.jupiter.api.Named.named;

import io.nearmiss.closs.expand.Expander;
import io.nearmiss.closs.gram.BagSearcher;
import io.nearmiss.closs.gram.OverlapQuery;
import io.nearmiss.closs.match.MatchBatch;
import io.nearmiss.closs.match.MatchQuery;
import io.nearmiss.closs.match.MatchSearcher;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.Join;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.dindex.suggest.Suggester;
import io.nearmiss.dindex.text.TextQueryBuilder;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.util.ThreadInterruptedException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every public way to search, with its time up or its thread interrupted. The index is tiny, so
 * that no search lasts long enough to meet a check by chance.
 */
class ExpiredDeadlineTest {
  private static final String FIELD = "text";
  private static final String WHOLE = "whole";
  private static final Analyzer ANALYZER = new StandardAnalyzer();
  private static final Tolerance TWO = Tolerance.radius(2);
  private static final Query ALL = new MatchAllDocsQuery();

  /** A call on searchers that have the same time-out. */
  interface Call {
    void on(TermSearcher terms, MatchSearcher rows) throws IOException;
  }

  private DirectoryReader reader;

  @BeforeEach
  void index() throws IOException {
    try (IndexWriter writer =
        new IndexWriter(new ByteBuffersDirectory(), new IndexWriterConfig(ANALYZER))) {
      for (String text : List.of("copper kettle", "copper kettle", "copper kettle", "coper pan")) {
        writer.addDocument(
            List.of(
                new TextField(FIELD, text, Field.Store.NO),
                new StringField(WHOLE, text, Field.Store.NO)));
      }
      reader = DirectoryReader.open(writer);
    }
  }

  @AfterEach
  void close() throws IOException {
    Thread.interrupted();
    reader.close();
  }

  static Stream<Named<Call>> calls() throws IOException {
    TypoModel model = TypoModel.learn(Vocabularies.of("copper=100", "coper"));
    return Stream.of(
        named("within", (terms, rows) -> terms.within("ketle", 2)),
        named("nearest", (terms, rows) -> terms.nearest("ketle", 1)),
        named("forEachWithin", (terms, rows) -> terms.forEachWithin("ketle", TWO, term -> {})),
        named(
            "forEachInAnySegment",
            (terms, rows) -> terms.forEachInAnySegment("ketle", TWO, (term, distance) -> {})),
        named("forEachTerm", (terms, rows) -> terms.forEachTerm((term, count) -> {})),
        named("count", (terms, rows) -> terms.count("kettle")),
        named("withFilter", (terms, rows) -> terms.withFilter(ALL)),
        named("join", (terms, rows) -> Join.within(terms, TWO).forEach(pair -> {})),
        named("join of two", (terms, rows) -> Join.between(terms, terms, TWO).forEach(pair -> {})),
        named("suggest", (terms, rows) -> new Suggester(terms).suggest("ketle", 1)),
        named("didYouMean", (terms, rows) -> new Suggester(terms).didYouMean("pan", ANALYZER)),
        named("vocabulary", (terms, rows) -> Vocabulary.of(terms)),
        named("learn", (terms, rows) -> TypoModel.learn(terms)),
        named("groupOf", (terms, rows) -> model.groupOf(terms, "coper")),
        named("best match", (terms, rows) -> rows.best("ketle", 1)),
        named("a match's documents", (terms, rows) -> rows.documents(List.of("copper kettle"))),
        named("match filter", (terms, rows) -> rows.withFilter(ALL)),
        named(
            "match batch", (terms, rows) -> new MatchBatch(rows).match(List.of(List.of("ketle")))));
  }

  static Stream<Query> queries() {
    TextQueryBuilder text = new TextQueryBuilder(ANALYZER).withField(FIELD);
    return Stream.of(
        DIndexQuery.within(FIELD, "ketle", 2),
        DIndexQuery.nearest(FIELD, "ketle", 1),
        DIndexQuery.nearest(FIELD, "ketle", 1, TWO, ALL),
        DIndexQuery.of(FIELD, List.of(new Neighbor("kettle", 1, 1))),
        text.anyWords("copper ketle"),
        text.mostWords("copper ketle", 1),
        text.allWords("copper ketle"),
        text.allWords("copper kettle"),
        text.phrase("copper ketle"),
        text.asYouType().anyWords("copper ket"),
        text.withVariants(Expander.fromIndex()).allWords("copper"),
        Expander.fromIndex().query(FIELD, "copper"),
        new OverlapQuery(FIELD, "ketle", 3),
        new MatchQuery(FIELD, "kettle", 1));
  }

  private Executable calling(Call call, QueryTimeout timeout) throws IOException {
    TermSearcher terms = new TermSearcher(reader, FIELD).withTimeout(timeout);
    MatchSearcher rows = new MatchSearcher(reader, WHOLE).withTimeout(timeout);
    return () -> call.on(terms, rows);
  }

  private static void assertInterrupted(Executable work) {
    Thread.currentThread().interrupt();
    assertThrows(ThreadInterruptedException.class, work);
  }

  @ParameterizedTest
  @MethodSource("calls")
  void aCallThrowsWhetherItsStructuresAreBuiltOrNot(Call call) throws Throwable {
    for (int round = 0; round < 2; round++) {
      assertThrows(TimedOutException.class, calling(call, () -> true));
      assertInterrupted(calling(call, () -> false));
      calling(call, () -> false).execute();
    }
  }

  @ParameterizedTest
  @MethodSource("queries")
  void aQueryReportsItsTimeOutAndIsWholeAfterwards(Query query) throws IOException {
    for (int round = 0; round < 2; round++) {
      IndexSearcher late = new IndexSearcher(reader);
      late.setTimeout(() -> true);
      assertEquals(0, late.search(query, 10).scoreDocs.length);
      assertTrue(late.timedOut());
      IndexSearcher searcher = new IndexSearcher(reader);
      assertInterrupted(() -> searcher.search(query, 10));
      assertTrue(searcher.search(query, 10).scoreDocs.length >= 3);
      assertFalse(searcher.timedOut());
    }
  }

  @Test
  void workThatTakesNoTimeOutEndsAtAnInterrupt() throws IOException {
    Vocabulary words = Vocabularies.of("copper=100", "coper");
    Clustering clustering = new Clusterer().cluster(words);
    for (Method method : Method.values()) {
      assertInterrupted(() -> new Clusterer().withMethod(method).cluster(words));
    }
    assertInterrupted(clustering::suggestions);
    assertInterrupted(() -> clustering.explain("coper"));
    assertInterrupted(() -> TypoModel.learn(words));
    assertInterrupted(() -> Expander.fromIndex().warm(reader, FIELD));
    assertInterrupted(() -> new BagSearcher(reader, FIELD).neighborhood("ketle", 3));
    assertInterrupted(() -> new BagSearcher(reader, FIELD).proximityGraph("ketle"));
  }
}
