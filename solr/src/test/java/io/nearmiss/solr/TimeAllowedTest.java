package io.nearmiss.solr;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.solr.client.solrj.response.QueryResponse;
import org.apache.solr.common.SolrInputDocument;
import org.apache.solr.search.QueryLimit;
import org.apache.solr.util.TestInjection;
import org.junit.After;
import org.junit.BeforeClass;
import org.junit.Test;

public class TimeAllowedTest extends CloudTestCase {
  private static final int DOCUMENTS = 3000;
  private static final List<Collection> COLLECTIONS = new ArrayList<>();

  @BeforeClass
  public static void fill() throws Exception {
    Random random = new Random(3);
    List<SolrInputDocument> documents = new ArrayList<>();
    for (int id = 0; id < DOCUMENTS; id++) {
      documents.add(
          new SolrInputDocument("id", "" + id, "long_s", letters(random, 600), "text", "kettle"));
    }
    for (int shards = 1; shards <= 2; shards++) {
      COLLECTIONS.add(Collection.create("shards" + shards, shards, 1, Map.of()));
      COLLECTIONS.get(shards - 1).add(documents);
    }
  }

  private static String letters(Random random, int length) {
    StringBuilder text = new StringBuilder();
    random.ints(length, 'a', 'z').forEach(text::appendCodePoint);
    return text.toString();
  }

  @After
  public void liftTheLimit() {
    TestInjection.queryTimeout = null;
  }

  /** A limit that is passed at the moment when the libraries look at it, and not before. */
  static final class PassedInsideTheLibrary implements QueryLimit {
    @Override
    public boolean shouldExit() {
      return StackWalker.getInstance()
          .walk(
              frames ->
                  frames.anyMatch(
                      f -> f.getClassName().matches("io.nearmiss.(dindex|closs.match).*")));
    }

    @Override
    public Object currentValue() {
      return 0;
    }
  }

  private static boolean isPartial(QueryResponse response) {
    return response.getHeader().get("partialResults") != null;
  }

  @Test
  public void aResultThatWasCutShortIsMarkedAndNeverCached() throws Exception {
    for (Collection collection : COLLECTIONS) {
      for (String kind : List.of("radius=2", "nearest=1", "match=all", "best=1")) {
        String query = "{!nearmiss f=text " + kind + "}ketle";
        assertCutShortAndThenWhole(collection, DOCUMENTS, "q", query);
        assertCutShortAndThenWhole(
            collection, DOCUMENTS, "q", "*:*", "fq", query.replace("ketle", "kettl"));
        assertCutShortAndThenWhole(collection, 0, "q", "{!bool must=*:* must_not=$n}", "n", query);
      }
    }
  }

  private static void assertCutShortAndThenWhole(Collection collection, int hits, String... params)
      throws Exception {
    String what = collection.name() + " " + List.of(params);
    TestInjection.queryTimeout = new PassedInsideTheLibrary();
    assertTrue(what, isPartial(collection.select(params)));
    TestInjection.queryTimeout = null;
    QueryResponse whole = collection.select(params);
    assertFalse(what, isPartial(whole));
    assertEquals(what, hits, whole.getResults().getNumFound());
  }

  @Test
  public void theHandlerMarksOrOmitsWhatWasCutShort() throws Exception {
    TestInjection.queryTimeout = new PassedInsideTheLibrary();
    for (Collection collection : COLLECTIONS) {
      for (String action : List.of("neighbors", "suggest", "didYouMean", "match", "terms")) {
        assertTrue(
            isPartial(collection.ask("/nearmiss", "f", "text", "q", "ketle", "action", action)));
      }
      QueryResponse omitted =
          collection.ask("/nearmiss", "f", "text", "q", "ketle", "partialResults", "false");
      assertTrue(isPartial(omitted));
      assertNull(omitted.getResponse().get("neighbors"));
    }
  }

  /** In full this fills 3,000 tables of 600 by 1,500 cells. */
  @Test
  public void timeAllowedStopsACostlyQuery() throws Exception {
    String text = letters(new Random(4), 1500);
    for (Collection collection : COLLECTIONS) {
      String query = "{!nearmiss f=long_s radius=1000 transpositions=true}" + text;
      assertTrue(isPartial(collection.select("q", query, "timeAllowed", "5")));
    }
  }

  @Test
  public void aLimitThatIsNotReachedChangesNothing() throws Exception {
    String[] query = {"q", "{!nearmiss f=text match=all cache=false}kettlle", "fl", "score"};
    String[] limited =
        Stream.concat(Stream.of(query), Stream.of("timeAllowed", "60000")).toArray(String[]::new);
    assertEquals(
        COLLECTIONS.get(0).select(query).getResults().toString(),
        COLLECTIONS.get(0).select(limited).getResults().toString());
  }
}
