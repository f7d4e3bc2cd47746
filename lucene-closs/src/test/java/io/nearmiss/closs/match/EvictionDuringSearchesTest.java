package io.nearmiss.closs.match;

import io.nearmiss.closs.gram.BagSearcher;
import io.nearmiss.closs.gram.PlainBags;
import io.nearmiss.dindex.DIndexQuery;
import io.nearmiss.dindex.EditDistance;
import io.nearmiss.dindex.Neighbor;
import io.nearmiss.dindex.TermSearcher;
import io.nearmiss.dindex.Tolerance;
import io.nearmiss.sidecar.SidecarCache;
import io.nearmiss.sidecar.WholeValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.lucene.document.Field;
import org.apache.lucene.document.StringField;
import org.apache.lucene.index.DirectoryReader;
import org.apache.lucene.index.IndexWriter;
import org.apache.lucene.index.IndexWriterConfig;
import org.apache.lucene.index.NoMergePolicy;
import org.apache.lucene.index.Term;
import org.apache.lucene.search.IndexSearcher;
import org.apache.lucene.store.Directory;
import org.apache.lucene.tests.util.LuceneTestCase;
import org.apache.lucene.tests.util.TestUtil;

/**
 * Every kind of search gives a plain scan's answer while another thread evicts and unmaps whatever
 * it can. A read of an unmapped file would throw, or crash the JVM.
 */
@LuceneTestCase.SuppressFileSystems({"ExtrasFS", "WindowsFS"})
public class EvictionDuringSearchesTest extends LuceneTestCase {
  private static final String FIELD = "a";
  private static final MatchFields VALUES = MatchFields.of(FIELD);
  private static final long AMPLE = 1 << 28;

  /** The first is built in the background, and the others by the searches themselves. */
  private static final int[] SEGMENT_SIZES = {5000, 300, 40};

  private static final int SEARCHING_THREADS = 3;
  private static final int LEAST_ROUNDS = 4;
  private static final int LEAST_EVICTIONS = 100;

  private record Check(Object expected, Callable<Object> search) {}

  private final Map<Integer, String> live = new HashMap<>();

  public void testOnTheHeap() throws Exception {
    check(AMPLE, 0);
  }

  public void testInFiles() throws Exception {
    check(0, AMPLE);
  }

  public void testWhereOnlySomeFit() throws Exception {
    check(200_000 + random().nextInt(2_000_000), 200_000 + random().nextInt(2_000_000));
  }

  private void check(long heapBytes, long fileBytes) throws Exception {
    Path folder = createTempDir();
    SidecarCache cache = new SidecarCache(heapBytes);
    cache.setFolder(folder, fileBytes);
    try (Directory directory = newDirectory();
        DirectoryReader reader = new WholeValues().with(FIELD).wrap(fill(directory))) {
      cache.serve(reader);
      searchWhileEvicting(checks(reader), cache);
      cache.clear();
    }
    SidecarCache.Stats left = cache.stats();
    assertTrue(left.hits() > 0);
    assertEquals(0, left.heapBytes() + left.fileBytes() + left.pendingBuilds());
    try (Stream<Path> files = Files.list(folder)) {
      assertEquals(List.of(), files.toList());
    }
  }

  private DirectoryReader fill(Directory directory) throws IOException {
    IndexWriterConfig config =
        new IndexWriterConfig()
            .setCodec(TestUtil.getDefaultCodec())
            .setMergePolicy(NoMergePolicy.INSTANCE);
    try (IndexWriter writer = new IndexWriter(directory, config)) {
      int id = 0;
      for (int size : SEGMENT_SIZES) {
        for (int end = id + size; id < end; id++) {
          live.put(id, name());
          writer.addDocument(
              List.of(
                  new StringField("id", String.valueOf(id), Field.Store.NO),
                  new StringField(FIELD, live.get(id), Field.Store.YES)));
        }
        writer.flush();
      }
      for (int deleted : random().ints(30, 0, id).toArray()) {
        writer.deleteDocuments(new Term("id", String.valueOf(deleted)));
        live.remove(deleted);
      }
    }
    return DirectoryReader.open(directory);
  }

  private static String name() {
    return TestUtil.randomSimpleStringRange(random(), 'a', 'e', 3)
        + "f g"
        + new String(random().ints(5, 'a', 'i').toArray(), 0, 5);
  }

