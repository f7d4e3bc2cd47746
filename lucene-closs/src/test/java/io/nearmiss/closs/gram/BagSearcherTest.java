package io.nearmiss.closs.gram;

import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarCodec;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.document.Document;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StoredField;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.ExitableDirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.MultiBits;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.store.Directory;
import org.apache.lucene.tests.search.CheckHits;
import org.apache.lucene.tests.search.QueryUtils;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;
import org.apache.lucene.util.Bits;
import org.apache.lucene.util.BytesRef;

public class BagSearcherTest extends LuceneTestCase {
  private static final Codec STOCK = TestUtil.getDefaultCodec();

  public void testStoredBagsEqualAPlainScan() throws IOException {
    for (int q = 1; q <= 3; q++) {
      check(new SidecarCodec(STOCK).with("f", BagSection.of(q)).withTermsPerBlock(40), q);
    }
  }

  public void testBagsBuiltInMemoryEqualAPlainScan() throws IOException {
    check(STOCK, 2);
  }

  public void testTheTermsDictionaryAloneEqualsAPlainScan() throws IOException {
    long budget = SidecarCache.budget();
    SidecarCache.setBudget(0);
    try {
      check(STOCK, 2);
    } finally {
      SidecarCache.setBudget(budget);
    }
  }

  public void testABlockTooLargeForOnePartIsSearchedWhole() throws IOException {
    Codec codec = new SidecarCodec(STOCK).with("f", BagSection.of(32));
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig().setCodec(codec))) {
      for (int i = 0; i < 2500; i++) {
        writer.addDocument(document("x" + i));
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        BagSearcher bags = new BagSearcher(reader, "f", 32);
        assertEquals(2500, bags.proximityGraph("x").neighbors(1));
        assertEquals(List.of(new BagSearcher.Match("x999", 35)), bags.neighborhood("x999", 35));
      }
    }
  }

  public void testValuesThatAreOnlyStoredAreSearchedToo() throws IOException {
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      for (String name : List.of("annie", "anne", "diane", "anne")) {
        writer.addDocument(List.of(new StoredField("f", name)));
      }
      try (DirectoryReader reader =
          new WholeValues().with("f").wrap(DirectoryReader.open(writer))) {
        assertEquals(
            ProximityGraph.of(3, 3, 2, 2, 1, 1),
            new BagSearcher(reader, "f").proximityGraph("annie"));
        assertEquals(3, new IndexSearcher(reader).count(new OverlapQuery("f", "annie", 4)));
      }
    }
  }

  public void testATimeOutEndsASearch() throws IOException {
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig())) {
      writer.addDocument(document("annie"));
      try (DirectoryReader reader =
          ExitableDirectoryReader.wrap(DirectoryReader.open(writer), () -> true)) {
        expectThrows(
            ExitableDirectoryReader.ExitingReaderException.class,
            () -> new BagSearcher(reader, "f").proximityGraph("anne"));
      }
    }
  }

  public void testQueriesDifferByEachArgument() {
    Query query = new OverlapQuery("f", "annie", 3);
    QueryUtils.check(query);
    QueryUtils.checkEqual(query, new OverlapQuery("f", "annie", 3, 2));
    QueryUtils.checkUnequal(query, new OverlapQuery("g", "annie", 3));
    QueryUtils.checkUnequal(query, new OverlapQuery("f", "anne", 3));
    QueryUtils.checkUnequal(query, new OverlapQuery("f", "annie", 4));
    QueryUtils.checkUnequal(query, new OverlapQuery("f", "annie", 3, 3));
    expectThrows(IllegalArgumentException.class, () -> new OverlapQuery("f", "annie", 0));
  }

  private static Document document(String term) {
    Document document = new Document();
    document.add(new StringField("f", term, Field.Store.YES));
    return document;
  }

  private void check(Codec codec, int q) throws IOException {
    IndexWriterConfig config = new IndexWriterConfig().setCodec(codec).setMaxBufferedDocs(70);
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, config)) {
      writer.addDocument(
          List.of(new StringField("f", new BytesRef(new byte[] {'a', -1}), Field.Store.NO)));
      for (int round = 0; round < 3; round++) {
        for (int i = 0; i < 120; i++) {
          writer.addDocument(document(PlainBags.word(random(), 7)));
          if (round > 0 && i % 4 == 0) {
            writer.deleteDocuments(new Term("f", PlainBags.word(random(), 4)));
          }
        }
        if (round == 2) {
          writer.forceMerge(1);
        }
        try (DirectoryReader reader = DirectoryReader.open(writer)) {
          compare(reader, q);
        }
      }
    }
  }

  private void compare(DirectoryReader reader, int q) throws IOException {
    Bits live = MultiBits.getLiveDocs(reader);
    Map<Integer, String> values = new HashMap<>();
    for (int doc = 0; doc < reader.maxDoc(); doc++) {
      String value = reader.storedFields().document(doc).get("f");
      if (value != null && (live == null || live.get(doc))) {
        values.put(doc, value);
      }
    }
    Set<String> terms = Set.copyOf(values.values());
    BagSearcher bags = new BagSearcher(reader, "f", q);
    for (int i = 0; i < 6; i++) {
      String text = PlainBags.word(random(), 8);
      int least = 1 + random().nextInt(5);
      assertEquals(PlainBags.graph(text, terms, q), bags.proximityGraph(text));
      List<BagSearcher.Match> expected =
          terms.stream()
              .sorted(Comparator.comparing(BytesRef::new))
              .map(term -> new BagSearcher.Match(term, PlainBags.overlap(text, term, q)))
              .filter(match -> match.overlap() >= least)
              .sorted(Comparator.comparing(match -> -match.overlap()))
              .toList();
      assertEquals(expected, bags.neighborhood(text, least));
      int[] docs =
          IntStream.range(0, reader.maxDoc())
              .filter(
                  d -> values.containsKey(d) && PlainBags.overlap(text, values.get(d), q) >= least)
              .toArray();
      Query query = new OverlapQuery("f", text, least, q);
      IndexSearcher searcher = new IndexSearcher(reader);
      ScoreDoc[] hits = searcher.search(query, reader.maxDoc()).scoreDocs;
      assertArrayEquals(docs, Arrays.stream(hits).mapToInt(hit -> hit.doc).toArray());
      // Lucene's own check is slow, and expects no deleted document to match.
      if (i == 0 && live == null && reader.leaves().size() > 1) {
        CheckHits.checkHitCollector(random(), query, "f", searcher, docs);
      }
    }
  }
}
