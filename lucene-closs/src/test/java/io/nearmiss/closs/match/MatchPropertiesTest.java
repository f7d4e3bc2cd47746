package io.nearmiss.closs.match;

import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.SidecarCodec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.lucene.codecs.Codec;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.search.Query;
import org.apache.lucene.search.ScoreDoc;
import org.apache.lucene.search.TermQuery;
import org.apache.lucene.store.Directory;
import org.apache.lucene.tests.index.AssertingDirectoryReader;
import org.apache.lucene.tests.search.CheckHits;
import org.apache.lucene.tests.search.QueryUtils;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;

/** Every way to an answer gives that of {@link PlainMatching}, to the last bit. */
public class MatchPropertiesTest extends LuceneTestCase {
  private static final Codec STOCK = TestUtil.getDefaultCodec();
  private static final MatchFields VALUES = MatchFields.of("a");
  private static final MatchFields RECORDS =
      MatchFields.of("a", "b").withEqual("c").withEqualOrEmpty("d");
  private static final Query FIRST_THIRD = new TermQuery(new Term("third", "0"));

  public void testSideCarsEqualAPlainScan() throws IOException {
    check(new SidecarCodec(STOCK).with("a", MatchSection.INSTANCE).withTermsPerBlock(70), VALUES);
  }

  public void testPartsBuiltInMemoryEqualAPlainScan() throws IOException {
    check(STOCK, VALUES);
  }

  public void testRecordsEqualAPlainScan() throws IOException {
    check(STOCK, RECORDS);
    check(STOCK, MatchFields.of("a", "b"));
  }

  public void testSegmentsThatDoNotFitTheCacheEqualAPlainScan() throws IOException {
    long budget = SidecarCache.budget();
    SidecarCache.setBudget(0);
    try {
      check(STOCK, VALUES);
      check(STOCK, RECORDS);
    } finally {
      SidecarCache.setBudget(budget);
    }
  }

  public void testAListWhoseCommonGramsDoNotLeadEqualsAPlainScan() throws IOException {
    for (MatchFields fields : List.of(VALUES, VALUES.withEqualOrEmpty("c"))) {
      RandomRows random = new RandomRows(random(), fields, 3000);
      List<List<String>> rows = Stream.generate(random::next).limit(20_000).toList();
      MatchSearcher searcher = MatchSearcher.ofRows(fields, rows);
      PlainMatching plain = new PlainMatching(fields, rows);
      for (int i = 0; i < 12; i++) {
        List<String> values = random.next();
        assertEquals(plain.best(values, 12, rows), searcher.best(values, 12));
      }
    }
  }

