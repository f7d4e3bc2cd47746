package io.nearmiss.closs.expand;

import static io.nearmiss.closs.expand.Mail.FIELD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.dindex.text.Typos;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.MatchAllDocsQuery;
import org.apache.lucene.util.BytesRef;
import org.apache.lucene.util.ThreadInterruptedException;
import org.junit.jupiter.api.Test;

class ExpansionFromIndexTest {
  private final Expander expander = Expander.fromIndex();

  @Test
  void aWordFindsItsMisspellingsButNotOtherWords() throws IOException {
    try (Mail mail = commonWords()) {
      mail.add(1, "adrress");
      assertEquals(List.of("address", "adrress"), mail.hits(expander.query(FIELD, "address")));
      assertEquals(List.of("adrress", "address"), mail.hits(expander.query(FIELD, "adrress")));
      assertEquals(List.of("desert"), mail.hits(expander.query(FIELD, "desert")));
    }
  }

  @Test
  void aMisspellingThatTheIndexHasNeverSeenFindsTheWordAndItsOtherMisspellings()
      throws IOException {
    try (Mail mail = commonWords()) {
      mail.add(1, "recieve");
      assertEquals(List.of("receive", "recieve"), mail.hits(expander.query(FIELD, "recceive")));
      assertEquals(List.of(), mail.hits(expander.query(FIELD, "unheard")));
    }
  }

  @Test
  void wholeStoredValuesHaveGroupsToo() throws IOException {
    try (Mail mail = commonWords()) {
      mail.add(1, "recieve");
      String stored = WholeValues.nameOf(FIELD);
      mail.values = new WholeValues().with(FIELD);
      assertEquals(List.of("receive", "recieve"), mail.hits(expander.query(stored, "receive")));
    }
  }

  @Test
  void groupsFollowAdditionsAndDeletions() throws IOException {
    try (Mail mail = commonWords()) {
      var query = expander.query(FIELD, "receive");
      assertEquals(List.of("receive"), mail.hits(query));
      mail.add(1, "recieve");
      assertEquals(List.of("receive", "recieve"), mail.hits(query));
      mail.writer.deleteDocuments(new Term(FIELD, "receive"));
      assertEquals(List.of(), mail.hits(query));
    }
  }

  @Test
  void itCombinesWithTextQueries() throws IOException {
    try (Mail mail = commonWords()) {
      mail.add(1, "recieve adrress");
      TextQueryBuilder queries =
          new TextQueryBuilder(Mail.STANDARD)
              .withField(FIELD)
              .withTypos(Typos.NONE)
              .withVariants(expander);
      assertEquals(List.of("recieve adrress"), mail.hits(queries.phrase("Receive address")));
    }
  }

  @Test
  void groupsEqualThoseOfAnOfflineRun() throws IOException {
    Random random = new Random(1);
    try (Mail mail = new Mail()) {
      for (int i = 0; i < 40; i++) {
        StringBuilder word = new StringBuilder();
        random.ints(6 + random.nextInt(5), 'a', 'm').forEach(word::appendCodePoint);
        mail.add(20 + random.nextInt(300), word.toString());
        for (int typos = random.nextInt(4); typos > 0; typos--) {
          int at = random.nextInt(word.length());
          mail.add(1, new StringBuilder(word).insert(at, word.charAt(at)).toString());
        }
      }
      try (DirectoryReader reader = DirectoryReader.open(mail.writer)) {
        Vocabulary words = Vocabulary.of(new TermSearcher(reader, FIELD));
        Clusters clusters = new Clusterer().cluster(words).clusters();
        assertTrue(clusters.list().size() > 10);
        Expander saved = Expander.from(() -> clusters);
        for (int i = 0; i < words.size(); i++) {
          assertEquals(
              saved.of(reader, FIELD, words.term(i)), expander.of(reader, FIELD, words.term(i)));
        }
      }
    }
  }

  @Test
  void theVocabularyIsReadOnceUntilTheFieldHasDoubled() throws IOException {
    try (Mail mail = commonWords()) {
      assertEquals(1, passesOfTwoQueries(mail));
      mail.add(100, "kettle");
      assertEquals(0, passesOfTwoQueries(mail));
      mail.add(3000, "kettle");
      assertEquals(1, passesOfTwoQueries(mail));
    }
  }

