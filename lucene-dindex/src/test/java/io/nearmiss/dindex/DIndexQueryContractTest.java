package io.nearmiss.dindex;

import static io.nearmiss.dindex.TestIndex.FIELD;

import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiBits;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.BooleanClause.Occur;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.BoostQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.tests.index.RandomIndexWriter;
import org.apache.lucene.tests.search.CheckHits;
import org.apache.lucene.tests.search.QueryUtils;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;
import org.apache.lucene.util.Bits;

/** Lucene's contract for queries, behind the readers and searchers that its framework picks. */
public class DIndexQueryContractTest extends LuceneTestCase {
  public void testQueriesAreEqualOnlyWhenAllTheirPartsAre() {
    Tolerance swaps = Tolerance.radius(1).measuredBy(EditDistance.LEVENSHTEIN.withTranspositions());
    List<Query> queries =
        List.of(
            DIndexQuery.within("f", "a", 1),
            DIndexQuery.within("g", "a", 1),
            DIndexQuery.within("f", "b", 1),
            DIndexQuery.within("f", "a", 2),
            DIndexQuery.within("f", "a", swaps),
            DIndexQuery.within("f", "a", swaps.asPrefix()),
            DIndexQuery.within("f", "a", swaps.withRequiredPrefix(1)),
            DIndexQuery.nearest("f", "a", 1),
            DIndexQuery.nearest("f", "a", 2),
            DIndexQuery.nearest("f", "a", 1, swaps),
            DIndexQuery.nearest("f", "a", 1, swaps, new MatchAllDocsQuery()));
    for (int i = 0; i < queries.size(); i++) {
      QueryUtils.check(queries.get(i));
      for (int j = 0; j < i; j++) {
        QueryUtils.checkUnequal(queries.get(i), queries.get(j));
        assertNotEquals(queries.get(i).toString(), queries.get(j).toString());
      }
    }
    QueryUtils.checkEqual(queries.get(0), DIndexQuery.within("f", "a", Tolerance.radius(1)));
  }

  public void testHitsAndScoresEqualThePlainScan() throws IOException {
    RandomText texts = new RandomText(random());
    List<String> values = texts.family(atLeast(300), 1, 8);
    IndexWriterConfig config = newIndexWriterConfig();
    Codec stock = TestUtil.getDefaultCodec();
    config.setCodec(
        random().nextBoolean()
            ? stock
            : new SidecarCodec(stock).with(FIELD, DIndexSection.FASTEST));
    try (Directory directory = newDirectory();
        RandomIndexWriter writer = new RandomIndexWriter(random(), directory, config)) {
      for (int id = 0; id < values.size(); id++) {
        Document document = new Document();
        document.add(newStringField("colour", "c" + id % 7, Field.Store.YES));
        for (int n = random().nextInt(3); n > 0; n--) {
          document.add(newStringField(FIELD, texts.pick(values), Field.Store.YES));
        }
        writer.addDocument(document);
      }
      for (int radius = 0; radius < 8; radius++) {
        try (IndexReader reader = writer.getReader()) {
          check(newSearcher(reader), texts.edit(texts.pick(values), 1), radius % 5);
        }
        if (radius == 4) {
          writer.deleteDocuments(new Term("colour", "c0"));
        }
      }
    }
  }

  private static void checkHits(Query query, IndexSearcher searcher, int[] expected)
      throws IOException {
    ScoreDoc[] hits = searcher.search(query, searcher.getIndexReader().maxDoc()).scoreDocs;
    assertArrayEquals(expected, Arrays.stream(hits).mapToInt(hit -> hit.doc).sorted().toArray());
    // Lucene's own checks hold for no query that matches a deleted document, not even TermQuery.
    if (!searcher.getIndexReader().hasDeletions()) {
      CheckHits.checkHitCollector(random(), query, FIELD, searcher, expected);
      CheckHits.checkMatches(query, searcher);
    }
  }

  private void check(IndexSearcher searcher, String text, int radius) throws IOException {
    IndexReader reader = searcher.getIndexReader();
    StoredFields stored = reader.storedFields();
    Bits live = MultiBits.getLiveDocs(reader);
    int[] distances = new int[reader.maxDoc()];
    List<Integer> red = new ArrayList<>();
    for (int doc = 0; doc < distances.length; doc++) {
      distances[doc] = Integer.MAX_VALUE;
      if (live == null || live.get(doc)) {
        for (String value : stored.document(doc).getValues(FIELD)) {
          distances[doc] = Math.min(distances[doc], PlainDistance.LEVENSHTEIN.between(text, value));
        }
        if (stored.document(doc).get("colour").equals("c1")) {
          red.add(doc);
        }
      }
    }
    Query query = DIndexQuery.within(FIELD, text, radius);
    int[] near = IntStream.range(0, distances.length).filter(d -> distances[d] <= radius).toArray();
    checkHits(query, searcher, near);
    CheckHits.checkExplanations(query, FIELD, searcher, true);
    CheckHits.checkTopScores(random(), query, searcher);
    assertEquals(near.length, searcher.count(query));
    for (ScoreDoc hit : searcher.search(new BoostQuery(query, 3), distances.length).scoreDocs) {
      assertEquals(3f / (1 + distances[hit.doc]), hit.score, 0);
    }
    for (Occur occur : List.of(Occur.FILTER, Occur.MUST_NOT)) {
      Query both =
          new BooleanQuery.Builder()
              .add(new TermQuery(new Term("colour", "c1")), Occur.MUST)
              .add(query, occur)
              .build();
      int[] expected =
          red.stream()
              .mapToInt(d -> d)
              .filter(d -> (distances[d] <= radius) == (occur == Occur.FILTER))
              .toArray();
      checkHits(both, searcher, expected);
    }
    Query nearest = DIndexQuery.nearest(FIELD, text, 1 + radius);
    if (!reader.hasDeletions()) {
      QueryUtils.check(random(), searcher.rewrite(nearest), searcher);
    }
    CheckHits.checkExplanations(nearest, FIELD, searcher, true);
  }
}