  /** The searchers are made once, so they outlive what they first used. */
  private List<Check> checks(DirectoryReader reader) throws IOException {
    TermSearcher terms = new TermSearcher(reader, FIELD);
    TermSearcher stored = new TermSearcher(reader, WholeValues.nameOf(FIELD));
    IndexSearcher documents = new IndexSearcher(reader);
    documents.setQueryCache(null);
    BagSearcher bags = new BagSearcher(reader, FIELD);
    MatchSearcher matches = new MatchSearcher(reader, FIELD);
    List<List<String>> rows = live.values().stream().map(List::of).toList();
    PlainMatching plain = new PlainMatching(VALUES, rows);
    Tolerance oneWord = Tolerance.radius(1).measuredBy(EditDistance.LEVENSHTEIN.overWords());

    MatchFields twice = MatchFields.of(FIELD, FIELD);
    List<List<String>> records = live.values().stream().map(name -> List.of(name, name)).toList();
    PlainMatching plainRecords = new PlainMatching(twice, records);
    MatchSearcher recordMatches = new MatchSearcher(reader, twice);
    List<Check> checks = new ArrayList<>();
    for (int i = 0; i < 3; i++) {
      String text = name();
      List<Neighbor> all = scan(text, EditDistance.LEVENSHTEIN);
      List<Neighbor> near = within(all, 3);
      long count = near.stream().mapToLong(Neighbor::count).sum();
      checks.add(new Check(near, () -> terms.within(text, 3)));
      checks.add(new Check(near, () -> stored.within(text, 3)));
      checks.add(new Check(all.subList(0, 5), () -> terms.nearest(text, 5)));
      checks.add(new Check((int) count, () -> documents.count(DIndexQuery.within(FIELD, text, 3))));
      checks.add(
          new Check(
              within(scan(text, EditDistance.LEVENSHTEIN.overWords()), 1),
              () -> terms.within(text, oneWord)));
      checks.add(new Check(overlapping(text, 7), () -> bags.neighborhood(text, 7)));
      checks.add(new Check(plain.best(List.of(text), 3, rows), () -> matches.best(text, 3)));
      List<String> both = List.of(text, text);
      List<ScoredMatch> best = plainRecords.best(both, 3, records);
      long holders =
          records.stream()
              .filter(row -> best.stream().anyMatch(match -> match.values().equals(row)))
              .count();
      checks.add(new Check(best, () -> recordMatches.best(both, 3)));
      checks.add(new Check((int) holders, () -> documents.count(new MatchQuery(twice, both, 3))));
    }
    return checks;
  }

  private List<Neighbor> scan(String text, EditDistance distance) {
    Map<String, Long> counts = new TreeMap<>();
    live.values().forEach(value -> counts.merge(value, 1L, Long::sum));
    return counts.entrySet().stream()
        .map(
            term ->
                new Neighbor(term.getKey(), distance.between(text, term.getKey()), term.getValue()))
        .sorted()
        .toList();
  }

  private static List<Neighbor> within(List<Neighbor> all, int radius) {
    return all.stream().filter(near -> near.distance() <= radius).toList();
  }

  private List<BagSearcher.Match> overlapping(String text, int least) {
    return live.values().stream()
        .distinct()
        .sorted()
        .map(term -> new BagSearcher.Match(term, PlainBags.overlap(text, term, 2)))
        .filter(match -> match.overlap() >= least)
        .sorted(Comparator.comparingInt(BagSearcher.Match::overlap).reversed())
        .toList();
  }

  private static void searchWhileEvicting(List<Check> checks, SidecarCache cache) throws Exception {
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      List<Future<?>> searching = new ArrayList<>();
      for (int i = 0; i < SEARCHING_THREADS; i++) {
        Random order = new Random(random().nextLong());
        searching.add(threads.submit(() -> search(checks, order, cache)));
      }
      while (!searching.stream().allMatch(Future::isDone)) {
        Thread.sleep(random().nextInt(20));
        SidecarCache.Stats now = cache.stats();
        assertTrue(now.heapBytes() <= now.heapCapacity() && now.fileBytes() <= now.fileCapacity());
        cache.clear();
      }
      for (Future<?> each : searching) {
        each.get();
      }
    } finally {
      threads.shutdownNow();
      assertTrue(threads.awaitTermination(1, TimeUnit.MINUTES));
    }
  }

  private static boolean search(List<Check> checks, Random order, SidecarCache cache)
      throws Exception {
    int least = LEAST_ROUNDS * checks.size();
    for (int done = 0; done < least || cache.stats().evictions() < LEAST_EVICTIONS; done++) {
      assertTrue("too little is evicted", done < 100 * least);
      Check check = checks.get(order.nextInt(checks.size()));
      assertEquals(check.expected(), check.search().call());
    }
    return true;
  }
}