  @Test
  void queriesThatTimeOutFinishTheLearningBetweenThem() throws IOException {
    try (Mail mail = manyWords();
        DirectoryReader reader = DirectoryReader.open(mail.writer)) {
      int timedOut = 0;
      while (timesOut(reader, 40)) {
        assertTrue(++timedOut < 20, "each query starts again");
      }
      assertTrue(timedOut > 1, "the learning ignored the time-out");
      Expander untimed = Expander.fromIndex();
      Vocabulary words = Vocabulary.of(new TermSearcher(reader, FIELD));
      for (int i = 0; i < words.size(); i += 7) {
        assertEquals(
            untimed.of(reader, FIELD, words.term(i)), expander.of(reader, FIELD, words.term(i)));
      }
    }
  }

  @Test
  void anInterruptAtAnyPointOfTheLearningLeavesExpansionWhole() throws IOException {
    try (Mail mail = manyWords();
        DirectoryReader reader = DirectoryReader.open(mail.writer)) {
      for (int at = 1; at < 60; at += 5) {
        Expander fresh = Expander.fromIndex();
        AtomicInteger left = new AtomicInteger(at);
        IndexSearcher searcher = new IndexSearcher(reader);
        searcher.setTimeout(
            () -> {
              if (left.decrementAndGet() == 0) {
                Thread.currentThread().interrupt();
              }
              return false;
            });
        assertThrows(ThreadInterruptedException.class, () -> fresh.of(searcher, FIELD, "receive"));
        assertEquals(List.of("receive", "recieve"), fresh.of(reader, FIELD, "receive"));
      }
    }
  }

  @Test
  void whileAnotherThreadLearnsAQueryTimesOutAndADeletionGoesOn() throws Exception {
    try (Mail mail = manyWords();
        DirectoryReader reader = DirectoryReader.open(mail.writer)) {
      Semaphore learning = new Semaphore(0);
      Semaphore goOn = new Semaphore(0);
      AtomicInteger checks = new AtomicInteger();
      IndexSearcher held = new IndexSearcher(reader);
      held.setTimeout(
          () -> {
            if (checks.incrementAndGet() == 10) {
              learning.release();
              goOn.acquireUninterruptibly();
            }
            return false;
          });
      FutureTask<List<String>> learner =
          new FutureTask<>(() -> expander.of(held, FIELD, "receive"));
      new Thread(learner).start();
      learning.acquire();
      try {
        assertTrue(timesOut(reader, 5));
        mail.writer.deleteDocuments(expander.query(FIELD, "desert"));
        mail.writer.commit();
      } finally {
        goOn.release();
      }
      assertEquals(List.of("receive", "recieve"), learner.get());
    }
  }

  @Test
  void aQueryWithATimeOutIsAnsweredByTheOldModelWhileTheFieldIsLearntAgain() throws IOException {
    try (Mail mail = commonWords()) {
      mail.add(1, "recieve");
      mail.hits(expander.query(FIELD, "receive"));
      addWords(mail);
      try (DirectoryReader reader = DirectoryReader.open(mail.writer)) {
        for (int query = 0; query < 20; query++) {
          assertFalse(timesOut(reader, 60));
        }
      }
    }
  }

  @Test
  void aDeletionSparesAWordThatIsRareOnlyInItsSegment() throws IOException {
    try (Mail mail = new Mail()) {
      mail.writer.getConfig().setMergePolicy(NoMergePolicy.INSTANCE);
      mail.add(2000, "dessert");
      mail.add(1, "desert");
      mail.writer.commit();
      mail.add(2000, "desert");
      mail.writer.commit();
      assertEquals(List.of("dessert"), mail.hits(expander.query(FIELD, "dessert")));
      mail.writer.deleteDocuments(expander.query(FIELD, "dessert"));
      try (DirectoryReader reader = DirectoryReader.open(mail.writer)) {
        assertEquals(2001, new TermSearcher(reader, FIELD).count("desert"));
      }
      mail.add(1, "dessret");
      try (DirectoryReader reader = DirectoryReader.open(mail.writer)) {
        mail.writer.deleteDocuments(
            new IndexSearcher(reader).rewrite(expander.query(FIELD, "dessert")));
      }
      assertEquals(List.of("desert"), mail.hits(new MatchAllDocsQuery()));
    }
  }

