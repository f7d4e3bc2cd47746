package io.nearmiss.closs.server.dsl;

import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.server.HeapPool;
import io.nearmiss.closs.server.RequestBudget;
import io.nearmiss.closs.server.RequestCaps;
import io.nearmiss.closs.server.ServerBusyException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import org.apache.lucene.analysis.Analyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field.Store;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.PostingsEnum;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.BooleanClause;
import org.apache.lucene.search.BooleanQuery;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermInSetQuery;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.IOUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Follows clauses through a coordinator to two shards, with no server between them. */
class QueryClauseTest {
  private final NodeLimits node = new NodeLimits(CancellationException.class);
  private final Analyzer lowerCase = new StandardAnalyzer();
  private final List<IndexSearcher> shards = new ArrayList<>();
  private final List<DirectoryReader> readers = new ArrayList<>();
  private Query visible = new MatchAllDocsQuery();
  private Query preFilter;
  private boolean timesOut;
  private long shardNanos;
  private final List<Long> spentBeforeEach = new ArrayList<>();
  private int timedLookUps;

  private final IndexMapping mapping =
      new IndexMapping() {
        @Override
        public MappedField field(String name) {
          return switch (name) {
            case "name" -> new MappedField(name, "keyword", true, lowerCase);
            case "_source" -> new MappedField(name, name, false, lowerCase);
            default -> null;
          };
        }

        @Override
        public Collection<String> namesLike(String pattern) {
          return List.of("name", "_source");
        }
      };

  private final Carrier carrier =
      new Carrier() {
        @Override
        public boolean isOneShard() {
          return false;
        }

        @Override
        public Reply ask(Object question, long spentNanos) throws IOException {
          spentBeforeEach.add(spentNanos);
          List<Object> answers = new ArrayList<>();
          for (IndexSearcher shard : shards) {
            Object answer = new Respondent(viewOf(shard), visible, preFilter).answer(question);
            answers.add(Arrays.asList(shardNanos, Wire.<Object>part(answer, 1)));
          }
          return new Reply(answers, timesOut);
        }
      };

