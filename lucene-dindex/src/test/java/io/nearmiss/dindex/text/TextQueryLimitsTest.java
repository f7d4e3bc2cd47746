package io.nearmiss.dindex.text;

import static io.nearmiss.dindex.text.Corpus.FIELD;
import static io.nearmiss.dindex.text.Corpus.QUERIES;
import static io.nearmiss.dindex.text.Corpus.STANDARD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import com.sun.management.ThreadMXBean;
import io.nearmiss.dindex.AlwaysCache;
import io.nearmiss.dindex.text.Corpus.Layout;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.lucene.search.DocIdSetIterator;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.LRUQueryCache;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.ScoreMode;
import org.apache.lucene.search.Weight;
import org.apache.lucene.util.RamUsageEstimator;
import org.apache.lucene.util.ThreadInterruptedException;
import org.junit.jupiter.api.Test;

/** The time and memory that text queries may take. */
class TextQueryLimitsTest {
  @Test
  void anUnfinishedPhraseDoesNotCopyThePositionsOfCommonCompletions() throws IOException {
    String text = (String.join(" ", words(50)) + " ").repeat(20);
    List<String> texts = new ArrayList<>(Collections.nCopies(500, text));
    texts.add("big s7");
    try (Corpus corpus = Corpus.of(Layout.STOCK, STANDARD, texts)) {
      Query query = QUERIES.asYouType().phrase("big s");
      assertEquals(List.of("big s7"), corpus.hits(query));
      ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
      long before = threads.getCurrentThreadAllocatedBytes();
      assertEquals(1, corpus.searcher().count(query));
      long bytes = threads.getCurrentThreadAllocatedBytes() - before;
      assertTrue(bytes < 2_000_000, bytes + " bytes for 500,000 positions");
    }
  }

  @Test
  void aTimeOutAtAnyMomentIsReportedAndLeavesNothingInTheCache() throws IOException {
    try (Corpus corpus = Corpus.of(Layout.STOCK, STANDARD, words(600))) {
      for (Query query :
          List.of(
              QUERIES.withTypos(Typos.radius(2)).anyWords("s100 s22"),
              QUERIES.asYouType().allWords("s"))) {
        int all = corpus.scored(query).size();
        boolean timedOut = true;
        int allowed = 0;
        for (; timedOut; allowed += 1 + allowed / 8) {
          IndexSearcher searcher = corpus.searcher();
          searcher.setQueryCache(new LRUQueryCache(10, 1 << 24, leaf -> true, Float.MAX_VALUE));
          searcher.setQueryCachingPolicy(new AlwaysCache());
          AtomicInteger left = new AtomicInteger(allowed);
          searcher.setTimeout(() -> left.getAndDecrement() <= 0);
          Query rewritten = searcher.rewrite(query);
          int found = searcher.count(rewritten);
          timedOut = searcher.timedOut();
          assertTrue(timedOut || found == all, query + " after " + allowed);
          searcher.setTimeout(null);
          assertEquals(all, searcher.count(rewritten));
          assertEquals(all, searcher.count(query));
        }
        assertTrue(allowed > 30, "the time-out is looked at among the terms of " + query);
      }
    }
  }

  @Test
  void aTimeOutEndsALongRunOfDocumentsThatDoNotMatch() throws IOException {
    try (Corpus corpus = Corpus.of(Layout.STOCK, STANDARD, Collections.nCopies(5000, "b a"))) {
      IndexSearcher searcher = corpus.searcher();
      Query query = searcher.rewrite(QUERIES.phrase("a b"));
      assertEquals(0, searcher.search(query, 1).scoreDocs.length);
      assertFalse(searcher.timedOut());
      AtomicInteger left = new AtomicInteger(4);
      searcher.setTimeout(() -> left.getAndDecrement() <= 0);
      assertEquals(0, searcher.search(query, 1).scoreDocs.length);
      assertTrue(searcher.timedOut());
    }
  }

  @Test
  void theQueryCacheIsChargedForEveryTerm() throws IOException {
    try (Corpus corpus = Corpus.of(String.join(" ", words(2000)))) {
      TextQueryBuilder queries = new TextQueryBuilder(STANDARD).withField(FIELD);
      Query query = corpus.searcher().rewrite(queries.withTypos(Typos.radius(4)).allWords("s"));
      assertTrue(RamUsageEstimator.sizeOf(query, 1024) > 2000 * 40);
    }
  }

