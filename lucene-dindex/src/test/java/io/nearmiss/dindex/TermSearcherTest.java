package io.nearmiss.dindex;

import static io.nearmiss.dindex.TestIndex.FIELD;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.IntPoint;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.store.ByteBuffersDirectory;
import org.apache.lucene.store.Directory;
import org.apache.lucene.store.NIOFSDirectory;
import org.apache.lucene.util.BytesRef;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.api.io.TempDir;

class TermSearcherTest {
  @Test
  void neighboursComeByDistanceThenCountThenCodePoint() throws IOException {
    // In UTF-16, U+1F600 sorts before U+FB01.
    try (TestIndex index = TestIndex.of("a😀", "aﬁ", "az", "az", "a")) {
      List<String> terms = index.searcher().within("a", 1).stream().map(Neighbor::term).toList();
      assertEquals(List.of("a", "az", "aﬁ", "a😀"), terms);
    }
  }

  @Test
  void countsAreSummedOverSegmentsBeforeTiesAreCut() throws IOException {
    List<String> values = List.of("bat", "bat", "cot", "hat", "hat", "cot", "mat", "mat", "cot");
    try (TestIndex index = TestIndex.of(new ByteBuffersDirectory(), TestIndex.FASTEST, values, 3)) {
      assertEquals(List.of(new Neighbor("cot", 1, 3)), index.searcher().nearest("cat", 1));
    }
  }

  @Test
  void uncountedTermsComeOnceForEachSegment() throws IOException {
    List<String> values = List.of("bat", "bat", "bat", "cat", "dog", "dog");
    try (TestIndex index = TestIndex.of(new ByteBuffersDirectory(), TestIndex.FASTEST, values, 3)) {
      List<String> found = new ArrayList<>();
      index
          .searcher()
          .forEachInAnySegment("cat", Tolerance.radius(1), (term, d) -> found.add(term + d));
      assertEquals(List.of("bat1", "bat1", "cat0"), found.stream().sorted().toList());
    }
  }

  @Test
  void weightsReplaceDocumentCounts() throws IOException {
    try (TestIndex index = TestIndex.of("bat", "bat", "hat", "mat", "bat")) {
      TermSearcher weighted = index.searcher().withWeights("weight");
      assertEquals(
          List.of(
              new Neighbor("bat", 1, 50), new Neighbor("mat", 1, 30), new Neighbor("hat", 1, 20)),
          weighted.within("cat", 1));
      assertEquals(50, weighted.count("bat"));
      assertEquals(0, weighted.count("cat"));
    }
  }

  @Test
  void liveTermsComeInOrderAndInPages() throws IOException {
    for (int seed = 0; seed < 10; seed++) {
      List<String> values = new RandomText(RandomText.seeded(seed)).family(200, 0, 5);
      try (TestIndex index = TestIndex.random(RandomText.seeded(seed), values)) {
        List<Neighbor> expected = new ArrayList<>(index.scan(term -> 0));
        expected.sort((a, b) -> new BytesRef(a.term()).compareTo(new BytesRef(b.term())));
        List<Neighbor> all = new ArrayList<>();
        index.searcher().forEachTerm((term, count) -> all.add(new Neighbor(term, 0, count)));
        assertEquals(expected, all);
        all.clear();
        index
            .searcher()
            .forEachTerm(expected.get(5).term(), 7, (t, n) -> all.add(new Neighbor(t, 0, n)));
        assertEquals(expected.subList(5, 12), all);
      }
    }
  }

  @Test
  void theLongestTermThatLuceneAllowsIsFound() throws IOException {
    RandomText texts = new RandomText(RandomText.seeded(2), "abcdefghij".codePoints().toArray());
    String term = texts.text(IndexWriter.MAX_TERM_LENGTH, IndexWriter.MAX_TERM_LENGTH);
    String query = "§§§" + term.substring(0, 20_000) + "§".repeat(97) + term.substring(20_000);
    for (DIndexSection layout : List.of(DIndexSection.FASTEST, DIndexSection.PAPER)) {
      Codec codec = new SidecarCodec().with(FIELD, layout);
      try (TestIndex index =
          TestIndex.of(new ByteBuffersDirectory(), codec, List.of(term, ""), 1)) {
        assertEquals(List.of(), index.searcher().within(query, 99));
        assertEquals(List.of(new Neighbor(term, 100, 1)), index.searcher().within(query, 100));
        assertEquals(
            List.of(new Neighbor(term, 100, 1), new Neighbor("", query.length(), 1)),
            index.searcher().nearest(query, 5));
      }
    }
  }

  @Test
  void anAlphabetBeyondSixteenBitsIsSearchedExactly() throws IOException {
    String[] values =
        IntStream.range(0, 23_000)
            .mapToObj(
                i ->
                    new String(IntStream.range(0, 3).map(j -> 0x10000 + 3 * i + j).toArray(), 0, 3))
            .toArray(String[]::new);
    try (TestIndex index = TestIndex.of(values)) {
      String query = values[22_999].substring(0, 4) + values[17].substring(4);
      assertEquals(
          List.of(new Neighbor(values[22_999], 1, 1), new Neighbor(values[17], 2, 1)),
          index.searcher().within(query, 2));
    }
  }

