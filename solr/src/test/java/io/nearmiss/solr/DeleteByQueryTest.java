package io.nearmiss.solr;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.solr.client.solrj.request.UpdateRequest;
import org.apache.solr.common.SolrException;
import org.apache.solr.common.SolrInputDocument;
import org.apache.solr.util.TestInjection;
import org.junit.Before;
import org.junit.BeforeClass;
import org.junit.Test;

public class DeleteByQueryTest extends CloudTestCase {
  private static final String[] WORDS = {"kettle", "kettles", "settle", "running", "runs"};

  private static Collection shop;

  @BeforeClass
  public static void create() throws Exception {
    shop = Collection.create("shop", 2, 2, Map.of());
  }

  /** Each word is in a segment of its own, which is how a writer shows them to a delete. */
  @Before
  public void fill() throws Exception {
    for (String word : WORDS) {
      shop.add(List.of(new SolrInputDocument("id", word, "name", word, "text", word)));
    }
  }

  private static void delete(String query, String... params) throws Exception {
    UpdateRequest delete = new UpdateRequest().deleteByQuery(query);
    delete.setParams(params(params));
    delete.commit(cluster.getSolrClient(), shop.name());
  }

  private static void assertRefused(String cause, String query, String... params) throws Exception {
    SolrException refusal = expectThrows(SolrException.class, () -> delete(query, params));
    assertEquals(refusal.getMessage(), 400, refusal.code());
    assertTrue(refusal.getMessage(), refusal.getMessage().contains(cause));
  }

  private static void assertEveryReplicaHas(String... ids) throws Exception {
    new UpdateRequest().commit(cluster.getSolrClient(), shop.name());
    for (var node : cluster.getJettySolrRunners()) {
      String preference = "replica.location:" + node.getBaseUrl();
      assertEquals(Set.of(ids), Set.copyOf(shop.ids("q", "*:*", "shards.preference", preference)));
    }
  }

  @Test
  public void aQueryWhoseHitsDependOnOtherDocumentsIsRefusedWhereverItStands() throws Exception {
    for (String query :
        List.of(
            "{!nearmiss f=text match=all}kettle",
            "{!nearmiss f=stems companion=stems:text match=any}runnign",
            "{!nearmiss f=noPositions match=phrase}copper kettle",
            "{!nearmiss f=name best=1}kettle",
            "{!nearmiss f=name nearest=1}kettle")) {
      for (String around :
          List.of(
              "%s",
              "{!bool must=*:* must_not='%s'}",
              "{!bool filter='%s'}",
              "filter(_query_:\"%s\")",
              "{!frange l=0.01}query({!v='%s'})",
              "{!join from=id to=id score=none}%s")) {
        assertRefused("delete the hits by id", around.formatted(query));
      }
      expectThrows(SolrException.class, () -> delete("{!bool must=$n}", "n", query));
    }
    assertEveryReplicaHas(WORDS);
  }

  @Test
  public void aParameterThatOtherReplicasWouldNotGetIsRefused() throws Exception {
    assertRefused("$parameter", "{!nearmiss f=name radius=$r}kettle", "r", "0");
    assertRefused("$parameter", "{!nearmiss f=name radius=0 v=$typed}", "typed", "kettle");
    assertEveryReplicaHas(WORDS);
  }

  @Test
  public void aRangeQueryDeletesWhatItFinds() throws Exception {
    delete("{!nearmiss f=name radius=0}runs");
    delete("{!bool must='{!nearmiss f=onlyStored radius=1}kettlex'}");
    assertEveryReplicaHas("settle", "running");
  }

  @Test
  public void aRangeDeleteOutlivesTheTimeAllowedToItsRequest() throws Exception {
    TestInjection.queryTimeout = new TimeAllowedTest.PassedInsideTheLibrary();
    try {
      delete("{!nearmiss f=name radius=1}kettle");
    } finally {
      TestInjection.queryTimeout = null;
    }
    assertEveryReplicaHas("running", "runs");
  }

  @Test
  public void aHandlerThatOnlyReadsStillTakesTextQueries() throws Exception {
    String filter = "{!nearmiss f=text match=all}ketle";
    assertEquals(0, shop.ask("/mlt", "q", "id:runs", "mlt.fl", "text", "fq", filter).getStatus());
    assertNotNull(shop.ask("/get", "id", "kettle", "fq", filter).getResponse().get("doc"));
  }
}
