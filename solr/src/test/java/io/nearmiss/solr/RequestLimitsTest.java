package io.nearmiss.solr;

import io.nearmiss.closs.Cluster;
import io.nearmiss.closs.Clusters;
import io.nearmiss.closs.Kind;
import io.nearmiss.closs.Variant;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.apache.lucene.search.Query;
import org.apache.solr.common.SolrInputDocument;
import org.apache.solr.common.cloud.Replica;
import org.apache.solr.common.util.TimeSource;
import org.apache.solr.core.SolrCore;
import org.apache.solr.search.CacheRegenerator;
import org.apache.solr.search.CaffeineCache;
import org.apache.solr.search.DocSet;
import org.apache.solr.search.SolrCache;
import org.apache.solr.search.SolrIndexSearcher;
import org.apache.solr.util.TimeOut;
import org.junit.BeforeClass;
import org.junit.Test;

public class RequestLimitsTest extends CloudTestCase {
  private static final int VALUES = 400;
  private static final String LONG_TEXT = "kettle ".repeat(500);

  private static Collection small;

  @BeforeClass
  public static void fill() throws Exception {
    small =
        Collection.create(
            "small", 1, 1, Map.of("maxAnswerBytes", "20000", "maxHeapBytes", "6000000"));
    small.add(
        "long_s",
        IntStream.range(0, VALUES).mapToObj(i -> "x".repeat(100) + i).toArray(String[]::new));
    small.add("text", "kettle");
  }

  private static String[] anyOf(int copies, String query) {
    return new String[] {"q", "{!bool " + "should=$n ".repeat(copies) + "}", "n", query};
  }

  @Test
  public void theQueriesOfOneRequestAreCountedTogether() throws Exception {
    String range = "{!nearmiss f=text}ketle";
    assertEquals(List.of("kettle"), small.ids(anyOf(128, range)));
    small.assertRefused("maxClauses of 128", "/select", anyOf(129, range));
    small.assertRefused(
        "maxTotalLength", "/select", anyOf(20, "{!nearmiss f=text match=any}" + LONG_TEXT));
  }

  @Test
  public void theCompletionsOfAllUnfinishedWordsAreCountedTogether() throws Exception {
    List<SolrInputDocument> documents = new ArrayList<>();
    for (int id = 0; id < 100; id++) {
      documents.add(
          new SolrInputDocument("id", "many" + id, "many_t", ("w" + id + " ").repeat(400)));
    }
    small.add(documents);
    List<String> params = new ArrayList<>();
    StringBuilder any = new StringBuilder("{!bool");
    for (int i = 0; i < 30; i++) {
      any.append(" should=$n").append(i);
      params.addAll(
          List.of("n" + i, "{!nearmiss f=many_t match=phrase typos=0 asYouType=true}w" + i + " w"));
    }
    assertEquals(List.of("many0"), small.ids("q", params.get(1)));
    params.addAll(List.of("q", any + "}"));
    small.assertRefused("maxHeapBytes", "/select", params.toArray(String[]::new));
  }

  @Test
  public void aTextCountsOnceForEachField() {
    String fields = String.join(" ", IntStream.range(0, 20).mapToObj(i -> i + "_t").toList());
    small.assertRefused(
        "maxTotalLength", "/select", "q", "{!nearmiss match=any f='" + fields + "'}" + LONG_TEXT);
  }

  @Test
  public void longTermsFillAnAnswerSoonerAndMakeShorterPages() throws Exception {
    small.assertRefused("maxAnswerBytes", "/nearmiss", "f", "long_s", "q", "x", "radius", "200");
    List<Long> progress = new ArrayList<>();
    small.client().vocabulary("long_s", false, null, progress::add);
    assertTrue(progress.size() > 3);
    assertEquals(VALUES, (long) progress.get(progress.size() - 1));
  }

  @Test
  public void aClusterFileThatWouldNotFitTheHeapIsRefused() {
    List<Cluster> many = new ArrayList<>();
    for (int i = 0; i < 20_000; i++) {
      many.add(new Cluster("a" + i, 2, List.of(new Variant("b" + i, 1, 1, Kind.TYPO))));
    }
    Exception refusal =
        expectThrows(
            IllegalArgumentException.class,
            () -> small.client().publish("text", new Clusters(many)));
    assertTrue(refusal.getMessage(), refusal.getMessage().contains("maxHeapBytes"));
  }

  @Test
  public void aSearchIsRefusedOnceItHasTakenMaxMillis() throws Exception {
    Collection hasty = Collection.create("hasty", 2, 1, Map.of("maxMillis", "0"));
    hasty.add("text", "kettle");
    for (String kind : List.of("radius=2", "nearest=1", "match=all", "best=1")) {
      hasty.assertRefused("maxMillis of 0", "/select", "q", "{!nearmiss f=text " + kind + "}ketle");
    }
    for (String action : List.of("neighbors", "suggest", "didYouMean", "match", "terms")) {
      hasty.assertRefused("maxMillis", "/nearmiss", "f", "text", "q", "ketle", "action", action);
    }
  }

  @Test
  public void solrsCachesKeepSmallQueriesButNotTheContentsOfLargeOnes() throws Exception {
    List<String> kept = new ArrayList<>();
    for (String text : List.of("ketle", "ketle", LONG_TEXT)) {
      assertEquals(1, small.ids("q", "*:*", "fq", "{!nearmiss f=text match=any}" + text).size());
    }
    Replica replica = getCollectionState(small.name()).getReplicas().get(0);
    // A request ends a moment after its response has been sent.
    new TimeOut(20, TimeUnit.SECONDS, TimeSource.NANO_TIME)
        .waitFor(
            "the cache still holds a large query",
            () -> {
              kept.clear();
              kept.addAll(cachedFilters(replica));
              return kept.stream().noneMatch(query -> query.contains("kettle kettle"));
            });
    assertEquals(1, kept.stream().filter(query -> query.contains("ketle")).count());
  }

  private static List<String> cachedFilters(Replica replica) {
    var node = cluster.getReplicaJetty(replica).getCoreContainer();
    try (SolrCore core = node.getCore(replica.getCoreName())) {
      return core.withSearcher(
          searcher -> {
            List<String> keys = new ArrayList<>();
            var copy = new CaffeineCache<Query, DocSet>();
            copy.init(
                Map.of("autowarmCount", "100%"),
                null,
                new CacheRegenerator() {
                  @Override
                  public <K, V> boolean regenerateItem(
                      SolrIndexSearcher in,
                      SolrCache<K, V> to,
                      SolrCache<K, V> from,
                      K key,
                      V value) {
                    return keys.add(key.toString());
                  }
                });
            copy.warm(searcher, searcher.getFilterCache());
            copy.close();
            return keys;
          });
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