  @Test
  void termsThatAreNotTextAreNeverReturned() throws IOException {
    try (Directory directory = new ByteBuffersDirectory();
        IndexWriter writer =
            new IndexWriter(directory, new IndexWriterConfig().setCodec(TestIndex.FASTEST))) {
      writer.addDocument(
          List.of(new StringField(FIELD, new BytesRef(new byte[] {'a', -1}), Field.Store.NO)));
      writer.addDocument(
          List.of(new StringField(FIELD, "a\uFFFD", Field.Store.NO), new IntPoint("size", 1)));
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        TermSearcher searcher = new TermSearcher(reader, FIELD);
        List<Neighbor> expected = List.of(new Neighbor("a\uFFFD", 1, 1));
        assertEquals(expected, searcher.within("ab", 9));
        assertEquals(expected, searcher.within("ab", Tolerance.radius(9).asPrefix()));
        assertRefused("\"size\" cannot be searched", () -> new TermSearcher(reader, "size"));
        for (Query query :
            List.of(DIndexQuery.within("size", "1", 1), DIndexQuery.nearest("size", "1", 1))) {
          assertRefused("cannot be searched", () -> new IndexSearcher(reader).count(query));
        }
      }
    }
  }

  @Test
  void threadsShareASearcherOnADirectoryWithoutMapping(@TempDir Path folder) throws Exception {
    RandomText texts = new RandomText(RandomText.seeded(3));
    List<String> values = texts.family(3000, 5, 30);
    ForkJoinPool threads = new ForkJoinPool(6);
    try (TestIndex index = TestIndex.of(new NIOFSDirectory(folder), TestIndex.FASTEST, values, 2);
        TestIndex alone = TestIndex.of(values.toArray(String[]::new))) {
      TermSearcher shared = index.searcher();
      TermSearcher reference = alone.searcher();
      List<String> queries = values.subList(0, 1500);
      assertEquals(
          queries.stream().map(query -> within(reference, query)).toList(),
          threads
              .submit(() -> queries.parallelStream().map(query -> within(shared, query)).toList())
              .get());
    } finally {
      threads.shutdown();
    }
  }

  private static List<Neighbor> within(TermSearcher searcher, String query) {
    try {
      return searcher.within(query, query.length() % 5);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aSmallRadiusLooksAtFewTerms() throws IOException {
    RandomText texts =
        new RandomText(RandomText.seeded(4), "abcdefghijklmnopqrst ".codePoints().toArray());
    String[] values =
        IntStream.range(0, 5000).mapToObj(i -> texts.text(50, 55)).toArray(String[]::new);
    try (TestIndex index = TestIndex.of(values)) {
      SearchStats stats = new SearchStats();
      assertEquals(1, index.searcher().withStats(stats).within(texts.edit(values[9], 1), 2).size());
      assertEquals(1, stats.queries());
      assertTrue(
          stats.distances() >= 1 && stats.distances() < 10, "distances " + stats.distances());
      assertTrue(stats.entries() >= 1 && stats.entries() < 100, "entries " + stats.entries());
      assertTrue(stats.bytesRead() > 50 && stats.bytesRead() < 2000, "bytes " + stats.bytesRead());
      assertTrue(stats.pages() >= 2 && stats.pages() < 40, "pages " + stats.pages());
    }
  }

  @Test
  void aSimilarityIsComparedExactly() throws IOException {
    try (TestIndex index = TestIndex.of("abx", "abcdefghxx")) {
      assertEquals(1, index.searcher().within("abc", similarity("66.666666666")).size());
      assertEquals(0, index.searcher().within("abc", similarity("66.666666667")).size());
      assertEquals(1, index.searcher().within("abcdefgh", similarity("80")).size());
    }
  }

  private static Tolerance similarity(String percent) {
    return Tolerance.similarity(new BigDecimal(percent));
  }

  @Test
  void badInputIsRefusedWithItsCause() throws IOException {
    try (TestIndex index = TestIndex.of("cat")) {
      TermSearcher searcher = index.searcher();
      assertRefused("radius must be 0 or more, not -1", () -> searcher.within("cat", -1));
      assertRefused("radius must be 0 or more", () -> DIndexQuery.within(FIELD, "cat", -1));
      assertRefused("1 or more, not 0", () -> searcher.nearest("cat", 0));
      assertRefused("from 0 to 100", () -> similarity("101"));
      assertRefused("the most is 65536", () -> searcher.within("a".repeat(70_000), 1));
      assertRefused(
          "its fields are id, value, weight", () -> new TermSearcher(index.reader, "name"));
      assertRefused("no numeric doc values", () -> searcher.withWeights("id"));
    }
  }

  private static void assertRefused(String cause, Executable call) {
    String message = assertThrows(IllegalArgumentException.class, call).getMessage();
    assertTrue(message.contains(cause), message);
  }
}
