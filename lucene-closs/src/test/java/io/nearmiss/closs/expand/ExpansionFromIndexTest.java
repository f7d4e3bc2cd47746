package io.nearmiss.closs.expand;

import static io.nearmiss.closs.expand.Mail.FIELD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.closs.Clusterer;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Vocabulary;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.dindex.text.Typos;
import io.nearmiss.sidecar.SegmentTerms;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexReader;
import org.apache.lucene.index.Term;
import org.apache.lucene.index.Terms;
import org.apache.lucene.index.TermsEnum;
import org.apache.lucene.util.BytesRef;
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
      String stored = SegmentTerms.storedValuesOf(FIELD);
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
