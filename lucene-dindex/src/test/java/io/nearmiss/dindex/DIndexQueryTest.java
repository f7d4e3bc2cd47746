package io.nearmiss.dindex;

import static io.nearmiss.dindex.TestIndex.FIELD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LRUQueryCache;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.ThreadInterruptedException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class DIndexQueryTest {
  /** Enough long values that a search at a wide radius checks its deadline several times. */
  private static TestIndex large;

  private static Query costly;

  @BeforeAll
  static void index() throws IOException {
    RandomText texts = new RandomText(RandomText.seeded(1));
    large =
        TestIndex.of(
            IntStream.range(0, 20_000).mapToObj(i -> texts.text(150, 160)).toArray(String[]::new));
    costly = DIndexQuery.within(FIELD, large.live.get(0), 500);
  }

  @AfterAll
  static void close() throws IOException {
    large.close();
  }

  @Test
  void nearestMatchesTheDocumentsOfTheNearestLiveTerms() throws IOException {
    for (int seed = 0; seed < 20; seed++) {
      Random random = RandomText.seeded(seed);
      RandomText texts = new RandomText(random);
      List<String> values = texts.family(200, 2, 8);
      try (TestIndex index = TestIndex.random(random, values)) {
        String text = texts.edit(texts.pick(values), 2);
        List<String> expected = new ArrayList<>();
        for (Neighbor near :
            index.scan(t -> PlainDistance.LEVENSHTEIN.between(text, t)).subList(0, 6)) {
          IntStream.range(0, (int) near.count()).forEach(i -> expected.add(near.term()));
        }
        List<String> found =
            values(new IndexSearcher(index.reader), DIndexQuery.nearest(FIELD, text, 6));
        assertEquals(expected.stream().sorted().toList(), found.stream().sorted().toList());
      }
    }
  }

  @Test
  void aFilterAppliesBeforeTheNearestAreChosen() throws IOException {
    try (TestIndex index = TestIndex.of("cat", "cot", "coat", "boat", "coat")) {
      Query filter = new TermInSetQuery("id", List.of(new BytesRef("2"), new BytesRef("3")));
      Query query = DIndexQuery.nearest(FIELD, "cat", 2, Tolerance.ANY, filter);
      assertEquals(List.of("coat", "boat"), values(new IndexSearcher(index.reader), query));
      assertEquals(
          List.of(new Neighbor("coat", 1, 1)),
          index.searcher().withFilter(filter).nearest("cat", 1));
    }
  }

  @Test
  void anyNumberOfTermsCanMatch() throws IOException {
    IndexSearcher searcher = new IndexSearcher(large.reader);
    assertEquals(20_000, searcher.count(costly));
    assertEquals(3000, searcher.count(DIndexQuery.nearest(FIELD, "x", 3000)));
  }

  @Test
  void aFieldThatNoDocumentHasMatchesNothing() throws IOException {
    IndexSearcher searcher = new IndexSearcher(large.reader);
    assertEquals(0, searcher.count(DIndexQuery.within("absent", "x", 9)));
    assertEquals(0, searcher.count(DIndexQuery.nearest("absent", "x", 9)));
  }

  @Test
  void aSearchersTimeOutEndsTheSearchAndIsReported() throws IOException {
    for (Query query : List.of(costly, DIndexQuery.nearest(FIELD, large.live.get(0), 5000))) {
      IndexSearcher searcher = new IndexSearcher(large.reader);
      AtomicInteger looks = new AtomicInteger();
      searcher.setTimeout(() -> looks.incrementAndGet() > 2);
      assertEquals(0, searcher.search(query, 10).scoreDocs.length);
      assertTrue(searcher.timedOut());
    }
  }

  @Test
  void explainingAndHighlightingObeyASearchersTimeOut() throws IOException {
    IndexSearcher searcher = new IndexSearcher(large.reader);
    searcher.setTimeout(() -> true);
    Weight weight = searcher.createWeight(costly, ScoreMode.COMPLETE, 1);
    assertThrows(TimedOutException.class, () -> weight.explain(large.reader.leaves().get(0), 0));
    assertThrows(TimedOutException.class, () -> weight.matches(large.reader.leaves().get(0), 0));
  }

  @Test
  void whatATimeOutCutShortIsNeverCached() throws IOException {
    LRUQueryCache cache = new LRUQueryCache(10, 1 << 24, leaf -> true, Float.POSITIVE_INFINITY);
    IndexSearcher hurried = caching(cache);
    hurried.setTimeout(() -> true);
    assertEquals(0, hurried.count(costly));
    IndexSearcher patient = caching(cache);
    assertEquals(20_000, patient.count(costly));
    assertFalse(patient.timedOut());
    assertEquals(1, cache.getCacheSize());
  }

  @Test
  void aReadersTimeOutEndsTheSearch() throws IOException {
    AtomicInteger looks = new AtomicInteger();
    DirectoryReader exitable =
        ExitableDirectoryReader.wrap(large.reader, () -> looks.incrementAndGet() > 3);
    Query fruitless = DIndexQuery.within(FIELD, "§".repeat(155), 100);
    assertThrows(
        ExitableDirectoryReader.ExitingReaderException.class,
        () -> new IndexSearcher(exitable).count(fruitless));
  }

  @Test
  void aTermSearchersTimeOutThrowsOnEveryWay() throws IOException {
    for (Tolerance wide : List.of(Tolerance.ANY, Tolerance.ANY.asPrefix())) {
      AtomicInteger looks = new AtomicInteger();
      TermSearcher timed = large.searcher().withTimeout(() -> looks.incrementAndGet() > 2);
      assertThrows(TimedOutException.class, () -> timed.within(large.live.get(0), wide));
    }
  }

  @Test
  void givenTermsMatchAtTheirGivenDistances() throws IOException {
    try (TestIndex index = TestIndex.of("cat", "cot", "dog")) {
      Query query =
          DIndexQuery.of(FIELD, List.of(new Neighbor("cat", 2, 1), new Neighbor("dog", 1, 1)));
      assertEquals(List.of("dog", "cat"), values(new IndexSearcher(index.reader), query));
      assertThrows(
          IllegalArgumentException.class,
          () -> DIndexQuery.of(FIELD, List.of(new Neighbor("cat", -1, 1))));
    }
  }

  @Test
  void anInterruptEndsTheSearchAndLeavesTheNextOneRight() throws IOException {
    IndexSearcher searcher = new IndexSearcher(large.reader);
    Thread.currentThread().interrupt();
    assertThrows(ThreadInterruptedException.class, () -> searcher.count(costly));
    assertEquals(20_000, searcher.count(costly));
  }

  @Test
  void theExplanationNamesTheNearestTerm() throws IOException {
    try (TestIndex index = TestIndex.of("receive")) {
      IndexSearcher searcher = new IndexSearcher(index.reader);
      String explanation = searcher.explain(DIndexQuery.within(FIELD, "recieve", 2), 0).toString();
      assertTrue(explanation.contains("2 = distance of \"receive\""), explanation);
      assertEquals(1, searcher.count(new TermQuery(new Term(FIELD, "receive"))));
    }
  }

  private static IndexSearcher caching(LRUQueryCache cache) {
    IndexSearcher searcher = new IndexSearcher(large.reader);
    searcher.setQueryCache(cache);
    searcher.setQueryCachingPolicy(new AlwaysCache());
    return searcher;
  }

  private static List<String> values(IndexSearcher searcher, Query query) throws IOException {
    List<String> values = new ArrayList<>();
    for (ScoreDoc hit : searcher.search(query, 1000).scoreDocs) {
      values.add(searcher.storedFields().document(hit.doc).get(FIELD));
    }
    return values;
  }
}