  @BeforeEach
  void index() throws IOException {
    for (List<String> names : List.of(List.of("boston", "austin"), List.of("bolton", "houston"))) {
      Directory directory = new ByteBuffersDirectory();
      try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
        for (String name : names) {
          Document document = new Document();
          document.add(new StringField("name", name, Store.YES));
          document.add(new StringField("internal", name, Store.NO));
          writer.addDocument(document);
        }
      }
      DirectoryReader reader = DirectoryReader.open(directory);
      readers.add(reader);
      shards.add(new IndexSearcher(timed(reader.leaves().get(0).reader())));
    }
  }

  @AfterEach
  void close() throws IOException {
    IOUtils.close(readers);
  }

  private ShardView viewOf(IndexSearcher shard) {
    return new ShardView(
        mapping,
        new ShardSearcher(shard, ((FilterLeafReader) shard.getIndexReader()).getDelegate()),
        false,
        node.of(shard));
  }

  /** A wrapper such as the servers' for time-outs, which counts the postings that are read. */
  private LeafReader timed(LeafReader segment) {
    return new FilterLeafReader(segment) {
      @Override
      public Terms terms(String field) throws IOException {
        return new FilterTerms(in.terms(field)) {
          @Override
          public TermsEnum iterator() throws IOException {
            return new FilterTermsEnum(in.iterator()) {
              @Override
              public PostingsEnum postings(PostingsEnum reuse, int flags) throws IOException {
                timedLookUps++;
                return in.postings(reuse, flags);
              }
            };
          }
        };
      }

      @Override
      public CacheHelper getCoreCacheHelper() {
        return in.getCoreCacheHelper();
      }

      @Override
      public CacheHelper getReaderCacheHelper() {
        return null;
      }
    };
  }

  private List<String> hits(String field, Map<String, Object> body) throws IOException {
    QueryClause clause =
        QueryClause.fromWire(new QueryClause(QueryClause.OF_FIELD, field, body).toWire());
    List<String> hits = new ArrayList<>();
    try (Coordinator coordinator = node.newCoordinator()) {
      Object findings = clause.needsFindings() ? coordinator.find(clause, carrier) : null;
      for (IndexSearcher shard : shards) {
        Query query =
            new BooleanQuery.Builder()
                .add(viewOf(shard).query(clause, findings), BooleanClause.Occur.MUST)
                .add(visible, BooleanClause.Occur.FILTER)
                .build();
        Runnable end =
            node.begin(
                shard,
                false,
                () -> {
                  throw new CancellationException();
                });
        assertNotNull(end);
        for (ScoreDoc hit : shard.search(query, 10).scoreDocs) {
          hits.add(shard.storedFields().document(hit.doc).get("name"));
        }
        end.run();
      }
    }
    return hits;
  }

  @Test
  void theNearestTermOfAllShardsIsFoundForTheNormalisedText() throws IOException {
    assertEquals(List.of("boston"), hits("name", Map.of("value", "BOSTN", "nearest", 1)));
  }

  @Test
  void documentsThatTheSearchLeavesOutDoNotCompete() throws IOException {
    visible = new TermInSetQuery("name", List.of(new BytesRef("austin"), new BytesRef("bolton")));
    assertEquals(List.of("bolton"), hits("name", Map.of("value", "boston", "nearest", 1)));
    assertEquals(List.of("bolton"), hits("name", Map.of("value", "boston", "best", 1)));
    assertEquals(List.of("bolton"), hits("name", Map.of("value", "boston", "match", "any")));
  }

  @Test
  void aMatchLooksNothingUpBehindTheWrapperForTimeOuts() throws IOException {
    assertEquals(List.of("boston"), hits("name", Map.of("value", "bostonn", "best", 1)));
    assertEquals(0, timedLookUps);
  }

  @Test
  void aPreFilterRunsBehindTheWrapperForTimeOuts() throws IOException {
    preFilter = new TermQuery(new Term("internal", "austin"));
    assertEquals(List.of("austin"), hits("name", Map.of("value", "boston", "nearest", 1)));
    assertEquals(List.of("austin"), hits("name", Map.of("value", "bustin", "best", 1)));
    assertTrue(timedLookUps > 0);
  }

  @Test
  void onlyMappedKeywordAndTextFieldsAreSearched() throws IOException {
    assertEquals(List.of(), hits("internal", Map.of("value", "boston")));
    assertEquals(List.of("houston"), hits("*", Map.of("value", "houstn", "match", "all")));
    assertThrows(IllegalArgumentException.class, () -> hits("_source", Map.of("value", "boston")));
  }

  @Test
  void anOptionOfAnotherKindOfSearchIsRefusedByName() {
    var refusal =
        assertThrows(
            IllegalArgumentException.class,
            () -> hits("name", Map.of("value", "a", "min_confidence", 1)));
    assertTrue(refusal.getMessage().startsWith("\"min_confidence\""), refusal.getMessage());
  }

  @Test
  void aFieldOfARecordHasOneValue() {
    Map<String, Object> body = Map.of("values", Map.of("name", "a"), "equal", Map.of("name", "b"));
    var refusal =
        assertThrows(
            IllegalArgumentException.class, () -> new QueryClause(QueryClause.MATCH, null, body));
    assertEquals("equal gives field \"name\" a second value", refusal.getMessage());
  }

  @Test
  void aTimeOutWhileAskingEndsTheSearchRatherThanGiveOtherHits() {
    timesOut = true;
    assertThrows(
        CancellationException.class, () -> hits("name", Map.of("value", "bostn", "nearest", 1)));
  }

  @Test
  void theTimeThatShardsReportCountsAgainstTheCap() throws IOException {
    QueryClause clause =
        new QueryClause(QueryClause.OF_FIELD, "name", Map.of("value", "bostn", "nearest", 1));
    shardNanos = TimeUnit.SECONDS.toNanos(6);
    try (Coordinator coordinator = node.newCoordinator()) {
      coordinator.find(clause, carrier);
      var refusal =
          assertThrows(IllegalArgumentException.class, () -> coordinator.find(clause, carrier));
      assertTrue(refusal.getMessage().contains("max_millis"), refusal.getMessage());
    }
    assertEquals(List.of(0L, shardNanos), spentBeforeEach);
  }

  @Test
  void aRequestThatHasTimedOutAsksNoMore() throws IOException {
    QueryClause clause =
        new QueryClause(QueryClause.OF_FIELD, "name", Map.of("value", "bostn", "nearest", 1));
    timesOut = true;
    try (Coordinator coordinator = node.newCoordinator()) {
      assertEquals(Coordinator.TIMED_OUT, coordinator.find(clause, carrier));
      assertEquals(Coordinator.TIMED_OUT, coordinator.find(clause, carrier));
    }
    assertEquals(1, spentBeforeEach.size());
  }

  @Test
  void whatARequestHoldsAfterItsEndIsNotLeftChargedToTheBreaker() {
    HeapPool breaker = HeapPool.of(4 << 20);
    RequestBudget budget = new RequestBudget(RequestCaps.DEFAULT, breaker);
    budget.close();
    budget.hold(2 << 20);
    assertDoesNotThrow(() -> breaker.reserve(4 << 20));
  }

  @Test
  void theBreakerIsChargedWhatWasHeldBeforeTheSearchBeganAndGetsItAllBack() {
    HeapPool breaker = HeapPool.of(4 << 20);
    node.chargeTo(breaker);
    RequestBudget budget = node.of(shards.get(0)).budget;
    budget.hold(2 << 20);
    Runnable end = node.begin(shards.get(0), false, () -> {});
    budget.hold(1 << 20);
    assertThrows(ServerBusyException.class, () -> breaker.reserve(2 << 20));
    end.run();
    breaker.reserve(4 << 20);
    assertThrows(ServerBusyException.class, () -> breaker.reserve(1));
  }
}
