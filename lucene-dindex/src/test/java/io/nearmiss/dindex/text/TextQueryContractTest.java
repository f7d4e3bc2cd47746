package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.QUERIES;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.io.IOException;
import java.util.List;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.DisjunctionMaxQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.TopScoreDocCollectorManager;
import org.apache.lucene.store.Directory;
import org.apache.lucene.tests.index.RandomIndexWriter;
import org.apache.lucene.tests.search.CheckHits;
import org.apache.lucene.tests.search.QueryUtils;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;

/** Lucene's own checks of queries, weights and scorers, over its asserting readers and codecs. */
public class TextQueryContractTest extends LuceneTestCase {
  public void testQueriesKeepLucenesContracts() throws IOException {
    try (Directory directory = newDirectory();
        RandomIndexWriter writer = new RandomIndexWriter(random(), directory, Corpus.STANDARD)) {
      for (int i = 0; i < 60; i++) {
        writer.addDocument(List.of(Corpus.text(FIELD, text(5))));
      }
      try (IndexReader reader = writer.getReader()) {
        IndexSearcher searcher = newSearcher(reader);
        for (int i = 0; i < 2; i++) {
          TextQueryBuilder queries = i % 2 == 0 ? QUERIES : QUERIES.asYouType();
          String text = text(2);
          for (Query query :
              List.of(queries.allWords(text), queries.anyWords(text), queries.phrase(text, i))) {
            QueryUtils.check(query);
            QueryUtils.check(random(), searcher.rewrite(query), searcher);
            CheckHits.checkTopScores(random(), query, searcher);
            CheckHits.checkMatches(query, searcher);
          }
        }
      }
    }
  }

  public void testTheLeastCompetitiveScoreNeverFallsInsideADisjunctionMax() throws IOException {
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig(Corpus.STANDARD))) {
      for (int i = 0; i < 300; i++) {
        String text = (i == 200 ? "copper kettle" : "kettle") + " x".repeat(300 - i);
        writer.addDocument(List.of(Corpus.text(FIELD, text)));
      }
      try (IndexReader reader = DirectoryReader.open(writer)) {
        Query copper = new BoostQuery(new TermQuery(new Term(FIELD, "copper")), 10);
        for (Query kettle : List.of(QUERIES.allWords("kettle"), QUERIES.anyWords("kettle"))) {
          Query either = new DisjunctionMaxQuery(List.of(kettle, copper), 0);
          var best = new TopScoreDocCollectorManager(1, null, 1);
          assertEquals(200, new IndexSearcher(reader).search(either, best).scoreDocs[0].doc);
        }
      }
    }
  }

  private static String text(int words) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < words; i++) {
      text.append(" a").append(TestUtil.randomSimpleStringRange(random(), 'a', 'b', 5));
    }
    return text.toString();
  }
}