  @Test
  void repeatedWordsCostNextToNothing() throws IOException {
    try (Corpus corpus = Corpus.of(Layout.STOCK, STANDARD, shortWords(3000))) {
      TextQueryBuilder queries = QUERIES.withTypos(Typos.radius(3));
      for (Function<String, Query> kind :
          List.<Function<String, Query>>of(queries::phrase, queries::allWords, queries::anyWords)) {
        long few = bytesToSearch(corpus, kind.apply("na ".repeat(32)));
        long many = bytesToSearch(corpus, kind.apply("na ".repeat(1000)));
        assertTrue(many < few + 1000 * 4000, many + " bytes against " + few);
      }
    }
  }

  @Test
  void aLongChainOfWordsThatAllJoinKeepsItsTypos() throws IOException {
    try (Corpus corpus = Corpus.of("na", "nana")) {
      List<ScoreDoc> hits = corpus.scored(QUERIES.allWords("na ".repeat(1000)));
      assertEquals(
          List.of(0, 500), hits.stream().map(hit -> TextQueryBuilder.typosOf(hit.score)).toList());
    }
  }

  private static long bytesToSearch(Corpus corpus, Query query) throws IOException {
    assertTrue(corpus.searcher().search(query, 1).scoreDocs.length <= 1);
    ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    long before = threads.getCurrentThreadAllocatedBytes();
    assertTrue(corpus.searcher().search(query, 1).scoreDocs.length <= 1);
    return threads.getCurrentThreadAllocatedBytes() - before;
  }

  @Test
  void aQueryOverTheBudgetIsRefusedWithTheWayOut() throws IOException {
    List<String> words = shortWords(3000);
    try (Corpus corpus = Corpus.of(Layout.STOCK, STANDARD, words)) {
      TextQueryBuilder lenient = QUERIES.withTypos(Typos.radius(3));
      String text = String.join(" ", words.subList(0, 1000));
      for (Query query : List.of(lenient.anyWords(text), lenient.phrase(text))) {
        var refusal = assertThrows(IllegalArgumentException.class, () -> corpus.hits(query));
        assertTrue(refusal.getMessage().contains("fewer typos"), refusal.getMessage());
      }
    }
    TextQueryBuilder wide =
        IntStream.range(0, 50).boxed().reduce(QUERIES, (q, i) -> q.withField("f" + i), (a, b) -> a);
    assertThrows(IllegalArgumentException.class, () -> wide.anyWords("a ".repeat(30_000)));
  }

  @Test
  void aTimeOutOrAnInterruptEndsALongSearchForWordsThatNeverMeet() throws IOException {
    List<String> texts = IntStream.range(0, 20_000).mapToObj(i -> i % 2 == 0 ? "a" : "b").toList();
    try (Corpus corpus = Corpus.of(Layout.STOCK, STANDARD, texts)) {
      for (Query typed : List.of(QUERIES.allWords("a b"), QUERIES.phrase("a b"))) {
        IndexSearcher searcher = corpus.searcher();
        Query query = searcher.rewrite(typed);
        AtomicInteger left = new AtomicInteger(6);
        searcher.setTimeout(() -> left.getAndDecrement() <= 0);
        assertEquals(0, searcher.search(query, 1).scoreDocs.length);
        assertTrue(searcher.timedOut());

        Weight weight = corpus.searcher().createWeight(query, ScoreMode.COMPLETE, 1);
        DocIdSetIterator docs = weight.scorer(searcher.getLeafContexts().get(0)).iterator();
        Thread.currentThread().interrupt();
        try {
          assertThrows(ThreadInterruptedException.class, docs::nextDoc);
        } finally {
          Thread.interrupted();
        }
      }
    }
  }

  private static List<String> shortWords(int count) {
    Random random = new Random(1);
    return Stream.generate(() -> new String(random.ints(3, 'a', 'z').toArray(), 0, 3))
        .distinct()
        .limit(count)
        .toList();
  }

  private static List<String> words(int count) {
    return IntStream.range(0, count).mapToObj(i -> "s" + i).toList();
  }
}