  public void testRecordsThatFillSeveralBlocksEqualAPlainScan() throws IOException {
    MatchFields fields = VALUES.withEqualOrEmpty("c");
    RandomRows random = new RandomRows(random(), VALUES, 200);
    String large = "x".repeat(30_000);
    List<List<String>> pool =
        Stream.generate(() -> List.of(random.next().get(0), large)).distinct().limit(1300).toList();
    Map<Integer, List<String>> live = new HashMap<>();
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig().setCodec(STOCK))) {
      // The first rows come again at the end, in another block.
      for (int id = 0; id < 1600; id++) {
        live.put(id, pool.get(id < 100 ? id / 2 : id % pool.size()));
        RandomRows.add(writer, fields, live.get(id), id);
      }
      for (int id = 0; id < 1600; id += 7) {
        writer.deleteDocuments(new Term("id", String.valueOf(id)));
        live.remove(id);
      }
      try (DirectoryReader reader = DirectoryReader.open(writer)) {
        PlainMatching plain = new PlainMatching(fields, live.values());
        for (List<String> values : pool.subList(0, 5)) {
          List<ScoredMatch> best = plain.best(values, 3, live.values());
          assertEquals(best, new MatchSearcher(reader, fields).best(values, 3));
          compareHits(reader, new MatchQuery(fields, values, 3), best, live, false);
        }
      }
    }
  }

  public void testShardsGiveTheAnswerOfOneIndex() throws IOException {
    for (MatchFields fields : List.of(VALUES, RECORDS)) {
      RandomRows random = new RandomRows(random(), fields, 60);
      List<List<String>> rows = Stream.generate(random::next).limit(900).toList();
      List<MatchShard> shards = new ArrayList<>();
      for (int from = 0, to; from < rows.size(); from = to) {
        to = Math.min(rows.size(), from + random().nextInt(400));
        shards.add(new MatchShard(MatchSearcher.ofRows(fields, rows.subList(from, to))));
      }
      MatchSearcher whole = MatchSearcher.ofRows(fields, rows);
      for (int i = 0; i < 40; i++) {
        List<String> values = random.next();
        int k = 1 + random().nextInt(20);
        assertEquals(whole.best(values, k), MatchShards.best(over(shards), fields, values, k));
      }
    }
  }

  private static MatchShards over(List<MatchShard> shards) {
    return new MatchShards() {
      @Override
      public MatchStatistics statistics(List<List<String>> rows) throws IOException {
        List<MatchStatistics> each = new ArrayList<>();
        for (MatchShard shard : shards) {
          each.add(MatchStatistics.decode(shard.statistics(rows).encode()));
        }
        return each.stream().reduce(MatchStatistics::plus).orElseThrow();
      }

      @Override
      public List<List<String>> candidates(List<String> values, int k, MatchStatistics statistics)
          throws IOException {
        List<List<String>> all = new ArrayList<>();
        for (MatchShard shard : shards) {
          all.addAll(shard.candidates(values, k, statistics));
        }
        return all;
      }
    };
  }

  private void check(Codec codec, MatchFields fields) throws IOException {
    RandomRows random = new RandomRows(random(), fields, 20 + random().nextInt(200));
    Map<Integer, List<String>> live = new HashMap<>();
    IndexWriterConfig config =
        new IndexWriterConfig().setCodec(codec).setMergePolicy(NoMergePolicy.INSTANCE);
    try (Directory directory = newDirectory();
        IndexWriter writer = new IndexWriter(directory, config)) {
      for (int round = 0, id = 0; round < 3; round++) {
        for (int count = 20 + random().nextInt(500); count > 0; count--) {
          live.put(id, random.next());
          RandomRows.add(writer, fields, live.get(id), id++);
          if (round > 0 && random().nextInt(4) == 0) {
            int deleted = random().nextInt(id);
            writer.deleteDocuments(new Term("id", String.valueOf(deleted)));
            live.remove(deleted);
          }
        }
        DirectoryReader plain = DirectoryReader.open(writer);
        try (DirectoryReader reader = round == 2 ? new AssertingDirectoryReader(plain) : plain) {
          compare(reader, fields, live, random);
        }
      }
    }
  }

  private void compare(
      DirectoryReader reader,
      MatchFields fields,
      Map<Integer, List<String>> live,
      RandomRows random)
      throws IOException {
    PlainMatching plain = new PlainMatching(fields, live.values());
    MatchSearcher all = new MatchSearcher(reader, fields);
    for (int i = 0; i < 12; i++) {
      List<String> values = random.next();
      int k = 1 + random().nextInt(20);
      boolean filters = i % 3 == 0;
      Map<Integer, List<String>> among = new HashMap<>(live);
      among.keySet().removeIf(id -> filters && id % 3 != 0);
      MatchSearcher searcher = filters ? all.withFilter(FIRST_THIRD) : all;
      MatchShard shard = new MatchShard(searcher);
      assertEquals(
          plain.candidates(values, k, among.values()),
          shard.candidates(values, k, shard.statistics(List.of(values))));
      List<ScoredMatch> best = plain.best(values, k, among.values());
      assertEquals(best, searcher.best(values, k));
      MatchQuery query = new MatchQuery(fields, values, k);
      compareHits(reader, filters ? query.withFilter(FIRST_THIRD) : query, best, among, i < 2);
    }
  }

  private void compareHits(
      DirectoryReader reader,
      Query query,
      List<ScoredMatch> best,
      Map<Integer, List<String>> among,
      boolean thorough)
      throws IOException {
    Map<Integer, Float> expected = new HashMap<>();
    for (ScoredMatch match : best) {
      among.forEach(
          (id, row) -> {
            if (row.equals(match.values())) {
              expected.put(id, match.score());
            }
          });
    }
    IndexSearcher searcher = new IndexSearcher(reader);
    Query rewritten = searcher.rewrite(query);
    Map<Integer, Float> found = new HashMap<>();
    for (ScoreDoc hit : searcher.search(rewritten, reader.maxDoc()).scoreDocs) {
      found.put(Integer.valueOf(reader.storedFields().document(hit.doc).get("id")), hit.score);
    }
    assertEquals(expected, found);
    if (thorough && SidecarCache.budget() > 0 && !reader.hasDeletions()) {
      QueryUtils.check(query);
      QueryUtils.checkFirstSkipTo(rewritten, searcher);
      CheckHits.checkTopScores(random(), rewritten, searcher);
    }
  }
}