  @Test
  void savedClustersDeleteTheirWholeGroup() throws IOException {
    try (Mail mail = new Mail("receive", "recieve", "deceive")) {
      Expander saved = Expander.from(() -> Mail.cluster("receive", "recieve"));
      mail.writer.deleteDocuments(saved.query(FIELD, "receive"));
      assertEquals(List.of("deceive"), mail.hits(new MatchAllDocsQuery()));
    }
  }

  @Test
  void aSegmentThatHoldsOnlyANumberHasNoGroups() throws IOException {
    try (Mail mail = new Mail()) {
      mail.writer.addDocument(List.of(new StoredField(FIELD, 7)));
      try (DirectoryReader reader = DirectoryReader.open(mail.writer)) {
        assertEquals(List.of(), expander.of(reader.leaves().get(0).reader(), FIELD, "receive"));
      }
    }
  }

  /** Searches with a time-out that passes after so many looks at it. Checks any whole result. */
  private boolean timesOut(IndexReader reader, int looks) throws IOException {
    // The first search of a segment builds its D-index, which is not what is tested here.
    new TermSearcher(reader, FIELD).within("receive", 2);
    AtomicInteger left = new AtomicInteger(looks);
    IndexSearcher searcher = new IndexSearcher(reader);
    searcher.setTimeout(() -> left.decrementAndGet() < 0);
    int hits = searcher.search(expander.query(FIELD, "recieve"), 1000).scoreDocs.length;
    assertTrue(searcher.timedOut() || hits == 501, hits + " hits");
    return searcher.timedOut();
  }

  private static Mail manyWords() throws IOException {
    Mail mail = commonWords();
    mail.add(1, "recieve");
    addWords(mail);
    return mail;
  }

  private static void addWords(Mail mail) throws IOException {
    Random random = new Random(2);
    for (int i = 0; i < 5000; i++) {
      StringBuilder word = new StringBuilder();
      random.ints(5 + random.nextInt(4), 'k', 'p').forEach(word::appendCodePoint);
      mail.add(i % 100 == 0 ? 200 : 1, word.toString());
    }
  }

  @Test
  void anEmptyIndexOrAnUnknownFieldHasNoGroups() throws IOException {
    try (Mail mail = new Mail()) {
      try (DirectoryReader reader = DirectoryReader.open(mail.writer)) {
        expander.warm(reader, FIELD);
      }
      assertEquals(List.of(), mail.hits(expander.query(FIELD, "receive")));
      mail.add(1, "receive");
      assertEquals(List.of(), mail.hits(expander.query("subject", "receive")));
    }
    assertThrows(IllegalArgumentException.class, () -> Expander.fromIndex(Double.NaN));
  }

  /**
   * Opens a new reader, and counts how often a word that is near no query is asked for its count.
   */
  private int passesOfTwoQueries(Mail mail) throws IOException {
    mail.writer.forceMerge(1);
    AtomicInteger passes = new AtomicInteger();
    try (DirectoryReader opened = DirectoryReader.open(mail.writer)) {
      IndexReader reader = new Watched(opened, new BytesRef("dessert"), passes);
      assertEquals(List.of("receive", "recieve"), expander.of(reader, FIELD, "recieve"));
      assertEquals(List.of("address", "adrress"), expander.of(reader, FIELD, "adrress"));
    }
    return passes.get();
  }

  private static Mail commonWords() throws IOException {
    Mail mail = new Mail();
    for (String word : List.of("receive", "address", "desert", "dessert")) {
      mail.add(500, word);
    }
    return mail;
  }

  private static final class Watched extends FilterLeafReader {
    private final BytesRef watched;
    private final AtomicInteger asked;

    Watched(DirectoryReader reader, BytesRef watched, AtomicInteger asked) {
      super(reader.leaves().get(0).reader());
      this.watched = watched;
      this.asked = asked;
    }

    @Override
    public Terms terms(String field) throws IOException {
      return new FilterTerms(super.terms(field)) {
        @Override
        public TermsEnum iterator() throws IOException {
          return new FilterTermsEnum(super.iterator()) {
            @Override
            public int docFreq() throws IOException {
              asked.addAndGet(term().equals(watched) ? 1 : 0);
              return super.docFreq();
            }
          };
        }
      };
    }

    @Override
    public CacheHelper getCoreCacheHelper() {
      return null;
    }

    @Override
    public CacheHelper getReaderCacheHelper() {
      return null;
    }
  }
}
