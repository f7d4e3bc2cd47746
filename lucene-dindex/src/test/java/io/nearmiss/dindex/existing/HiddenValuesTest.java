package io.nearmiss.dindex.existing;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.TimedOutException;
import io.nearmiss.dindex.text.TextQueryBuilder;
import io.nearmiss.dindex.text.Typos;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.lucene.analysis.core.KeywordAnalyzer;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.TextField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.FilterDirectoryReader;
import org.apache.lucene.index.FilterLeafReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.LeafReader;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.QueryTimeout;
import org.apache.lucene.index.StoredFieldVisitor;
import org.apache.lucene.index.StoredFields;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Stored values are searched only where code asks for them, and as its reader shows them. */
class HiddenValuesTest {
  private static final WholeValues SOURCE = new WholeValues().with("_source");

  private IndexWriter writer;
  private DirectoryReader reader;

  @BeforeEach
  void index() throws IOException {
    writer =
        new IndexWriter(
            new ByteBuffersDirectory(),
            new IndexWriterConfig().setMergePolicy(NoMergePolicy.INSTANCE));
    add("salary 9000");
    reader = DirectoryReader.open(writer);
  }

  private void add(String source) throws IOException {
    writer.addDocument(
        List.of(
            new StoredField("_source", source),
            new TextField("title", "Copper Kettle", Field.Store.YES)));
  }

  @AfterEach
  void close() throws IOException {
    reader.close();
    writer.close();
  }

  private static List<String> sources(DirectoryReader reader) throws IOException {
    return new TermSearcher(reader, "_source")
        .nearest("salary", 5).stream().map(Neighbor::term).toList();
  }

  @Test
  void noNameReachesStoredValues() throws IOException {
    IndexSearcher searcher = new IndexSearcher(reader);
    for (String name : List.of("_source", "stored(_source)", "stored(title)")) {
      assertThrows(IllegalArgumentException.class, () -> new TermSearcher(reader, name));
    }
    Query stored = DIndexQuery.within("_source", "salary 9000", 1);
    String message =
        assertThrows(IllegalArgumentException.class, () -> searcher.count(stored)).getMessage();
    assertTrue(message.contains("WholeValues"), message);
    for (Query query :
        List.of(
            DIndexQuery.within("stored(_source)", "salary 9000", 1),
            DIndexQuery.nearest("stored(title)", "Copper Kettle", 1))) {
      assertThrows(IllegalArgumentException.class, () -> searcher.count(query));
    }
  }

  @Test
  void askingForOneFieldOpensNoOther() throws IOException {
    DirectoryReader titles = new WholeValues().with("title").wrap(reader);
    assertEquals(1, new TermSearcher(titles, "stored(title)").within("Copper Ketle", 1).size());
    assertEquals(1, new TermSearcher(titles, "title").within("ketle", 1).size());
    assertThrows(IllegalArgumentException.class, () -> sources(titles));
  }

  @Test
  void masksThatKeepTheSegmentsKeysShareNothing() throws IOException {
    assertEquals(List.of("salary 9000"), sources(SOURCE.wrap(reader)));
    assertEquals(List.of("salary ****"), sources(SOURCE.wrap(new Masked(reader, "salary ****"))));
    assertEquals(List.of("hidden"), sources(SOURCE.wrap(new Masked(reader, "hidden"))));
    assertEquals(List.of("salary 9000"), sources(SOURCE.wrap(reader)));
  }

  @Test
  void theQueryCacheCannotPassMatchesToAReaderThatDidNotAsk() throws IOException {
    LeafReader plain = reader.leaves().get(0).reader();
    LeafReader wrapped = SOURCE.wrap(plain);
    assertTrue(plain.getCoreCacheHelper().getKey() != wrapped.getCoreCacheHelper().getKey());
  }

  @Test
  void aReopenedReaderKeepsWhatWasBuiltAndAClosedOneFreesIt() throws IOException {
    long before = SidecarCache.bytesUsed();
    reader = SOURCE.wrap(reader);
    sources(reader);
    long built = SidecarCache.bytesUsed(reader);
    assertTrue(built > 0);
    add("salary 12");
    try (DirectoryReader reopened = DirectoryReader.openIfChanged(reader)) {
      assertEquals(built, SidecarCache.bytesUsed(reopened));
      assertEquals(List.of("salary 12", "salary 9000"), sources(reopened));
      sources(SOURCE.wrap(new Masked(reopened, "hidden")));
    }
    close();
    assertTrue(SidecarCache.bytesUsed() <= before);
  }

  @Test
  void whatWasBuiltForOneRequestsWrapperGoesWithIt() throws Exception {
    long before = SidecarCache.bytesUsed();
    DirectoryReader request = SOURCE.wrap(new Masked(reader, "hidden"));
    sources(request);
    assertTrue(SidecarCache.bytesUsed(request) > 0);
    request = null;
    for (int tries = 0; tries < 100 && SidecarCache.bytesUsed() > before; tries++) {
      System.gc();
      Thread.sleep(50);
    }
    assertTrue(SidecarCache.bytesUsed() <= before);
  }

  @Test
  void aTimeOutEndsThePassThatReadsTheValues() throws IOException {
    for (int doc = 0; doc < 5000; doc++) {
      add("salary " + doc);
    }
    try (DirectoryReader large = SOURCE.wrap(DirectoryReader.open(writer))) {
      // The time is up at the fourth look at the clock, which only a pass over the documents takes.
      AtomicInteger looks = new AtomicInteger();
      QueryTimeout soon = () -> looks.incrementAndGet() > 3;
      TermSearcher terms = new TermSearcher(large, "_source").withTimeout(soon);
      assertThrows(TimedOutException.class, () -> terms.count("salary 7"));
      looks.set(0);
      IndexSearcher searcher = new IndexSearcher(large);
      searcher.setTimeout(soon);
      Query text =
          new TextQueryBuilder(new KeywordAnalyzer())
              .withField("_source")
              .withTypos(Typos.NONE)
              .withoutSplitsAndJoins()
              .allWords("salary 7");
      assertEquals(text, searcher.rewrite(text));
    }
  }

  /** Rewrites stored values and keeps every cache key, as field-level security does. */
  private static final class Masked extends FilterDirectoryReader {
    Masked(DirectoryReader in, String shown) throws IOException {
      super(
          in,
          new SubReaderWrapper() {
            @Override
            public LeafReader wrap(LeafReader leaf) {
              return new MaskedLeaf(leaf, shown);
            }
          });
    }

    @Override
    protected DirectoryReader doWrapDirectoryReader(DirectoryReader reopened) {
      throw new UnsupportedOperationException();
    }

    @Override
    public CacheHelper getReaderCacheHelper() {
      return in.getReaderCacheHelper();
    }
  }

  private static final class MaskedLeaf extends FilterLeafReader {
    private final String shown;

    MaskedLeaf(LeafReader in, String shown) {
      super(in);
      this.shown = shown;
    }

    @Override
    public StoredFields storedFields() {
      return new StoredFields() {
        @Override
        public void document(int doc, StoredFieldVisitor visitor) throws IOException {
          visitor.stringField(getFieldInfos().fieldInfo("_source"), shown);
        }
      };
    }

    @Override
    public CacheHelper getCoreCacheHelper() {
      return in.getCoreCacheHelper();
    }

    @Override
    public CacheHelper getReaderCacheHelper() {
      return in.getReaderCacheHelper();
    }
  }
}
